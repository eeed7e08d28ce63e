package prefixsat

import (
	"context"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/prefix"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers"
)

// The usual and the greatest work on a partial prefix, for each event.
const usualWork, mostWork = 5 * pace.Microsecond, 50 * pace.Microsecond

// anticipate looks for a witness in each partial prefix until the unfolding ends, and returns nil if there was none.
// Any configuration of one is a run, but what dummies could do next may lie beyond it.
func (e *Engine) anticipate(ctx context.Context, query engine.Query) *engine.Answer {
	p := query.Predicate
	if query.Shortest || query.Witnesses > 1 || p.Mentions(func(a predicate.Atom) bool { return a.Kind == predicate.Excited || a.OnPrefix() }) {
		return nil
	}
	for {
		part := e.source.Partial(ctx, e.tried[p])
		if part == nil {
			return nil
		}
		levels := part.KnownLevels()
		if !p.Mentions(func(a predicate.Atom) bool { return a.Kind == predicate.High && levels[a.Signal] == petri.Unknown }) {
			if answer := e.searchPart(ctx, part, p); answer != nil || ctx.Err() != nil {
				return answer
			}
		}
		// Solvers report no work, and without any the other questions would never get their turn.
		if e.tried[p] = part.Events(); pace.Spend(ctx, usualWork*pace.Work(part.Events())) != nil {
			return nil
		}
	}
}

// searchPart passes over errors: one that matters comes again with the complete prefix.
func (e *Engine) searchPart(ctx context.Context, part *unfold.Prefix, p *predicate.Predicate) *engine.Answer {
	ctx, stop := pace.Within(ctx, mostWork*pace.Work(part.Events()))
	defer stop()
	lowerer := prefix.NewLowerer(part, e.options.Choices, e.options.Memory/2)
	lowered, err := lowerer.Lower(ctx, p, false)
	if err != nil {
		return nil
	}
	s := search{net: e.net, solver: solvers.Open(lowerer.Formula(), e.options, e.backends(part.Events())...), lowered: lowered, goal: lowered.Goal}
	defer s.solver.Close()
	witness, _ := s.next(ctx)
	if witness == nil {
		return nil
	}
	return &engine.Answer{Witnesses: []engine.Witness{witness}, Initial: part.KnownLevels(), Solver: s.solver.Solver()}
}
