package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// dropTwins keeps one of any untested places that all transitions change alike: the one that starts lowest.
// Each other always has a fixed number of tokens more, so what is asked of it can be asked of that one.
func (r *reducer) dropTwins() {
	hashes, changers := make([]uint64, len(r.places)), make([]int32, len(r.places))
	for _, id := range r.live {
		key := scatter(id)
		for p, change := range r.transitions[id].effects {
			hashes[p] += key * uint64(change)
			changers[p]++
		}
	}
	candidates := slices.DeleteFunc(slices.Clone(r.livePlaces), func(p petri.Place) bool { return !r.places[p].plain() })
	lowest := make(map[uint64]petri.Place, len(candidates))
	for _, p := range candidates {
		if q, known := lowest[hashes[p]]; !known || r.initial(p) < r.initial(q) {
			lowest[hashes[p]] = p
		}
	}
	r.steps += 6 * len(candidates)
	for _, p := range candidates {
		if q := lowest[hashes[p]]; q != p && changers[p] == changers[q] && r.changeAlike(p, q) {
			r.dropTwin(p, q)
		}
	}
}

// changeAlike reports whether each user of p changes q in the same way.
func (r *reducer) changeAlike(p, q petri.Place) bool {
	differs := func(t petri.Transition) bool { return r.transitions[t].effect(p) != r.transitions[t].effect(q) }
	r.steps += 4 * (r.places[p].takers.live + r.places[p].givers.live)
	return !slices.ContainsFunc(r.takers(p), differs) && !slices.ContainsFunc(r.givers(p), differs)
}

func (r *reducer) dropTwin(id, twin petri.Place) {
	p, q := &r.places[id], &r.places[twin]
	lead := p.initial - q.initial
	lack := func(t petri.Transition) petri.Tokens {
		return petri.SortedWeight(r.transitions[t].pre, id) - lead - petri.SortedWeight(r.transitions[t].pre, twin)
	}
	// Readers of copies of a place are concurrent in an unfolding, and readers of one place are not.
	if lead > 0 && p.observed() || r.safe && slices.ContainsFunc(r.takers(id), func(t petri.Transition) bool { return lack(t) > 0 }) {
		return
	}
	for _, taker := range r.takers(id) {
		if more := lack(taker); more > 0 {
			r.addLoop(taker, twin, more)
		}
	}
	p.twin, q.watches = twin, append(q.watches, p.watches...)
	r.drop(id, twinned)
}
