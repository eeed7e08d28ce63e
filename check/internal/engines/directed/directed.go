// Package directed searches for a witness with the state equation as its guide (Blondin, Haase and Offtermatt, 2021):
// the least number of firings that solves it over the rationals is the distance of a marking from the target.
// It calls no solver, and opens no file.
package directed

import (
	"context"
	"errors"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/memory"
)

var (
	errAssignments = errors.New("it cannot model transfers or resets")
	errNoWay       = errors.New("the state equation shows no way to the target")
)

// Engine is the directed search on one net.
type Engine struct {
	net       *petri.Net
	meter     *memory.Meter
	game      *game.Game
	schedules map[*predicate.Predicate]*schedule // so that a query that is asked again gets other attempts
}

// New returns the engine for a net.
func New(net *petri.Net, resources engine.Resources) *Engine {
	return &Engine{net: net, meter: resources.Memory, schedules: map[*predicate.Predicate]*schedule{}}
}

// Close implements [engine.Engine].
func (e *Engine) Close() error { return nil }

// Solve implements [engine.Engine].
func (e *Engine) Solve(ctx context.Context, query engine.Query) (*engine.Answer, error) {
	condition, err := query.Condition()
	switch {
	case err != nil:
		return nil, err
	case e.net.OpenStart:
		return nil, engine.ErrOpenStart
	case e.net.Assignments:
		return nil, errAssignments
	case query.Predicate.HoldsIn(e.net.InitialMarking()):
		return engine.Reached(trace.Script{}), nil
	}
	if e.game == nil {
		e.game = game.New(e.net)
	}
	meter := e.meter.Part()
	defer meter.Release()
	x, err := newMatrix(ctx, e.game, condition, meter)
	if err != nil {
		return nil, err
	}
	if e.schedules[query.Predicate] == nil {
		e.schedules[query.Predicate] = newSchedule(condition)
	}
	if query.Shortest {
		return shortest(ctx, x, e.schedules[query.Predicate], meter)
	}
	return e.schedules[query.Predicate].run(ctx, x, meter)
}
