package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// boundViews bounds what the predicates compare, from above and from below, so that atoms may become constant.
func (r *reducer) boundViews() {
	if len(r.views) == 0 {
		return
	}
	c := r.newCeiling()
	for i := 0; i < len(r.views) && !r.tired(); i++ {
		v := &r.views[i]
		// One sum often bounds the places of thousands of views.
		if holds, decided := r.decide(v.sum, v.low); decided && !holds {
			continue
		}
		if most, found := c.find(v.sum, v.high-1, 2*r.size()); found {
			v.most = min(v.most, most)
			c.exploit(v.sum, most)
		}
		if most, found := c.find(v.sum.Negated(), -v.low, 2*r.size()); found {
			v.least = max(v.least, -most)
		}
	}
	r.simplify()
}

// boundPlaces bounds the places that have no bound yet.
func (r *reducer) boundPlaces() {
	c := r.newCeiling()
	for _, p := range r.livePlaces {
		if r.places[p].most != petri.Unlimited || r.places[p].tried {
			continue
		}
		if r.tired() {
			return
		}
		seed := petri.Sum{{Place: p, Weight: 1}}
		r.places[p].tried = true
		if most, found := c.find(seed, maxFactor, 2*r.size()); found {
			c.exploit(seed, most)
		}
	}
}

// exploit uses the sum just found, if no weight is negative. It bounds each of its places, and a transition
// that needs more of it than there is, such as two places of one state machine, is dead.
func (c *ceiling) exploit(seed petri.Sum, most petri.Tokens) {
	if slices.ContainsFunc(seed, func(a petri.Arc) bool { return a.Weight < 0 }) {
		return
	}
	sum, _ := append(c.sum, seed...).Normal()
	for _, a := range sum {
		c.narrow(&c.places[a.Place], 0, most/a.Weight)
		for _, t := range c.takers(a.Place) {
			if c.steps += 2; c.needs(t, sum) > most {
				c.remove(t)
			}
		}
	}
}

// needs returns the least value that a sum with positive weights has where t is enabled.
func (r *reducer) needs(t petri.Transition, sum petri.Sum) (total petri.Tokens) {
	for _, a := range r.transitions[t].pre {
		total = petri.Saturated(a.Weight, petri.SortedWeight(sum, a.Place), total)
	}
	r.steps += len(r.transitions[t].pre)
	return total
}

// implicitSteps is about enough to follow a few branches from a fork to a join.
const implicitSteps = 400

// busyPlace is a number of transitions that change a place, beyond what a step of one process has.
const busyPlace = 32

// dropImplicit removes each unobserved place that never is alone in disabling a transition. If a sum of other places
// minus the place is never above k, the place holds at least that sum minus k, which may be all that each taker needs.
func (r *reducer) dropImplicit() {
	c := r.newCeiling()
	// The work may run out, and a busy place is the one that stands in the way of other rules.
	var busy, others []petri.Place
	for _, id := range r.livePlaces {
		if len(c.columns[id]) >= busyPlace {
			busy = append(busy, id)
		} else {
			others = append(others, id)
		}
	}
	for _, id := range append(busy, others...) {
		p := &r.places[id]
		if p.observed() || p.tests > 0 || slices.ContainsFunc(r.takers(id), func(t petri.Transition) bool { return len(r.transitions[t].pre) == 1 }) {
			continue
		}
		if r.tired() {
			return
		}
		most, found := c.find(petri.Sum{{Place: id, Weight: -1}}, 0, implicitSteps+16*len(c.columns[id]))
		if !found {
			continue
		}
		sum, _ := c.sum.Normal()
		if !slices.ContainsFunc(r.takers(id), func(t petri.Transition) bool {
			return r.needs(t, sum) < petri.SortedWeight(r.transitions[t].pre, id)+most
		}) {
			r.drop(id, forgotten)
		}
	}
}
