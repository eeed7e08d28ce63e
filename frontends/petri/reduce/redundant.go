package reduce

import (
	"reflect"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// maxRivals limits the transitions that one is compared with, which keeps the sweeps linear.
const maxRivals = 48

// effectIndex finds transitions by a hash of their effect. The hash of a sum of effects is the sum of the hashes.
type effectIndex struct {
	hash  []uint64
	first map[uint64]petri.Transition
	next  []petri.Transition
}

func (r *reducer) indexEffects() *effectIndex {
	x := &effectIndex{make([]uint64, len(r.transitions)), make(map[uint64]petri.Transition, len(r.live)), make([]petri.Transition, len(r.transitions))}
	for _, id := range r.live {
		x.hash[id] = hashOf(r.transitions[id].post) - hashOf(r.transitions[id].pre)
		x.next[id], x.first[x.hash[id]] = x.find(x.hash[id]), id
	}
	r.steps += 4 * len(r.live)
	return x
}

func (x *effectIndex) find(hash uint64) petri.Transition {
	if t, found := x.first[hash]; found {
		return t
	}
	return petri.NoTransition
}

// dropDuplicates removes each transition that changes nothing, unless deadlocks matter, and each that has the effect
// of another and is enabled only where that is.
func (r *reducer) dropDuplicates() {
	x := r.indexEffects()
	for _, id := range r.live {
		t := &r.transitions[id]
		if !r.deadlock && len(t.assign) == 0 && slices.Equal(t.pre, t.post) {
			r.remove(id)
			continue
		}
		for other, tries := x.next[id], 0; other != petri.NoTransition && tries < maxRivals && !t.gone; other, tries = x.next[other], tries+1 {
			u := &r.transitions[other]
			switch r.steps += 2; {
			case u.gone:
			case u.standsFor(t):
				r.remove(id)
			case t.standsFor(u):
				r.remove(other)
			}
		}
		// Skipping what is gone keeps many copies of one transition from hiding the rest.
		for x.next[id] != petri.NoTransition && r.isGone(x.next[id]) {
			x.next[id] = x.next[x.next[id]]
		}
	}
}

// standsFor reports whether t is enabled wherever u is, and does the same.
func (t *transition) standsFor(u *transition) bool {
	if !t.easierThan(u) || len(t.assign)+len(u.assign) > 0 && !reflect.DeepEqual(t.assign, u.assign) {
		return false
	}
	for range t.surplus(u) {
		return false
	}
	return true
}

// easierThan reports whether the arcs of t let it fire wherever those of u do.
func (t *transition) easierThan(u *transition) bool {
	return within(t.pre, u.pre) && !slices.ContainsFunc(t.inhibit, func(a petri.Arc) bool {
		limit := petri.SortedWeight(u.inhibit, a.Place)
		return limit == 0 || limit > a.Weight
	})
}

// surplus yields the places on which the effect of t differs from that of u, and by how much.
func (t *transition) surplus(u *transition) func(func(petri.Place, petri.Tokens) bool) {
	return func(yield func(petri.Place, petri.Tokens) bool) {
		for left, right := *t, *u; left.arcs()+right.arcs() > 0; {
			p := min(left.front(), right.front())
			a, b := left.pop(p), right.pop(p)
			if more := (a.post - a.pre) - (b.post - b.pre); more != 0 && !yield(p, more) {
				return
			}
		}
	}
}

// dropDominated removes each transition for which another that is always enabled with it does as well: alone,
// repeated, or followed by a third. The other being enabled keeps deadlocks too.
func (r *reducer) dropDominated() {
	x := r.indexEffects()
	// A transition is filed under its least used input, and has a bit for each input to rule out most pairs quickly.
	filed, inputs := make([][]petri.Transition, len(r.places)), make([]uint64, len(r.transitions))
	for _, id := range r.live {
		if t := &r.transitions[id]; len(t.pre) > 0 {
			rarest := t.pre[0].Place
			for _, a := range t.pre {
				if inputs[id] |= 1 << (scatter(a.Place) % 64); r.places[a.Place].takers.live < r.places[rarest].takers.live {
					rarest = a.Place
				}
			}
			filed[rarest] = append(filed[rarest], id)
		}
	}
	for _, id := range r.live {
		t, tries := &r.transitions[id], 4*maxRivals
		for _, a := range t.pre {
			rivals := filed[a.Place][:min(tries, len(filed[a.Place]))]
			tries -= len(rivals)
			r.steps += len(rivals) / 4
			for _, other := range rivals {
				if inputs[other]&^inputs[id] == 0 && other != id && !t.gone && !r.isGone(other) && r.dominates(x, other, id) {
					r.remove(id)
				}
			}
		}
		if r.tired() {
			return
		}
	}
}

func (r *reducer) dominates(x *effectIndex, better, worse petri.Transition) bool {
	u, t := &r.transitions[better], &r.transitions[worse]
	r.steps += 2 + u.arcs()
	switch {
	case len(u.assign)+len(t.assign) > 0 || !u.easierThan(t):
		return false
	case slices.Equal(t.pre, t.post) || r.outdoes(u, t):
		return true
	case r.fidelity > answers || !u.ordinary():
		return false
	}
	for p, change := range u.effects {
		if times := t.effect(p) / change; times > 1 && x.hash[worse] == uint64(times)*x.hash[better] {
			return r.replaces(repetition{better, times - 1}, better, t)
		}
		break
	}
	rest := x.find(x.hash[worse] - x.hash[better])
	return rest != petri.NoTransition && rest != worse && !r.isGone(rest) && r.transitions[rest].ordinary() && r.replaces(once(better), rest, t)
}

// outdoes reports whether u leaves all that t does, and whatever more it leaves never hinders and never hurts.
func (r *reducer) outdoes(u, t *transition) bool {
	var gift transition
	for p, more := range u.surplus(t) {
		if more < 0 || r.deadlock || r.places[p].tests > 0 {
			return false
		}
		gift.post = append(gift.post, petri.Arc{Place: p, Weight: more})
	}
	_, hurts := r.influence(&gift)
	return !hurts
}

// replaces reports whether some ordinary transitions in a row stand for t.
func (r *reducer) replaces(first repetition, second petri.Transition, t *transition) bool {
	defer r.forget(len(r.transitions))
	both, fits := r.compose(first, once(second))
	return fits && r.transitions[both].standsFor(t)
}
