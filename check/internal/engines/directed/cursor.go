package directed

import (
	"context"

	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// cursor is the markings that a search has found, and the one that it is at.
// The state, the monitor and the relaxation follow only when they are needed.
type cursor struct {
	set   *markings.Set
	at    markings.ID
	moved []petri.Place // since they did

	state      *game.State
	monitor    *game.Monitor
	relaxation *relaxation
}

func newCursor(r *relaxation, condition *predicate.Condition, meter *memory.Meter) *cursor {
	r.work += pace.Work(3000 + 40*len(r.marking) + 15*len(r.guards) + 60*len(condition.Nodes))
	return &cursor{
		set: markings.New(r.marking, meter), state: r.game.Start(nil),
		monitor: game.NewMonitor([]*predicate.Condition{condition}, r.marking), relaxation: r,
	}
}

func (c *cursor) visit(id markings.ID) {
	if c.at, c.moved = id, append(c.moved, c.set.Visit(id)...); len(c.moved) > 4*len(c.relaxation.marking) {
		c.catchUp()
	}
}

func (c *cursor) catchUp() {
	m := c.set.Marking()
	for _, p := range c.moved {
		c.state.Set(p, m[p])
	}
	c.monitor.Update(m, c.moved)
	c.relaxation.update(m, c.moved)
	c.moved = c.moved[:0]
}

// found reports whether the condition holds in the current marking, and the monitor has seen that.
func (c *cursor) found() bool { return len(c.moved) == 0 && c.monitor.Holds(0) }

// spend reports the work that was done, and some more.
func (c *cursor) spend(ctx context.Context, more pace.Work) error {
	if c.set.Meter().Exceeded() {
		return memory.ErrLimit
	}
	c.relaxation.work += more + c.set.Work() + pace.Work(c.state.Work()+c.monitor.Work())
	return c.relaxation.spend(ctx)
}
