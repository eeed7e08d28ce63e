// Package pdr is property-directed reachability (Bradley, 2011) for nets. As in Kloos, Majumdar, Niksic and Piskac
// (2013), predecessors are whole cubes that are computed without a solver; here they may bound any sums either way.
// It gets its solver from its resources, and opens no file.
package pdr

import (
	"context"
	"errors"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/regress"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/stats"
)

// Engine keeps its invariants for all queries, and its frames for as long as it is asked the same.
type Engine struct {
	net       *petri.Net
	resources engine.Resources
	patience  int // after how many dead ends, beyond a few for each node, a solver takes over the target
	frames    *frames
	sampler   *regress.Sampler // once the target has proved tangled
	target    *predicate.Predicate
}

// New returns an engine for a net.
func New(net *petri.Net, resources engine.Resources) *Engine {
	return &Engine{net: net, resources: resources, patience: 1000}
}

// Solve implements [engine.Engine].
func (e *Engine) Solve(ctx context.Context, query engine.Query) (*engine.Answer, error) {
	condition, err := query.Condition()
	if err != nil {
		return nil, err
	}
	if query.Shortest {
		return nil, engine.ErrNotShortest
	}
	if e.frames == nil {
		e.frames = &frames{Learner: regress.NewLearner(e.net, e.resources, false), meter: e.resources.Memory}
	}
	f := e.frames
	if e.target != query.Predicate {
		e.target = query.Predicate
		f.clear()
		if err := e.closeSampler(); err != nil {
			return nil, err
		}
	}
	for closed := false; !closed; {
		stats.NoteDepth(ctx, int(f.top))
		f.Import()
		err := e.blockAll(ctx, condition)
		if start, reached := errors.AsType[*obligation](err); reached {
			return f.Witness(ctx, query.Predicate, start.cube, start.steps())
		}
		if err == nil {
			closed, err = f.push(ctx)
		}
		if err != nil {
			return nil, err
		}
	}
	return f.Unreachable(query, nil), nil
}

// blockAll removes the target from the top frame.
func (e *Engine) blockAll(ctx context.Context, condition *predicate.Condition) error {
	f := e.frames
	block := func(c regress.Cube) error { return f.block(ctx, c) }
	if e.sampler == nil {
		if err := f.Targets(ctx, condition, f.top, e.patience+4*len(condition.Nodes), block); !errors.Is(err, regress.ErrTangled) {
			return err
		}
		e.sampler = f.NewSampler(condition)
	}
	return e.sampler.Targets(ctx, f.top, block)
}

func (e *Engine) closeSampler() error {
	sampler := e.sampler
	if e.sampler = nil; sampler == nil {
		return nil
	}
	return sampler.Close()
}

// Close implements [engine.Engine].
func (e *Engine) Close() error {
	if e.frames == nil {
		return nil
	}
	return errors.Join(e.frames.Close(), e.closeSampler())
}
