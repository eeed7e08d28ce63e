package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// applyBounds removes the guards that always hold, and the places that are constant or neither hinder nor are observed.
func (r *reducer) applyBounds() {
	assigned := make([]bool, len(r.places))
	for _, id := range r.live {
		if t := &r.transitions[id]; !t.ordinary() {
			r.dropIdleTests(t)
			for _, a := range t.assign {
				assigned[a.Place] = true
			}
		}
	}
	for _, id := range r.livePlaces {
		p := &r.places[id]
		if !assigned[id] {
			r.narrow(p, r.floor(id), petri.Unlimited)
		}
		if p.least > 0 {
			r.dropIdleLoops(id)
		}
		switch {
		case p.tests > 0 || slices.ContainsFunc(r.takers(id), func(t petri.Transition) bool { return petri.SortedWeight(r.transitions[t].pre, id) > p.least }):
		case p.least == p.most && p.replaceable():
			r.drop(id, constant)
		case !p.observed() && r.fidelity < markings:
			r.drop(id, forgotten)
		}
	}
}

// replaceable reports whether the predicates can do with the initial tokens in place of p.
func (p *place) replaceable() bool { return !p.observed() || !p.pinned && p.initial <= maxSmall }

// floor returns a lower bound of a place that is not assigned to: whatever lowers it leaves what it puts back.
func (r *reducer) floor(p petri.Place) petri.Tokens {
	least := r.places[p].initial
	for _, id := range r.takers(p) {
		if least == 0 {
			break
		}
		if t := &r.transitions[id]; t.effect(p) < 0 {
			least = min(least, petri.SortedWeight(t.post, p))
		}
	}
	return least
}

// dropIdleLoops removes the loops that ask for no more than a place always has.
func (r *reducer) dropIdleLoops(id petri.Place) {
	p, before := &r.places[id], r.changes
	for _, taker := range r.takers(id) {
		t := &r.transitions[taker]
		if need := petri.SortedWeight(t.pre, id); need <= p.least && need <= petri.SortedWeight(t.post, id) {
			t.pre, t.post = lower(t.pre, id, need), lower(t.post, id, need)
			r.alter()
		}
	}
	if r.changes != before {
		takers := slices.DeleteFunc(r.takers(id), func(t petri.Transition) bool { return petri.SortedWeight(r.transitions[t].pre, id) == 0 })
		givers := slices.DeleteFunc(r.givers(id), func(t petri.Transition) bool { return petri.SortedWeight(r.transitions[t].post, id) == 0 })
		r.arcs += len(takers) + len(givers) - p.takers.live - p.givers.live
		p.takers, p.givers = users{takers, len(takers)}, users{givers, len(givers)}
	}
}

// dropIdleTests removes inhibitor arcs that never inhibit, and what assignments say of places that stay empty.
func (r *reducer) dropIdleTests(t *transition) {
	idle := func(a petri.Arc) bool { return r.places[a.Place].most < a.Weight }
	if slices.ContainsFunc(t.inhibit, idle) {
		r.retest(t, slices.DeleteFunc(slices.Clone(t.inhibit), idle), t.assign)
	}
	empty := func(a petri.Arc) bool { return r.places[a.Place].most == 0 }
	void := func(a petri.Assignment) bool { return r.places[a.Place].most == 0 && r.dispensable(a) }
	if slices.ContainsFunc(t.assign, func(a petri.Assignment) bool { return void(a) || slices.ContainsFunc(a.Sum, empty) }) {
		assign := slices.DeleteFunc(slices.Clone(t.assign), void)
		for i := range assign {
			assign[i].Sum = slices.DeleteFunc(slices.Clone(assign[i].Sum), empty)
		}
		r.retest(t, t.inhibit, assign)
	}
}

// dispensable reports whether an assignment matters only for the value that it gives. Otherwise it is
// a guard too, or must go on keeping its transition out of pumps and epilogues.
func (r *reducer) dispensable(a petri.Assignment) bool {
	return a.Constant >= 0 && len(r.sums) == 0 && !r.deadlock
}
