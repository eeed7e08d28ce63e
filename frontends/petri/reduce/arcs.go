package reduce

import (
	"math"
	"slices"
	"sort"

	"github.com/reachsat/reachsat/frontends/petri"
)

// find returns the index of the first arc whose place is p or later.
func find(arcs []petri.Arc, p petri.Place) int {
	return sort.Search(len(arcs), func(i int) bool { return arcs[i].Place >= p })
}

// lower lowers the weight of the arc to p, which must exist, and deletes the arc if nothing is left.
func lower(arcs []petri.Arc, p petri.Place, by petri.Tokens) []petri.Arc {
	i := find(arcs, p)
	if arcs[i].Weight -= by; arcs[i].Weight <= 0 {
		return slices.Delete(arcs, i, i+1)
	}
	return arcs
}

// pair is the weights of a place in two lists of arcs.
type pair struct {
	place       petri.Place
	left, right petri.Tokens
}

// next takes the least place off two lists that are not both empty.
func next(left, right *[]petri.Arc) pair {
	a, b := *left, *right
	switch {
	case len(b) == 0 || len(a) > 0 && a[0].Place < b[0].Place:
		*left = a[1:]
		return pair{a[0].Place, a[0].Weight, 0}
	case len(a) == 0 || b[0].Place < a[0].Place:
		*right = b[1:]
		return pair{b[0].Place, 0, b[0].Weight}
	}
	*left, *right = a[1:], b[1:]
	return pair{a[0].Place, a[0].Weight, b[0].Weight}
}

// effects yields each place that the arcs of t change, and by how much.
func (t *transition) effects(yield func(petri.Place, petri.Tokens) bool) {
	for pre, post := t.pre, t.post; len(pre)+len(post) > 0; {
		if w := next(&pre, &post); w.left != w.right && !yield(w.place, w.right-w.left) {
			return
		}
	}
}

func (t *transition) effect(p petri.Place) petri.Tokens {
	return petri.SortedWeight(t.post, p) - petri.SortedWeight(t.pre, p)
}

// ordinary reports whether t has no inhibitor arc and no assignment.
func (t *transition) ordinary() bool { return len(t.inhibit)+len(t.assign) == 0 }

// tested yields the places of the inhibitor arcs and assignments of t.
func (t *transition) tested(yield func(petri.Place) bool) { petri.Tested(t.inhibit, t.assign)(yield) }

func (t *transition) arcs() int { return len(t.pre) + len(t.post) }

// front returns the least place of the arcs of t, or else one beyond all.
func (t *transition) front() petri.Place {
	p := petri.Place(math.MaxInt32)
	if len(t.pre) > 0 {
		p = t.pre[0].Place
	}
	if len(t.post) > 0 {
		p = min(p, t.post[0].Place)
	}
	return p
}

// pop takes the arcs to p off a copy of a transition that has none to a lesser place.
func (t *transition) pop(p petri.Place) (f flow) {
	if len(t.pre) > 0 && t.pre[0].Place == p {
		f.pre, t.pre = t.pre[0].Weight, t.pre[1:]
	}
	if len(t.post) > 0 && t.post[0].Place == p {
		f.post, t.post = t.post[0].Weight, t.post[1:]
	}
	return f
}

// within reports whether each of some arcs has one in others that is at least as heavy.
func within(arcs, others []petri.Arc) bool {
	return len(arcs) <= len(others) && !slices.ContainsFunc(arcs, func(a petri.Arc) bool { return petri.SortedWeight(others, a.Place) < a.Weight })
}

// raise is the opposite of lower. It reports whether it has added an arc.
func raise(arcs *[]petri.Arc, p petri.Place, by petri.Tokens) (added bool) {
	i := find(*arcs, p)
	if added = i == len(*arcs) || (*arcs)[i].Place != p; added {
		*arcs = slices.Insert(*arcs, i, petri.Arc{Place: p})
	}
	(*arcs)[i].Weight += by
	return added
}
