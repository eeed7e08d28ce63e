// Package equation is the engine that asks an arithmetic solver about the state equation.
// It takes any net, bounded or not, and leaves a question open where a solution is no run.
package equation

import (
	"context"
	"errors"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/vass"
	"github.com/reachsat/reachsat/solvers"
)

// Levels supplies the initial levels of the signals, which no equation can tell.
type Levels func(context.Context) (petri.Code, error)

// Engine puts all its questions to one solver.
type Engine struct {
	net     *petri.Net
	levels  Levels
	lowerer *vass.Lowerer
	solver  *solvers.Session
}

// New returns an engine.
func New(net *petri.Net, levels Levels, resources engine.Resources) *Engine {
	lowerer := vass.NewLowerer(net)
	return &Engine{net: net, levels: levels, lowerer: lowerer, solver: resources.Solver(lowerer.Formula())}
}

// InitialCode implements [engine.Engine].
func (e *Engine) InitialCode(ctx context.Context) (petri.Code, error) { return e.levels(ctx) }

// Close implements [engine.Engine].
func (e *Engine) Close() error { return e.solver.Close() }

// Solve implements [engine.Engine].
func (e *Engine) Solve(ctx context.Context, query engine.Query) (_ *engine.Answer, err error) {
	answer := &engine.Answer{}
	if query.Predicate.ReadsSignals() {
		if answer.Initial, err = e.levels(ctx); err != nil {
			return nil, err
		}
	}
	lowered, err := e.lowerer.Lower(query.Predicate, answer.Initial)
	if err != nil {
		return nil, err
	}
	outcome, err := e.solver.Solve(ctx, lowered.Goal)
	if outcome == cnf.Satisfiable {
		var witness engine.Witness
		witness, err = e.witness(ctx, query, lowered)
		answer.Witnesses = append(answer.Witnesses, witness)
	}
	if err != nil {
		return nil, err
	}
	answer.Solver = e.solver.Solver()
	return answer, nil
}

// witness looks for a run behind the solver's model, and failing that behind a least solution.
// A run for a least solution is a shortest one, since every run is a solution.
func (e *Engine) witness(ctx context.Context, query engine.Query, lowered *lowering.Lowering) (engine.Witness, error) {
	if query.Witnesses > 1 {
		return nil, errors.New("the state equation cannot list witnesses")
	}
	if e.net.OpenStart || e.net.Assignments {
		return nil, lowering.ErrNoRun
	}
	if !query.Shortest {
		if witness, err := lowered.Decode(ctx, e.net, e.solver); !errors.Is(err, lowering.ErrNoRun) {
			return witness, err
		}
	}
	var steps linear.Sum
	for f := range lowered.Firings {
		steps = append(steps, linear.Monomial{Coefficient: 1, Var: f.Count})
	}
	switch outcome, err := e.solver.Minimise(ctx, steps, lowered.Goal); {
	case outcome == cnf.Satisfiable && !query.Shortest:
		// Only a shortest witness needs the solution to be least beyond a bound too.
	case err != nil:
		return nil, err
	case outcome != cnf.Satisfiable:
		return nil, errors.New("the solver contradicts itself")
	}
	return lowered.Decode(ctx, e.net, e.solver)
}
