package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// dropPlentiful removes the places that a pump fills: a transition that can fire at the start and lowers nothing.
// If more tokens on each never hinder and never hurt, any run can begin with as many as it needs, and lifting counts
// those. This removes most open starts.
func (r *reducer) dropPlentiful() {
	if r.deadlock {
		return
	}
	for queue := slices.Clone(r.live); len(queue) > 0 && !r.tired(); queue = queue[1:] {
		t := &r.transitions[queue[0]]
		if t.gone || !t.ordinary() || t.rounds(r.initial) != petri.Unlimited {
			continue
		}
		supplies := r.supplies(t)
		if supplies == nil {
			continue
		}
		r.prologue = append(r.prologue, opening{repetition{transition: queue[0]}, supplies})
		r.remove(queue[0])
		for _, s := range supplies {
			queue = append(queue, r.takers(s.place)...)
			r.steps += len(r.takers(s.place))
			r.drop(s.place, plentiful)
		}
	}
}

// supplies returns what a pump gives, or nil if that could do harm.
func (r *reducer) supplies(pump *transition) (supplies []supply) {
	for id, gain := range pump.effects {
		p, s := &r.places[id], supply{place: id, gain: gain}
		if p.tests > 0 || p.pinned {
			return nil
		}
		for _, w := range p.watches {
			v := &r.views[w.view]
			if v.wanted != up || slices.ContainsFunc(v.sum, func(a petri.Arc) bool { return a.Weight < 0 }) {
				return nil
			}
			s.wanted = max(s.wanted, v.high)
		}
		supplies = append(supplies, s)
	}
	return supplies
}
