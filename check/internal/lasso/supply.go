package lasso

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// fate is what becomes of a transition of a candidate as the supplies run out.
type fate uint8

const (
	mayRecur fate = iota
	stops         // it fires only finitely often
	isolated      // it keeps the control in a state that nothing enters, so it recurs only if the run stays there
)

// supply follows which places the transitions of the candidate can go on raising.
type supply struct {
	*view
	fates     []fate // by position
	exhausted []petri.Place
}

// fates stops the transitions that touch an empty place, or lower one that none of the others raises.
//
// If each transition needs the control, those that are isolated supply no others. So a chain of stages, each of which
// can pump any number of tokens for the next, falls in one pass.
func (v *view) fates() []fate {
	s := supply{view: v, fates: make([]fate, len(v.transitions.members))}
	isEmpty := func(a petri.Arc) bool { return v.empty.has(a.Place) }
	lacks := func(a petri.Arc) bool { return a.Weight < 0 && v.gains[a.Place] == 0 }
	controlled := true
	for _, t := range v.transitions.members {
		s.count(t, 1)
		controlled = controlled && slices.ContainsFunc(v.Net.Transitions[t].Pre, v.onControl)
	}
	for _, t := range v.transitions.members {
		info := &v.Net.Transitions[t]
		if slices.ContainsFunc(info.Pre, isEmpty) || slices.ContainsFunc(info.Post, isEmpty) || slices.ContainsFunc(v.effects[t], lacks) {
			s.settle(t, stops)
		}
	}
	for ; len(s.exhausted) > 0; s.exhausted = s.exhausted[1:] {
		p := s.exhausted[0]
		for _, t := range v.Net.Places[p].Consumers {
			switch {
			case !v.transitions.has(t):
			case petri.SortedWeight(v.effects[t], p) < 0:
				s.settle(t, stops)
			case controlled && v.stateOf[p] != noState:
				s.settle(t, isolated)
			}
		}
	}
	for i, t := range v.transitions.members {
		if s.fates[i] == mayRecur {
			s.count(t, -1)
		}
	}
	return s.fates
}

func (s *supply) settle(t petri.Transition, f fate) {
	if i := s.transitions.position(t); s.fates[i] == mayRecur {
		s.fates[i] = f
		s.count(t, -1)
	}
}

func (s *supply) count(t petri.Transition, by int32) {
	for _, a := range s.effects[t] {
		if a.Weight > 0 {
			if s.gains[a.Place] += by; s.gains[a.Place] == 0 {
				s.exhausted = append(s.exhausted, a.Place)
			}
		}
	}
}
