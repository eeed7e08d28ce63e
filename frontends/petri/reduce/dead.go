package reduce

import (
	"math"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// signs computes the least set of transitions that holds each whose needs are met by the start or lie on places
// that the set raises. By induction on a run, only those fire.
type signs struct {
	*reducer
	moves   []direction                   // by place: what the set does to it
	missing []int32                       // by transition: how many of its needs are not met
	queue   []petri.Transition            // members whose effects are still to be noted
	copies  map[petri.Place][]petri.Place // the places that an assignment raises once this one has a token
}

// dropDead removes the transitions that can never fire, and bounds the places that never rise or never fall.
func (r *reducer) dropDead() {
	s := signs{r, make([]direction, len(r.places)), make([]int32, len(r.transitions)), make([]petri.Transition, 0, len(r.live)), map[petri.Place][]petri.Place{}}
	for _, t := range r.live {
		if s.missing[t] = s.needsAtStart(&r.transitions[t]); s.missing[t] == 0 {
			s.queue = append(s.queue, t)
		}
	}
	for ; len(s.queue) > 0; s.queue = s.queue[1:] {
		s.fire(&r.transitions[s.queue[0]])
	}
	for _, t := range r.live {
		if s.missing[t] > 0 {
			r.remove(t)
		}
	}
	for _, id := range r.livePlaces {
		p := &r.places[id]
		if s.moves[id]&up == 0 {
			r.narrow(p, 0, p.greatestStart())
		}
		if s.moves[id]&down == 0 {
			r.narrow(p, p.initial, petri.Unlimited)
		}
	}
	r.steps += r.size()
}

func (s *signs) needsAtStart(t *transition) (needs int32) {
	const hopeless = math.MaxInt32
	for _, a := range t.pre {
		if p := &s.places[a.Place]; a.Weight > p.most {
			return hopeless
		} else if a.Weight > p.greatestStart() {
			needs++
		}
	}
	if slices.ContainsFunc(t.inhibit, func(a petri.Arc) bool {
		return max(s.places[a.Place].least, petri.SortedWeight(t.pre, a.Place)) >= a.Weight
	}) {
		return hopeless
	}
	return needs
}

func (s *signs) fire(t *transition) {
	for p, change := range t.effects {
		if change < 0 {
			s.moves[p] |= down
		} else {
			s.raise(p)
		}
	}
	marked := func(a petri.Arc) bool { return s.moves[a.Place]&up != 0 || s.places[a.Place].greatestStart() > 0 }
	for _, a := range t.assign {
		if s.moves[a.Place] |= down; a.Constant > 0 || slices.ContainsFunc(a.Sum, marked) {
			s.raise(a.Place)
			continue
		}
		for _, from := range a.Sum {
			s.copies[from.Place] = append(s.copies[from.Place], a.Place)
		}
	}
}

func (s *signs) raise(p petri.Place) {
	if s.moves[p]&up != 0 {
		return
	}
	s.moves[p] |= up
	for _, t := range s.takers(p) {
		if petri.SortedWeight(s.transitions[t].pre, p) > s.places[p].greatestStart() {
			if s.missing[t]--; s.missing[t] == 0 {
				s.queue = append(s.queue, t)
			}
		}
	}
	for _, target := range s.copies[p] {
		s.raise(target)
	}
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
