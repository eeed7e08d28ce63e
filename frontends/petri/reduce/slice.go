package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// cone is a set of transitions, with every transition that may help one of them to fire.
type cone struct {
	*reducer
	member    []bool
	wanted    []direction // by place: the changes that may help
	assigners map[petri.Place][]petri.Transition
	queue     []petri.Transition
}

// slice keeps only the transitions that may help a predicate, directly or by helping others to fire. Leaving the
// rest out of a run leaves each place at least as good for those that remain, and each view at least as good at the end.
// For deadlocks, disabling helps too, and all transitions matter but those that are sure to run out.
func (r *reducer) slice() {
	c := cone{reducer: r, member: make([]bool, len(r.transitions)), wanted: make([]direction, len(r.places)), assigners: map[petri.Place][]petri.Transition{}}
	for _, t := range r.live {
		for _, a := range r.transitions[t].assign {
			c.assigners[a.Place] = append(c.assigners[a.Place], t)
		}
	}
	for _, p := range r.livePlaces {
		if r.places[p].observed() && c.assigners[p] != nil {
			c.want(p, both)
		}
	}
	var transient []petri.Transition
	if r.deadlock && r.fidelity == answers {
		transient = r.transient()
	}
	runsOut := make([]bool, len(r.transitions))
	for _, t := range transient {
		runsOut[t] = true
	}
	for _, t := range r.live {
		if r.deadlock && !runsOut[t] || r.needed(t) {
			c.include(t)
		}
	}
	c.complete()
	r.exhaustLast(slices.DeleteFunc(transient, func(t petri.Transition) bool { return c.member[t] }))
	for _, id := range r.live {
		t := &r.transitions[id]
		unwanted := func(a petri.Assignment) bool { return c.wanted[a.Place] == 0 }
		if !c.member[id] {
			r.remove(id)
		} else if slices.ContainsFunc(t.assign, unwanted) {
			r.retest(t, t.inhibit, slices.DeleteFunc(slices.Clone(t.assign), unwanted))
		}
	}
	r.steps += r.size()
}

func (c *cone) include(t petri.Transition) {
	if !c.member[t] {
		c.member[t], c.queue = true, append(c.queue, t)
	}
}

func (c *cone) complete() {
	for len(c.queue) > 0 {
		t := &c.transitions[c.queue[len(c.queue)-1]]
		c.queue = c.queue[:len(c.queue)-1]
		for _, a := range t.pre {
			c.want(a.Place, up)
		}
		for _, a := range t.inhibit {
			c.want(a.Place, down)
		}
		for _, a := range t.assign {
			if !c.dispensable(a) {
				c.want(a.Place, both)
			}
		}
	}
}

func (c *cone) want(p petri.Place, d direction) {
	if c.wanted[p]&d == d {
		return
	}
	var assigners []petri.Transition
	if c.places[p].tests > 0 {
		assigners = c.assigners[p]
	}
	if c.deadlock || assigners != nil {
		d = both
	}
	c.wanted[p] |= d
	if d&up != 0 {
		c.includeChanging(c.givers(p), p, up)
	}
	if d&down != 0 {
		c.includeChanging(c.takers(p), p, down)
	}
	for _, t := range assigners {
		c.include(t)
		assign := c.transitions[t].assign
		for _, from := range assign[slices.IndexFunc(assign, func(a petri.Assignment) bool { return a.Place == p })].Sum {
			c.want(from.Place, both)
		}
	}
}

func (c *cone) includeChanging(transitions []petri.Transition, p petri.Place, d direction) {
	for _, t := range transitions {
		if !c.member[t] && directionOf(c.transitions[t].effect(p)) == d {
			c.include(t)
		}
	}
}
