package explicit

import (
	"cmp"
	"context"
	"errors"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// climb narrows the range of a sum. It measures the sum by its distance from a value that is out of reach.
type climb struct {
	known   engine.Range
	summit  petri.Tokens
	goal    *predicate.Condition
	scanned markings.ID // in the space of all states
	nearest markings.ID
	least   int64 // the distance of nearest
}

var errTooHigh = errors.New("the sum grows further than a search can follow")

// Maximise implements [engine.Maximiser]. Two searches take turns: that of all states, which serves every sum, and a
// hunt. The stubborn sets for "the sum is at least k" are the same for all k, so the hunt too finds the greatest value.
func (e *Engine) Maximise(ctx context.Context, sum petri.Sum, known engine.Range) error {
	if e.net.OpenStart {
		return engine.ErrOpenStart
	}
	reached, ceiling := known.Limits()
	if reached >= ceiling {
		return nil
	}
	c := &climb{known: known, summit: min(reached+game.Far/2, petri.MaxTokens), least: game.Far}
	c.goal = &predicate.Condition{Nodes: []predicate.Node{{Inequality: petri.Inequality{Sum: sum, Bound: c.summit}}}}
	var h *hunt
	for states := firstStates; ; states += states / 2 {
		if e.tooLarge == nil {
			s := e.space(false)
			over, err := c.scan(ctx, s, states)
			if closed, tooHigh := c.report(s.explorer, c.nearest, c.least, over); closed || tooHigh != nil {
				return tooHigh
			}
			if err != nil && !errors.Is(e.dropIfFull(err), memory.ErrLimit) {
				return err
			}
		}
		if h == nil {
			h = e.newHunt(c.goal, false)
			defer h.Release()
		}
		over, err := h.run(ctx, states/2)
		if closed, tooHigh := c.report(h.explorer, h.nearest, h.distance, over); closed || tooHigh != nil || err != nil {
			return cmp.Or(tooHigh, err)
		}
		if err := h.hopeless(climbedUnbounded); err != nil {
			return err
		}
	}
}

// climbedUnbounded is how many states of an unbounded net are worth searching for a bound.
const climbedUnbounded = 1 << 17

// scan measures the states that the space has, and so many more. It reports whether that was all.
func (c *climb) scan(ctx context.Context, s *space, more int) (over bool, err error) {
	if s.hopeless(sweptUnbounded) != nil {
		return false, nil
	}
	changed, gauge := markings.NewChanges(len(s.net.Places)), game.NewGauge(c.goal, s.tokens())
	s.watcher = &changed
	defer func() { s.watcher = nil }()
	if s.exhausted() {
		more = int(s.Len())
	}
	for ; c.scanned < s.Len() && more > 0 && err == nil; more-- {
		s.visit(c.scanned)
		if gauge.Update(s.tokens(), changed.Take()); gauge.Distance() < c.least {
			c.nearest, c.least = c.scanned, gauge.Distance()
		}
		if s.work += pace.Work(gauge.Work()); c.scanned == s.expanded {
			err = s.step(ctx)
		} else {
			// A state that is known costs a fraction of a new one.
			more += int(min(c.scanned%8, 1))
			err = s.poll(ctx)
		}
		c.scanned++
	}
	return err == nil && c.scanned == s.Len(), err
}

// report passes on the best state of a search, and says whether the range is closed.
func (c *climb) report(x *explorer, nearest markings.ID, distance int64, over bool) (closed bool, err error) {
	value := c.summit - petri.Tokens(distance)
	if reached, _ := c.known.Limits(); value > reached {
		c.known.Reach(x.TraceTo(nearest).Script())
	}
	if over && distance > 0 {
		c.known.Cap(value)
	}
	reached, ceiling := c.known.Limits()
	if reached < ceiling && (over || distance == 0) {
		return false, errTooHigh
	}
	return reached >= ceiling, nil
}
