package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// dropDead removes the transitions that can never fire, and bounds the places that never rise or never fall.
// It computes the least set of transitions that holds each whose needs are met by the start or lie on places
// that the set raises. By induction on a run, only those fire.
func (r *reducer) dropDead() {
	moves, missing := make([]direction, len(r.places)), make([]int32, len(r.transitions))
	ready := make([]petri.Transition, 0, len(r.live))
	for _, id := range r.live {
		t := &r.transitions[id]
		for _, a := range t.pre {
			if p := &r.places[a.Place]; a.Weight > p.most {
				missing[id] += 2 // one more than a rise makes up for
			} else if a.Weight > p.greatestStart() {
				missing[id]++
			}
		}
		if slices.ContainsFunc(t.inhibit, func(a petri.Arc) bool {
			return r.places[a.Place].least >= a.Weight || weight(t.pre, a.Place) >= a.Weight
		}) {
			missing[id]++
		}
		if missing[id] == 0 {
			ready = append(ready, id)
		}
	}
	move := func(p petri.Place, d direction) {
		if d&^moves[p]&up != 0 {
			for _, t := range r.takers(p) {
				if weight(r.transitions[t].pre, p) > r.places[p].greatestStart() {
					if missing[t]--; missing[t] == 0 {
						ready = append(ready, t)
					}
				}
			}
		}
		moves[p] |= d
	}
	copies := map[petri.Place][]petri.Place{} // the places that an assignment raises once this one has a token
	var fill func(petri.Place)
	fill = func(p petri.Place) {
		move(p, up)
		if targets := copies[p]; targets != nil {
			delete(copies, p)
			for _, target := range targets {
				fill(target)
			}
		}
	}
	for i := 0; i < len(ready); i++ {
		t := &r.transitions[ready[i]]
		for p, change := range t.effects {
			if change < 0 {
				moves[p] |= down
			} else if moves[p]&up == 0 {
				fill(p)
			}
		}
		for _, a := range t.assign {
			moves[a.Place] |= down
			if a.Constant > 0 || slices.ContainsFunc(a.Sum, func(from petri.Arc) bool {
				return moves[from.Place]&up != 0 || r.places[from.Place].greatestStart() > 0
			}) {
				fill(a.Place)
				continue
			}
			for _, from := range a.Sum {
				copies[from.Place] = append(copies[from.Place], a.Place)
			}
		}
	}
	for _, t := range r.live {
		if missing[t] > 0 {
			r.remove(t)
		}
	}
	for _, id := range r.livePlaces {
		p := &r.places[id]
		if moves[id]&up == 0 {
			r.narrow(p, 0, p.greatestStart())
		}
		if moves[id]&down == 0 {
			r.narrow(p, p.initial, petri.Unlimited)
		}
	}
	r.steps += r.size()
}

func (p *place) greatestStart() petri.Tokens {
	if p.extra == petri.Unlimited {
		return p.extra
	}
	return p.initial + p.extra
}

// narrow records bounds of a place.
func (r *reducer) narrow(p *place, least, most petri.Tokens) {
	if least > p.least || most < p.most {
		p.least, p.most = max(p.least, least), min(p.most, most)
		r.insights++
	}
}
