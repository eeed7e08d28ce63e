// Package explicit is the engine that visits every reachable state, breadth first. It takes any net,
// and its witnesses are always shortest.
package explicit

import (
	"context"
	"errors"
	"math"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/memory"
)

// Engine keeps the states that it has found for the next question.
type Engine struct {
	net    *petri.Net
	meter  *memory.Meter
	spaces map[bool]*space // by whether trailing dummies are tracked
}

// New returns an engine for a net.
func New(net *petri.Net, resources engine.Resources) *Engine {
	return &Engine{net: net, meter: resources.Memory, spaces: map[bool]*space{}}
}

func (e *Engine) space(trailingDummies bool) *space {
	if e.spaces[trailingDummies] == nil {
		e.spaces[trailingDummies] = newSpace(e.net, e.meter, trailingDummies)
	}
	return e.spaces[trailingDummies]
}

// InitialCode implements [engine.Engine].
func (e *Engine) InitialCode(ctx context.Context) (petri.Code, error) {
	return e.space(false).initialCode(ctx, math.MaxInt32)
}

// Close implements [engine.Engine].
func (e *Engine) Close() error { return nil }

// displayStates is how far the search goes for initial levels that are only to be shown with a witness.
const displayStates = 1 << 14

// Solve implements [engine.Engine].
func (e *Engine) Solve(ctx context.Context, query engine.Query) (*engine.Answer, error) {
	p := query.Predicate
	if p.Root == logic.False {
		return &engine.Answer{}, nil
	}
	if e.net.OpenStart {
		return nil, engine.ErrOpenStart
	}
	if p.Mentions(predicate.Atom.OnPrefix) {
		return nil, errors.New("a predicate on events or conditions needs the prefix engine")
	}
	answer := &engine.Answer{}
	if p.ReadsSignals() {
		var err error
		if answer.Initial, err = e.InitialCode(ctx); err != nil {
			return nil, err
		}
	}
	join := newJoin(query, e.space(p.Settled), answer.Initial)
	defer join.release()
	err := join.run(ctx)
	if answer.Witnesses = join.witnesses(); len(answer.Witnesses) > 0 {
		answer.Initial, _ = e.space(false).initialCode(ctx, max(displayStates, e.space(false).expanded))
	}
	if err != nil {
		return answer.Interrupted(err)
	}
	return answer, nil
}
