// Package explicit is the engine that visits reachable states one by one. It takes any net with one initial marking.
// One breadth-first search of all states serves every query; a larger net gets a search with stubborn sets for each.
// It calls no solver, and opens no file.
package explicit

import (
	"context"
	"errors"
	"math"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/check/internal/stubborn"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/memory"
)

// Engine keeps the states that it has found breadth first for the next question.
type Engine struct {
	net      *petri.Net
	meter    *memory.Meter
	compiled *game.Game
	index    *stubborn.Index

	spaces   map[bool]*space                      // by whether trailing dummies are tracked
	swept    map[*predicate.Predicate]markings.ID // the states before this one do not satisfy it
	tooLarge error                                // why it is no use to search all states again
}

// New returns an engine for a net.
func New(net *petri.Net, resources engine.Resources) *Engine {
	return &Engine{net: net, meter: resources.Memory, spaces: map[bool]*space{}, swept: map[*predicate.Predicate]markings.ID{}}
}

func (e *Engine) game() *game.Game {
	if e.compiled == nil {
		e.compiled = game.New(e.net)
	}
	return e.compiled
}

func (e *Engine) space(trailingDummies bool) *space {
	if e.spaces[trailingDummies] == nil {
		e.spaces[trailingDummies] = newSpace(e.game(), e.meter, trailingDummies)
	}
	return e.spaces[trailingDummies]
}

// InitialCode implements [engine.Leveller].
func (e *Engine) InitialCode(ctx context.Context) (petri.Code, error) {
	return e.space(false).initialCode(ctx, math.MaxInt32)
}

// Close implements [engine.Engine].
func (e *Engine) Close() error {
	for _, s := range e.spaces {
		s.Release()
	}
	clear(e.spaces)
	return nil
}

// Numbers of states.
const (
	// firstStates are searched breadth first before a hunt begins, so that a small net gets a shortest witness.
	// The witnesses of an STG are read by designers, and it has many properties that share the search.
	firstStates, firstSTGStates = 1 << 11, 1 << 16

	// displayStates is how far the search goes for initial levels that are only to be shown with a witness.
	displayStates = 1 << 14
)

// Solve implements [engine.Engine].
func (e *Engine) Solve(ctx context.Context, query engine.Query) (answer *engine.Answer, err error) {
	switch p := query.Predicate; {
	case p.Root == logic.False:
		return &engine.Answer{}, nil
	case e.net.OpenStart:
		return nil, engine.ErrOpenStart
	case p.Mentions(predicate.Atom.OnPrefix):
		return nil, errors.New("a predicate on events or conditions needs the prefix engine")
	case p.Plain() && query.Witnesses <= 1:
		answer, err = e.findOne(ctx, query)
	default:
		answer, err = e.findTuples(ctx, query)
	}
	if err == nil && e.net.STG && len(answer.Witnesses) > 0 {
		if answer.Initial = query.Initial; answer.Initial == nil {
			answer.Initial, _ = e.space(false).initialCode(ctx, max(displayStates, e.space(false).expanded))
		}
	}
	return answer, err
}

// lone is the board of one query.
type lone struct{ answer *engine.Answer }

func (l *lone) Open(int) bool                       { return l.answer == nil }
func (l *lone) Settle(_ int, answer *engine.Answer) { l.answer = answer }

func (e *Engine) findOne(ctx context.Context, query engine.Query) (*engine.Answer, error) {
	first, board := markings.ID(firstStates), &lone{}
	if e.net.STG {
		first = firstSTGStates
	}
	// Whatever else ends the first search, a hunt may still get through.
	if err := e.sweep(ctx, []engine.Query{query}, board, first); board.answer != nil {
		return board.answer, nil
	} else if err != nil && ctx.Err() != nil {
		return nil, err
	}
	var condition *predicate.Condition
	if !query.Deadlock {
		var err error
		if condition, err = query.Condition(); err != nil {
			return nil, err
		}
	}
	h := e.newHunt(condition, query.Shortest)
	defer h.Release()
	if _, err := h.run(ctx, math.MaxInt); err != nil {
		return nil, err
	}
	if h.distance > 0 {
		return &engine.Answer{}, nil
	}
	return engine.Reached(h.TraceTo(h.nearest).Script()), nil
}

func (e *Engine) findTuples(ctx context.Context, query engine.Query) (*engine.Answer, error) {
	answer := &engine.Answer{Initial: query.Initial}
	if answer.Initial == nil && query.Predicate.ReadsSignals() {
		var err error
		if answer.Initial, err = e.InitialCode(ctx); err != nil {
			return nil, err
		}
	}
	join := newJoin(query, e.space(query.Predicate.Settled), answer.Initial)
	defer join.release()
	err := join.run(ctx)
	if answer.Witnesses = join.witnesses(); err != nil {
		return answer.Interrupted(err)
	}
	return answer, nil
}
