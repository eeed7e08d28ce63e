package regress

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

// Repeated returns the markings from which some rounds of a body without assignments lead into a cube. It takes
// as many rounds as bring a bound to its value at the start, or all the bounds if further rounds cost nothing.
// The cube is nil if repeating does not help.
func (s *Space) Repeated(c Cube, body trace.Trace) (before Cube, rounds petri.Tokens) {
	hurdle, before := s.through(nil, body), s.through(c, body)
	gains, fewest, most := make([]petri.Tokens, len(before)), petri.Unlimited, petri.Tokens(0)
	for i, l := range before {
		for _, t := range body {
			gains[i] = s.mulAdd(1, s.shift(t, l.Form), gains[i])
		}
		goal := max(s.AtStart(l.Form), hurdle.bound(l.Form))
		if gains[i] > 0 && l.Bound > goal {
			more := ceilDiv(l.Bound-goal, gains[i])
			fewest, most = min(fewest, more), max(most, more)
		}
	}
	more := most
	if slices.ContainsFunc(gains, func(gain petri.Tokens) bool { return gain < 0 }) {
		more = min(more, fewest)
	}
	if more < 2 || more >= petri.MaxTokens {
		return nil, 0
	}
	// Each form is linear in the round, so the guards need only hold in the first and the last.
	for i, l := range before {
		bound, fits := petri.MulAdd(-more, gains[i], l.Bound)
		if !fits {
			return nil, 0
		}
		before[i].Bound = max(bound, hurdle.bound(l.Form))
	}
	return before, more + 1
}

// through returns a new cube: the preimage under transitions without assignments.
func (s *Space) through(c Cube, steps trace.Trace) Cube {
	for _, t := range slices.Backward(steps) {
		s.Preimages(c, t, new(Cube), func(before Cube) bool { c = before; return true })
		s.Work += 200
	}
	return c
}
