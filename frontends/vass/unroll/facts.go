package unroll

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// facts hold in every reachable marking, and are inductive together.
type facts struct {
	bounds     []petri.Inequality // of single places
	exclusions [][]petri.Place    // at most one of each is marked; the largest come first
	affordable int                // how many of those are worth a solver's while
	traps      []petri.Inequality // which grow in number
}

// findFacts spells out the analysis of pairs. A group is often a state machine, and then also a trap.
func (p *Plan) findFacts(ctx context.Context) (*facts, error) {
	f := &facts{}
	if p.pairs == nil {
		return f, nil
	}
	for q := range petri.Place(len(p.boolean)) {
		if !p.pairs.marked.Has(q) {
			f.bounds = append(f.bounds, atMost(0, q))
		} else if p.pairs.safe(q) {
			f.bounds = append(f.bounds, atMost(1, q))
		}
	}
	var err error
	if f.exclusions, err = p.pairs.exclusions(ctx, p.meter); err != nil {
		return nil, err
	}
	slices.SortStableFunc(f.exclusions, func(a, b []petri.Place) int { return len(b) - len(a) })
	room := 10_000 + 4*p.arcs
	for _, group := range f.exclusions {
		if room -= len(group); room < 0 {
			break
		}
		traps, err := p.trapsWithin(ctx, group)
		if err != nil {
			return nil, err
		}
		f.affordable, f.traps = f.affordable+1, append(f.traps, traps...)
	}
	return f, nil
}

func total(places []petri.Place) petri.Sum {
	sum := make(petri.Sum, len(places))
	for i, p := range places {
		sum[i] = petri.Arc{Place: p, Weight: 1}
	}
	return sum
}

func atMost(tokens petri.Tokens, places ...petri.Place) petri.Inequality {
	return petri.Inequality{Sum: total(places).Negated(), Bound: -tokens}
}

// trapsWithin returns small sets of the given places that start with a token and never lose their last,
// since each transition that takes from one and is not dead also puts into it.
func (p *Plan) trapsWithin(ctx context.Context, places []petri.Place) (traps []petri.Inequality, err error) {
	starts := slices.DeleteFunc(slices.Clone(places), func(q petri.Place) bool { return p.net.Places[q].Initial == 0 })
	if len(starts) == 0 {
		return nil, nil
	}
	s := trapSearch{Plan: p, inside: make([]bool, len(p.boolean))}
	s.shrink(places)
	used := make([]bool, len(p.boolean))
	for _, start := range starts {
		if !s.inside[start] || used[start] {
			continue
		}
		trap := s.grow(start)
		for _, q := range trap {
			used[q] = true
		}
		traps = append(traps, petri.Inequality{Sum: total(trap), Bound: 1})
	}
	return traps, pace.Spend(ctx, pace.Work(len(p.boolean)/8+15*s.visits))
}

type trapSearch struct {
	*Plan
	inside []bool // by place: it is in the greatest trap
	visits int
}

// refill returns a place of a set that a transition puts into. It reports false if there is none, unless that is dead.
func (s *trapSearch) refill(t petri.Transition, set []bool) (place petri.Place, fine bool) {
	post := s.net.Transitions[t].Post
	s.visits += 1 + len(post)/4
	if i := slices.IndexFunc(post, func(a petri.Arc) bool { return set[a.Place] }); i >= 0 {
		return post[i].Place, true
	}
	return 0, s.pairs != nil && !s.pairs.live[t]
}

func (s *trapSearch) shrink(places []petri.Place) {
	var suspects []petri.Transition
	for _, q := range places {
		s.inside[q], suspects = !s.assigned[q], append(suspects, s.net.Places[q].Consumers...)
	}
	for ; len(suspects) > 0; suspects = suspects[1:] {
		if _, fine := s.refill(suspects[0], s.inside); fine {
			continue
		}
		for _, a := range s.net.Transitions[suspects[0]].Pre {
			if s.inside[a.Place] {
				s.inside[a.Place], suspects = false, append(suspects, s.net.Places[a.Place].Producers...)
			}
		}
	}
}

// grow follows a token through the greatest trap.
func (s *trapSearch) grow(start petri.Place) []petri.Place {
	trap, chosen := []petri.Place{start}, make([]bool, len(s.inside))
	chosen[start] = true
	for i := 0; i < len(trap); i++ {
		for _, t := range s.net.Places[trap[i]].Consumers {
			if _, fine := s.refill(t, chosen); !fine {
				q, _ := s.refill(t, s.inside)
				trap, chosen[q] = append(trap, q), true
			}
		}
	}
	return trap
}
