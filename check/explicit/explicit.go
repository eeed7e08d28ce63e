// Package explicit is the engine that visits every reachable state, breadth first. It takes any net,
// and its witnesses are always shortest.
package explicit

import (
	"context"
	"errors"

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
	code   petri.Code
}

// New returns an engine that may take about so many bytes; 0 sets no limit.
func New(net *petri.Net, limit int64) *Engine {
	return &Engine{net: net, meter: memory.NewMeter(limit), spaces: map[bool]*space{}}
}

func (e *Engine) space(trailingDummies bool) *space {
	if e.spaces[trailingDummies] == nil {
		e.spaces[trailingDummies] = newSpace(e.net, e.meter, trailingDummies)
	}
	return e.spaces[trailingDummies]
}

// InitialCode implements [engine.Engine].
func (e *Engine) InitialCode(ctx context.Context) (code petri.Code, err error) {
	if e.code == nil {
		e.code, err = e.space(false).initialCode(ctx)
	}
	return e.code, err
}

// Solve implements [engine.Engine].
func (e *Engine) Solve(ctx context.Context, query engine.Query) (*engine.Answer, error) {
	p := query.Predicate
	if p.Root == logic.False {
		return &engine.Answer{}, nil
	}
	if p.Mentions(predicate.Atom.OnPrefix) {
		return nil, errors.New("a predicate on events or conditions needs the prefix engine")
	}
	if p.ReadsSignals() {
		if _, err := e.InitialCode(ctx); err != nil {
			return nil, err
		}
	}
	space := e.space(p.Settled)
	join := newJoin(query, space, e.code)
	defer join.release()
	err := join.run(ctx)
	answer := &engine.Answer{Witnesses: join.witnesses(), Initial: e.code}
	if answer.Initial == nil {
		answer.Initial = space.code.Code(space.exhausted())
	}
	if err != nil {
		return answer.Interrupted(err)
	}
	return answer, nil
}
