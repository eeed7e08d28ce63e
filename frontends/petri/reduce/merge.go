package reduce

import (
	"encoding/binary"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// leastMerged is the share of the places, as a divisor, that makes it worth starting again on a new net.
const leastMerged = 40

// merge puts all the tokens of equivalent places on the first of them. Markings with as many tokens in each class are
// bisimilar and observed alike. This rule alone breaks the invariant of the package, so it is the last on its net.
// It may make a safe net unsafe, and a pump of the result need not stand for one of the original, so sums must be bounded.
func (r *reducer) merge() {
	if !r.mayMerge || r.safe || slices.ContainsFunc(r.sums, r.mayBePumped) {
		return
	}
	r.simplify()
	class := r.equivalentPlaces()
	if class == nil {
		return
	}
	q := &quotient{class: class, members: make([][]petri.Place, len(r.places)), initial: make(petri.Marking, len(r.places))}
	var merged int
	var tokens petri.Tokens
	for _, p := range r.livePlaces {
		q.members[class[p]], q.initial[p] = append(q.members[class[p]], p), r.initial(p)
		if class[p] != p {
			merged++
		}
		tokens = petri.Saturated(1, r.initial(p), tokens)
	}
	if merged == 0 || merged < len(r.livePlaces)/leastMerged || tokens == petri.Unlimited {
		return
	}
	families, complete := r.families(q)
	if !complete {
		return
	}
	q.arcs, q.widest, q.variants = map[petri.Transition]*transition{}, map[petri.Transition]petri.Place{}, map[variantKey][]petri.Transition{}
	for _, f := range families {
		q.record(r, f)
	}
	r.live = r.live[:0]
	for _, f := range families {
		t := &r.transitions[f.variants[0]]
		t.pre, t.post, r.live = f.pre, f.post, append(r.live, f.variants[0])
	}
	for _, id := range r.livePlaces {
		if p, first := &r.places[id], &r.places[class[id]]; p != first {
			p.fate, first.initial, first.least, first.most = forgotten, first.initial+p.initial, 0, petri.Unlimited
		}
	}
	r.quotient = q
	r.alter()
}

func (r *reducer) mayBePumped(sum petri.Sum) bool {
	rest, _ := r.substitute(sum)
	return slices.ContainsFunc(rest, func(a petri.Arc) bool { return r.places[a.Place].most == petri.Unlimited })
}

// family is the transitions that have the same arcs to classes, with one for each way to take the tokens.
type family struct {
	pre, post []petri.Arc
	variants  []petri.Transition
}

// families also reports whether each has every way to take its tokens, which is the exact test for a bisimulation.
func (r *reducer) families(q *quotient) (families []family, complete bool) {
	index, taken := map[string]int{}, map[string]bool{}
	var key []byte
	for _, id := range r.live {
		t := &r.transitions[id]
		pre, preFits := renumber(t.pre, q.class).Normal()
		post, postFits := renumber(t.post, q.class).Normal()
		if !preFits || !postFits {
			return nil, false
		}
		if key = appendArcs(appendArcs(key[:0], pre), post); !t.ordinary() {
			key = binary.AppendUvarint(append(key, 1), uint64(id))
		}
		key = append(key, 0)
		i, known := index[string(key)]
		if !known {
			i, index[string(key)], families = len(families), len(families), append(families, family{pre: pre, post: post})
		}
		if key = appendArcs(key, t.pre); !taken[string(key)] {
			taken[string(key)], families[i].variants = true, append(families[i].variants, id)
		}
	}
	r.steps += 12 * r.size()
	return families, !slices.ContainsFunc(families, func(f family) bool { return !q.hasEveryWay(f) })
}

// hasEveryWay counts the ways to take w tokens from n places, which is (w+n-1 choose n-1), for all classes.
func (q *quotient) hasEveryWay(f family) bool {
	ways, have := petri.Tokens(1), petri.Tokens(len(f.variants))
	for _, a := range f.pre {
		for i := petri.Tokens(1); i < petri.Tokens(len(q.members[a.Place])); i++ {
			if ways = petri.Saturated(ways, a.Weight+i, 0) / i; ways > have {
				return false
			}
		}
	}
	return ways == have
}
