package equation

import (
	"context"
	"errors"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/vass"
	"github.com/reachsat/reachsat/internal/stats"
	"github.com/reachsat/reachsat/solvers"
)

// general has an unrefined equation for each state, for predicates on signals or on several states.
type general struct {
	lowerer *vass.Lowerer
	solver  *solvers.Session
}

func (e *Engine) solveGeneral(ctx context.Context, query engine.Query) (_ *engine.Answer, err error) {
	if e.general == nil {
		lowerer := vass.NewLowerer(e.net)
		e.general = &general{lowerer, e.resources.Solver(lowerer.Formula())}
	}
	answer := &engine.Answer{Initial: query.Initial}
	if answer.Initial == nil && query.Predicate.ReadsSignals() {
		if answer.Initial, err = e.levels(ctx); err != nil {
			return nil, err
		}
	}
	encoding := stats.Enter(ctx, stats.Encode)
	lowered, err := e.general.lowerer.Lower(query.Predicate, answer.Initial)
	encoding.Leave()
	if err != nil {
		return nil, err
	}
	outcome, err := e.general.solver.Solve(ctx, lowered.Goal)
	if outcome == cnf.Satisfiable {
		var witness engine.Witness
		witness, err = e.decode(ctx, query, lowered)
		answer.Witnesses = append(answer.Witnesses, witness)
	}
	if err != nil {
		return nil, err
	}
	answer.Solver = e.general.solver.Solver()
	return answer, nil
}

// decode looks for a run behind the solver's model, and failing that behind a least solution.
// A run for a least solution is a shortest one, since every run is a solution.
func (e *Engine) decode(ctx context.Context, query engine.Query, lowered *lowering.Lowering) (engine.Witness, error) {
	solver := e.general.solver
	switch {
	case query.Witnesses > 1:
		return nil, errListing
	case e.net.Assignments: // the order would decide where the run ends
		return nil, lowering.ErrNoRun
	case !query.Shortest:
		if witness, err := lowered.Decode(ctx, e.net, solver); !errors.Is(err, lowering.ErrNoRun) {
			return witness, err
		}
	}
	var steps linear.Sum
	for f := range lowered.Firings {
		steps = append(steps, linear.Monomial{Coefficient: 1, Var: f.Count})
	}
	switch outcome, err := solver.Minimise(ctx, steps, lowered.Goal); {
	case outcome == cnf.Satisfiable && !query.Shortest:
		// Only a shortest witness needs the solution to be least beyond a bound too.
	case err != nil:
		return nil, err
	case outcome != cnf.Satisfiable:
		return nil, errors.New("the solver contradicts itself")
	}
	return lowered.Decode(ctx, e.net, solver)
}

var errListing = errors.New("the state equation cannot list witnesses")
