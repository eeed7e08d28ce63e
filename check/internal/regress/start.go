package regress

import (
	"context"
	"errors"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// greatest returns the most that a sum is worth in an initial marking, or petri.Unlimited if that cannot be said.
func (s *Space) greatest(sum petri.Sum) (total petri.Tokens) {
	for _, a := range sum {
		place := &s.Net.Places[a.Place]
		tokens := place.Initial
		if a.Weight > 0 {
			if place.Extra > petri.MaxTokens-tokens {
				return petri.Unlimited
			}
			tokens += place.Extra
		}
		var fits bool
		if total, fits = petri.MulAdd(a.Weight, tokens, total); !fits {
			return petri.Unlimited
		}
	}
	return total
}

// AtStart returns a value that a form does not exceed in any initial marking.
func (s *Space) AtStart(f Form) petri.Tokens { return s.greatest(s.sums[f]) }

// Separates reports whether a literal is false in every initial marking.
func (s *Space) Separates(l Literal) bool { return s.AtStart(l.Form) < l.Bound }

// ErrSpurious says that a run which looked like a witness is none.
var ErrSpurious = errors.New("it found a run only in an over-approximation")

// Witness tries some steps from an initial marking that is chosen to lie in a cube, which no literal separates.
func (s *Space) Witness(ctx context.Context, target *predicate.Predicate, from Cube, steps trace.Steps) (*engine.Answer, error) {
	if err := s.Pay(ctx); err != nil {
		return nil, err
	}
	script := trace.Script{Steps: steps}
	if s.Net.OpenStart {
		script.Start = s.startIn(from)
	}
	s.Work += 100 * pace.Work(len(steps))
	run, err := trace.Play(ctx, s.Net, nil, script)
	if _, blocked := errors.AsType[*trace.BlockedError](err); blocked || err == nil && !target.HoldsIn(run.Marking) {
		return nil, ErrSpurious
	}
	if err != nil {
		return nil, err
	}
	return engine.Reached(script), nil
}

// startIn adds tokens greedily, which is exact for bounds on single places.
func (s *Space) startIn(c Cube) petri.Marking {
	m := s.Net.InitialMarking()
	for _, l := range c {
		for _, a := range s.sums[l.Form] {
			value, fits := s.sums[l.Form].Plus(m, -l.Bound)
			if place := &s.Net.Places[a.Place]; fits && value < 0 && a.Weight > 0 {
				room := min(place.Extra-(m[a.Place]-place.Initial), petri.MaxTokens-m[a.Place])
				if i := c.Index(formOf(a.Place) ^ 1); i >= 0 {
					room = min(room, max(-c[i].Bound-m[a.Place], 0))
				}
				m[a.Place] += min(room, ceilDiv(-value, a.Weight))
			}
		}
	}
	return m
}

// MeetsStart reports whether no literal of a cube separates it from the initial markings.
func (s *Space) MeetsStart(c Cube) bool { return !slices.ContainsFunc(c, s.Separates) }
