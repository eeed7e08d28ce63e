// Package equation is the engine that asks an arithmetic solver about the state equation, and refines it until
// it has no solution or one that is a run. It takes any net, bounded or not, and may leave a question open.
// It reaches solvers only through their sessions, and opens no file.
package equation

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/engines/walk"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
)

// Levels supplies the initial levels of the signals, which no equation can tell.
type Levels func(context.Context) (petri.Code, error)

// Engine puts all its plain questions to one solver, and all others to another.
type Engine struct {
	net       *petri.Net
	levels    Levels
	resources engine.Resources
	walker    *walk.Engine
	random    *rand.Rand

	relaxation *relaxation // nil until it is needed
	general    *general    // likewise
	hunts      map[logic.Term]*hunt
}

// New returns an engine.
func New(net *petri.Net, levels Levels, resources engine.Resources) *Engine {
	return &Engine{
		net: net, levels: levels, resources: resources, walker: walk.New(net, resources),
		random: rand.New(rand.NewPCG(1, 2)), hunts: map[logic.Term]*hunt{},
	}
}

// InitialCode implements [engine.Leveller].
func (e *Engine) InitialCode(ctx context.Context) (petri.Code, error) { return e.levels(ctx) }

// Close implements [engine.Engine].
func (e *Engine) Close() error {
	err := e.walker.Close()
	if e.relaxation != nil {
		err = errors.Join(err, e.relaxation.close())
	}
	if e.general != nil {
		err = errors.Join(err, e.general.solver.Close())
	}
	return err
}

// Solve implements [engine.Engine].
func (e *Engine) Solve(ctx context.Context, query engine.Query) (*engine.Answer, error) {
	if !query.Predicate.Plain() {
		return e.solveGeneral(ctx, query)
	}
	r := e.relax(ctx)
	script, err := e.decide(ctx, query)
	if err != nil {
		return nil, err
	}
	answer := &engine.Answer{Solver: r.solver.Solver()}
	if script != nil {
		answer.Witnesses = []engine.Witness{{*script}}
	} else if query.Certify {
		answer.Proof = r.proof(ctx, r.holds(query.Predicate))
	}
	return answer, nil
}

func (e *Engine) relax(ctx context.Context) *relaxation {
	if e.relaxation == nil {
		e.relaxation = newRelaxation(ctx, e.net, e.resources)
	}
	return e.relaxation
}
