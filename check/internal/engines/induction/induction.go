// Package induction is the engine for k-induction: no run of up to k steps reaches the target, and within some
// invariants no k steps from outside the target lead into it.
// It reaches solvers only through their sessions, and opens no file.
package induction

import (
	"context"
	"errors"
	"fmt"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/engines/bmc"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/vass/unroll"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/solvers"
)

// Engine keeps its unrollings and invariants from one question to the next.
type Engine struct {
	net       *petri.Net
	resources engine.Resources
	meter     *memory.Meter
	plan      *unroll.Plan
	base      *bmc.Search
	provers   []*prover
}

// prover is one form of the step case. That with Boolean places gets deeper; that with the state equation knows more.
type prover struct {
	equation  bool
	plain     bool              // it does without the analysis of pairs, and serves only to make certificates small
	induction *unroll.Induction // nil until it is needed
	solver    *solvers.Session
}

// New returns an engine.
func New(net *petri.Net, resources engine.Resources) *Engine {
	return &Engine{net: net, resources: resources, meter: resources.Memory.Part()}
}

// Close implements [engine.Engine].
func (e *Engine) Close() error {
	err := e.base.Close()
	for _, p := range e.provers {
		if p.solver != nil {
			err = errors.Join(err, p.solver.Close())
		}
	}
	e.meter.Release()
	return err
}

func (e *Engine) prepare(ctx context.Context) (err error) {
	if e.plan, err = unroll.NewPlan(ctx, e.net, e.meter); err != nil {
		return err
	}
	e.base = bmc.NewSearch(e.net, e.plan, unroll.Steps, e.resources)
	e.provers = []*prover{{equation: true, plain: true}}
	if 2*e.plan.Booleans() > len(e.net.Places) {
		e.provers = append(e.provers, &prover{})
	}
	e.provers = append(e.provers, &prover{equation: true})
	return nil
}

// Solve implements [engine.Engine]. The base case tries each depth in turn, so its witnesses are shortest.
func (e *Engine) Solve(ctx context.Context, query engine.Query) (answer *engine.Answer, err error) {
	if _, err := query.Condition(); err != nil {
		return nil, err
	}
	if e.plan == nil {
		if err := e.prepare(ctx); err != nil {
			return nil, err
		}
	}
	limit, patience := bmc.MaxDepth(e.resources), make([]bmc.Patience, len(e.provers))
	for depth, next := 0, 0; depth <= limit; depth++ {
		if answer, err = e.base.Exactly(ctx, query.Predicate, depth); answer != nil || err != nil {
			return answer, err
		}
		if depth < next {
			continue
		}
		next = bmc.Deeper(depth, limit)
		for i, p := range e.provers {
			if p.plain && !query.Certify {
				continue
			}
			attempt := func(ctx context.Context) (err error) {
				answer, err = e.prove(ctx, p, query, depth)
				return err
			}
			if depth < limit {
				err = patience[i].Try(ctx, attempt)
			} else {
				err = attempt(ctx)
			}
			if answer != nil || err != nil {
				return answer, err
			}
		}
	}
	return nil, fmt.Errorf("there is neither a witness nor a proof by induction within the bound of %d steps", limit)
}

func (e *Engine) open(ctx context.Context, p *prover) (err error) {
	plan, f := e.plan, logic.NewFormula()
	if p.plain {
		if plan, err = unroll.NewPlainPlan(ctx, e.net, e.meter); err != nil {
			return err
		}
	}
	if p.induction, err = plan.NewInduction(ctx, f, p.equation); err == nil {
		p.solver = e.resources.Solver(f)
	}
	return err
}

// prove returns nil if the step case fails in a way that no trap rules out.
func (e *Engine) prove(ctx context.Context, p *prover, query engine.Query, depth int) (_ *engine.Answer, err error) {
	if p.induction == nil {
		if err := e.open(ctx, p); err != nil {
			return nil, err
		}
	}
	goals, err := p.induction.Goals(ctx, query.Predicate, depth, !query.Certify)
	for refined := true; refined && err == nil; {
		lemmas := e.resources.Lemmas.After(0)
		p.induction.Assume(lemmas)
		var outcome cnf.Outcome
		switch outcome, err = p.solver.Solve(ctx, goals...); outcome {
		case cnf.Satisfiable:
			refined, err = p.induction.Refute(ctx, p.solver)
		case cnf.Unsatisfiable:
			answer := &engine.Answer{Solver: p.solver.Solver()}
			if query.Certify {
				answer.Proof = p.induction.Proof(lemmas, depth)
			}
			return answer, nil
		}
	}
	return nil, err
}
