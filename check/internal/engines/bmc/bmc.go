// Package bmc is the engine for bounded model checking: it asks a solver for runs of growing depth.
// It finds witnesses, however many firings their loops stand for, and never shows that there is none.
// It reaches solvers only through their sessions, and opens no file.
package bmc

import (
	"context"
	"errors"
	"fmt"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/vass/unroll"
	"github.com/reachsat/reachsat/internal/memory"
)

// Engine keeps its unrollings from one question to the next.
type Engine struct {
	net       *petri.Net
	resources engine.Resources
	meter     *memory.Meter
	plan      *unroll.Plan
	searches  [unroll.CountedLayers + 1]*Search // by style
}

// New returns an engine.
func New(net *petri.Net, resources engine.Resources) *Engine {
	return &Engine{net: net, resources: resources, meter: resources.Memory.Part()}
}

// Close implements [engine.Engine].
func (e *Engine) Close() (err error) {
	for _, s := range e.searches {
		err = errors.Join(err, s.Close())
	}
	e.meter.Release()
	return err
}

// Solve implements [engine.Engine].
func (e *Engine) Solve(ctx context.Context, query engine.Query) (_ *engine.Answer, err error) {
	if _, err := query.Condition(); err != nil {
		return nil, err
	}
	if e.plan == nil {
		if e.plan, err = unroll.NewPlan(ctx, e.net, e.meter); err != nil {
			return nil, err
		}
	}
	if query.Shortest {
		return e.shortest(ctx, query.Predicate)
	}
	return e.layered(ctx, query.Predicate)
}

func (e *Engine) search(style unroll.Style) *Search {
	if e.searches[style] == nil {
		e.searches[style] = NewSearch(e.net, e.plan, style, e.resources)
	}
	return e.searches[style]
}

func (e *Engine) layered(ctx context.Context, target *predicate.Predicate) (answer *engine.Answer, err error) {
	s, limit := e.search(unroll.Layers), MaxDepth(e.resources)
	var patience Patience
	for depth := 0; ; depth = Deeper(depth, limit) {
		lowered, err := s.path.Lower(ctx, target, depth)
		if err != nil {
			return nil, err
		}
		attempt := func(ctx context.Context) (err error) {
			answer, err = s.witness(ctx, lowered)
			return err
		}
		if depth < limit {
			err = patience.Try(ctx, attempt)
		} else if err = attempt(ctx); err == nil && answer == nil {
			err = fmt.Errorf("there is no witness within the bound of %d layers", limit)
		}
		if answer != nil || err != nil {
			return answer, err
		}
	}
}
