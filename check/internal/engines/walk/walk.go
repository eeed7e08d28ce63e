// Package walk finds witnesses by random walks, blind and guided. It stores no states, and never says unreachable.
// It calls no solver, and opens no file.
package walk

import (
	"context"
	"errors"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// ErrStuck says that there is nowhere to walk.
var ErrStuck = errors.New("no transition can fire")

// Engine walks on one net.
type Engine struct {
	net    *petri.Net
	memory *memory.Meter

	walker  *walker // made on first use
	tactics tactics
	goals   map[*predicate.Predicate]*goal
}

// New returns an engine for a net.
func New(net *petri.Net, resources engine.Resources) *Engine {
	return &Engine{net: net, memory: resources.Memory, goals: map[*predicate.Predicate]*goal{}}
}

// Close implements [engine.Engine].
func (e *Engine) Close() error { return nil }

// Solve implements [engine.Engine]. It goes on until it has a witness or is stopped.
func (e *Engine) Solve(ctx context.Context, query engine.Query) (*engine.Answer, error) {
	if _, err := e.goal(query); err != nil {
		return nil, err
	}
	var board single
	if err := e.Sweep(ctx, []engine.Query{query}, &board); board.answer == nil {
		return nil, err
	}
	return board.answer, nil
}

// single is the board of one query.
type single struct{ answer *engine.Answer }

func (s *single) Open(int) bool                       { return s.answer == nil }
func (s *single) Settle(_ int, answer *engine.Answer) { s.answer = answer }

// Sweep implements [engine.Sweeper]. Every step of every walk is tested against all the open queries.
func (e *Engine) Sweep(ctx context.Context, queries []engine.Query, board engine.Board) error {
	if e.net.OpenStart {
		return engine.ErrOpenStart
	}
	h := &hunt{board: board}
	for i, query := range queries {
		if !board.Open(i) {
			continue
		}
		g, err := e.goal(query)
		if err != nil {
			continue
		}
		h.open = append(h.open, quarry{g, i})
		if err := pace.Spend(ctx, 200*pace.Work(len(g.condition.Nodes))); err != nil {
			return err
		}
	}
	w := e.begin(ctx, nil, h)
	for w.restart() {
		e.tactics.next(w)
	}
	return w.err
}

func (e *Engine) goal(query engine.Query) (*goal, error) {
	switch {
	case query.Shortest:
		return nil, engine.ErrNotShortest
	case query.Witnesses > 1:
		return nil, engine.ErrListing
	case e.goals[query.Predicate] != nil:
		return e.goals[query.Predicate], nil
	}
	condition, err := query.Condition()
	if err != nil {
		return nil, err
	}
	g := &goal{condition: condition, deadlock: query.Deadlock}
	e.goals[query.Predicate] = g
	return g, nil
}

// begin puts the walker on a hunt from a marking, or from the initial one for nil.
func (e *Engine) begin(ctx context.Context, start petri.Marking, h *hunt) *walker {
	if e.walker == nil {
		e.walker = newWalker(e.net, e.memory)
		e.tactics = newTactics(e.walker.unit)
	}
	e.walker.begin(ctx, start, h)
	return e.walker
}
