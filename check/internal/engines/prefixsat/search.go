package prefixsat

import (
	"context"
	"fmt"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/prefix"
	"github.com/reachsat/reachsat/solvers"
)

// search lists the witnesses of one query.
type search struct {
	net      *petri.Net
	solver   *solvers.Session
	lowered  *prefix.Lowered
	shortest bool

	goal  logic.Term     // the predicate, less the states that were listed
	last  engine.Witness // listed, but not yet taken out of goal
	steps []logic.Term
	floor int // no witness that is left has fewer steps
}

// next returns a witness that ends in new states, or nil if there is none.
func (s *search) next(ctx context.Context) (engine.Witness, error) {
	if s.last != nil {
		// Many configurations share a marking, so it is the marking that is blocked.
		listed, err := s.lowered.EndsLike(ctx, s.last)
		if err != nil {
			return nil, err
		}
		s.goal = s.lowered.Formula.Graph.And(s.goal, listed.Not())
	}
	witness, err := s.solve(ctx, s.goal)
	if witness != nil && s.shortest {
		witness, err = s.minimise(ctx, witness)
	}
	s.last = witness
	return witness, err
}

func (s *search) solve(ctx context.Context, goals ...logic.Term) (engine.Witness, error) {
	if outcome, err := s.solver.Solve(ctx, goals...); outcome != cnf.Satisfiable {
		return nil, err
	}
	return s.lowered.Decode(ctx, s.net, s.lowered.Trim(s.solver, s.goal))
}

// minimise bisects the number of steps. The adequate order compares sizes first, so the prefix holds
// a shortest run to every state.
func (s *search) minimise(ctx context.Context, best engine.Witness) (engine.Witness, error) {
	for s.floor < int(best.Steps()) {
		if s.steps == nil {
			steps, err := s.lowered.Steps(ctx)
			if err != nil {
				return nil, err
			}
			s.steps = steps
		}
		// Going at most twice as far as the floor keeps the counter small when the first witness is long.
		limit := min((s.floor+int(best.Steps()))/2, 2*s.floor+32)
		shorter, err := s.solve(ctx, s.goal, s.lowered.Formula.Graph.AtLeast(limit+1, s.steps...).Not())
		switch {
		case err != nil:
			return nil, fmt.Errorf("there is a witness of %d steps, but it may not be shortest: %w", int(best.Steps()), err)
		case shorter != nil:
			best = shorter
		default:
			s.floor = limit + 1
		}
	}
	return best, nil
}
