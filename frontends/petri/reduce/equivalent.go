package reduce

import (
	"encoding/binary"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// equivalentPlaces names for each place the first of its class in the coarsest place bisimulation (Autant and
// Schnoebelen, 1992), or returns nil if that takes too long. Equivalent places are untested and observed alike, and
// wherever a transition takes a token from one, another takes it from the other instead and gives to the same classes.
// Futures are compared by their hashes, so the result is a guess.
func (r *reducer) equivalentPlaces() []petri.Place {
	class := make([]petri.Place, len(r.places))
	open := r.groupByViews(class)
	// The hash of what each transition takes, and of the classes it gives to in the round that is noted.
	taken, given, noted := make([]uint64, len(r.transitions)), make([]uint64, len(r.transitions)), make([]int, len(r.transitions))
	for _, id := range r.live {
		if taken[id] = hashOf(r.transitions[id].pre); !r.transitions[id].ordinary() {
			taken[id] += scatter(^id)
		}
	}
	var futures []uint64
	future := func(p petri.Place, round int) (hash uint64) {
		futures = futures[:0]
		for _, t := range r.takers(p) {
			if noted[t] != round {
				given[t], noted[t] = 0, round
				for _, a := range r.transitions[t].post {
					given[t] += scatter(class[a.Place]) * uint64(a.Weight)
				}
				r.steps += len(r.transitions[t].post) / 2
			}
			futures = append(futures, mix(mix(taken[t]-scatter(p))+given[t]))
		}
		slices.Sort(futures)
		for _, f := range slices.Compact(futures) {
			hash += f
		}
		r.steps += 4 + 2*len(futures)
		return hash + scatter(class[p])
	}
	hashes := make([]uint64, len(r.places))
	for round := 1; !r.tired(); round++ {
		for _, p := range open {
			hashes[p] = future(p, round)
		}
		var changed bool
		if open, changed = regroup(open, class, func(p petri.Place) uint64 { return hashes[p] }); !changed {
			return class
		}
	}
	return nil
}

// groupByViews makes the first classes, and returns the places that are not alone in theirs.
func (r *reducer) groupByViews(class []petri.Place) []petri.Place {
	var open []petri.Place
	for _, id := range r.livePlaces {
		if class[id] = id; r.places[id].plain() {
			open = append(open, id)
		}
	}
	open, _ = regroup(open, class, func(p petri.Place) string {
		var key []byte
		for _, w := range r.places[p].watches {
			key = binary.AppendVarint(binary.AppendUvarint(key, uint64(w.view)), int64(w.weight))
		}
		return string(key)
	})
	r.steps += 4 * len(r.livePlaces)
	return open
}

// regroup gives some places the first with the same key as their class. It returns those that are not alone.
func regroup[Key comparable](places, class []petri.Place, key func(petri.Place) Key) (shared []petri.Place, changed bool) {
	first, joined := make(map[Key]petri.Place, len(places)), map[petri.Place]bool{}
	for _, p := range places {
		k := key(p)
		leader, known := first[k]
		if known {
			joined[leader] = true
		} else {
			first[k], leader = p, p
		}
		changed, class[p] = changed || class[p] != leader, leader
	}
	return slices.DeleteFunc(places, func(p petri.Place) bool { return class[p] == p && !joined[p] }), changed
}
