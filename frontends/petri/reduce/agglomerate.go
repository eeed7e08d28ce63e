package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Agglomeration removes a place that tokens only pass through, by composing each of its givers with each of its takers.
// That loses no witness if every run can be reordered so that they are adjacent. The place then stays as it starts,
// so it may even be observed.

// agglomerate does those agglomerations that leave fewer transitions.
func (r *reducer) agglomerate() { r.agglomerateUpTo(-1) }

// agglomerateProducts also accepts a few more transitions for one place less, while the net is smaller than it was.
func (r *reducer) agglomerateProducts() {
	if !r.safe {
		r.agglomerateUpTo(maxGrowth)
	}
}

// Limits on what one agglomeration adds.
const (
	maxGrowth    = 8   // in transitions
	maxArcGrowth = 128 // so that a transition with many arcs is not copied into many others
)

// agglomerateUpTo starts with the cheap ones, so that a chain is short before it is joined to something large.
func (r *reducer) agglomerateUpTo(growth int) {
	room := len(r.source.Transitions) - len(r.live)
	places := r.livePlaces
	for limit := 32; len(places) > 0; limit *= 8 {
		var later []petri.Place
		for _, id := range places {
			p := &r.places[id]
			givers, takers := p.givers.live, p.takers.live
			more := givers*takers - givers - takers
			if takers == 0 || more > min(growth, max(room, 0)) || p.tests > 0 || p.pinned {
				continue
			}
			given, taken := r.arcsOf(r.givers(id)), r.arcsOf(r.takers(id))
			switch arcs := takers*given + givers*taken; {
			case arcs-2*givers*takers-given-taken > maxArcGrowth:
			case arcs > limit:
				later = append(later, id)
			case r.hasten(id) || r.delay(id):
				room -= more
			}
			if r.tired() {
				return
			}
		}
		places = later
	}
}

func (r *reducer) arcsOf(transitions []petri.Transition) (arcs int) {
	for _, t := range transitions {
		arcs += r.transitions[t].arcs()
	}
	return arcs
}

// hasten is post-agglomeration. If the takers need the place alone, and more tokens on their outputs never hinder,
// each can move back to just after the giver of its tokens. Tokens left at the end can be passed on too, provided that
// some taker never hurts; a deadlock leaves none.
func (r *reducer) hasten(id petri.Place) bool {
	takers := r.takers(id)
	batch := petri.SortedWeight(r.transitions[takers[0]].pre, id)
	for _, taker := range takers {
		t := &r.transitions[taker]
		if len(t.pre) > 1 || t.pre[0].Weight != batch || !t.ordinary() || petri.SortedWeight(t.post, id) > 0 || !r.untested(t.post) {
			return false
		}
	}
	if len(takers) > 1 && r.initial(id) >= batch {
		return false
	}
	if !slices.ContainsFunc(takers, r.harmless) || !r.inBatches(r.givers(id), id, batch, len(takers) == 1) {
		return false
	}
	first, fits := r.products(id, func(giver, taker petri.Transition) (petri.Transition, bool) {
		return r.compose(once(giver), repetition{taker, r.transitions[giver].effect(id) / batch})
	})
	if fits && len(takers) == 1 {
		r.advance(takers[0])
	}
	return fits && r.bypass(id, batch, first)
}

// delay is pre-agglomeration and free agglomeration. If the givers mark the place alone, and more tokens on their
// inputs never hinder, each can wait until a taker needs it. Those still waiting at the end are left out, so none
// may help. For deadlocks no other transition may take their inputs: then leaving them out enables nothing, and
// lifting fires them last.
func (r *reducer) delay(id petri.Place) bool {
	givers := r.givers(id)
	if len(givers) == 0 {
		return false
	}
	batch := petri.SortedWeight(r.transitions[givers[0]].post, id)
	shared := func(a petri.Arc) bool { return r.places[a.Place].takers.live > 1 }
	for _, giver := range givers {
		t := &r.transitions[giver]
		if len(t.post) > 1 || t.post[0].Weight != batch || !t.ordinary() || petri.SortedWeight(t.pre, id) > 0 || !r.untested(t.pre) {
			return false
		}
		if (r.deadlock || r.safe) && (len(t.pre) == 0 || slices.ContainsFunc(t.pre, shared)) {
			return false
		}
	}
	if r.initial(id) >= batch || slices.ContainsFunc(givers, r.needed) || !r.inBatches(r.takers(id), id, batch, len(givers) == 1) {
		return false
	}
	first, fits := r.products(id, func(giver, taker petri.Transition) (petri.Transition, bool) {
		return r.compose(repetition{giver, -r.transitions[taker].effect(id) / batch}, once(taker))
	})
	if !fits || !r.bypass(id, batch, first) {
		return false
	}
	r.exhaustLast(givers)
	return true
}

func (r *reducer) harmless(t petri.Transition) bool {
	_, hurts := r.influence(&r.transitions[t])
	return !hurts
}

// needed reports whether the predicates depend on t. With deadlocks, lifting may add what was left out.
func (r *reducer) needed(t petri.Transition) bool {
	helps, hurts := r.influence(&r.transitions[t])
	return helps || hurts && r.deadlock
}

// inBatches reports whether each transition has one arc to p, whose weight is the batch or, if allowed, a multiple.
func (r *reducer) inBatches(transitions []petri.Transition, p petri.Place, batch petri.Tokens, multiples bool) bool {
	return !slices.ContainsFunc(transitions, func(t petri.Transition) bool {
		pre, post := petri.SortedWeight(r.transitions[t].pre, p), petri.SortedWeight(r.transitions[t].post, p)
		return min(pre, post) > 0 || pre+post != batch && (!multiples || (pre+post)%batch != 0)
	})
}

// products defines a composition for each giver and taker of a place, and returns the number of the first.
func (r *reducer) products(p petri.Place, compose func(giver, taker petri.Transition) (petri.Transition, bool)) (first int, fit bool) {
	first = len(r.transitions)
	for _, giver := range r.givers(p) {
		for _, taker := range r.takers(p) {
			if _, fits := compose(giver, taker); !fits {
				r.forget(first)
				return 0, false
			}
		}
	}
	return first, true
}

// bypass replaces the givers and takers of a place by their products, unless a taker could do without a giver at the start.
func (r *reducer) bypass(id petri.Place, batch petri.Tokens, first int) bool {
	if p := &r.places[id]; p.initial >= batch || !p.replaceable() {
		r.forget(first)
		return false
	}
	for _, t := range slices.Concat(r.givers(id), r.takers(id)) {
		r.remove(t)
	}
	for t := first; t < len(r.transitions); t++ {
		r.attach(petri.Transition(t))
	}
	r.places[id].fate = constant
	return true
}

// startEarly fires at the start each transition that alone takes its inputs, never hurts, and uses up a place that
// nothing refills. A run that has it can have it first, and any other is no worse for it.
func (r *reducer) startEarly() {
	for _, id := range r.live {
		t := &r.transitions[id]
		if t.ordinary() && slices.ContainsFunc(t.pre, func(a petri.Arc) bool { return r.places[a.Place].givers.live == 0 }) &&
			!slices.ContainsFunc(t.pre, func(a petri.Arc) bool { return r.places[a.Place].takers.live > 1 }) &&
			r.untested(t.pre) && r.untested(t.post) && r.harmless(id) {
			r.advance(id)
		}
	}
}
