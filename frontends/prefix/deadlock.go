package prefix

import (
	"context"

	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/stats"
)

// LowerDeadlock is like [Lowerer.Lower] for the predicate "no transition is enabled". It needs a complete prefix,
// where whatever a configuration enables is an event, if only a cut-off.
func (l *Lowerer) LowerDeadlock(ctx context.Context, p *predicate.Predicate, everyState bool) (*Lowered, error) {
	if p.Root.IsConstant() || !l.index.deadlockByEvents() {
		return l.Lower(ctx, p, everyState)
	}
	defer stats.Enter(ctx, stats.Encode).Leave()
	c, err := l.configurationOf(ctx, 0)
	if err != nil {
		return nil, err
	}
	goal, err := c.maximal(ctx)
	if err != nil {
		return nil, err
	}
	return l.lowered(p, goal, []*configuration{c}), nil
}

// deadlockByEvents is the faster way where cut-offs are few: unit propagation then fires all that must follow a choice.
// Where they are many, the prefix has each marking many times, and what a solver learns about places serves them all.
func (x *index) deadlockByEvents() bool {
	if x.choices.Deadlock == encodings.DeadlockByShape {
		return 4*x.prefix.Cutoffs() < x.prefix.Events()
	}
	return x.choices.Deadlock == encodings.DeadlockByEvents
}

// maximal says that each event lacks a cause or has lost an input.
func (c *configuration) maximal(ctx context.Context) (logic.Term, error) {
	blocked := make([]logic.Term, c.prefix.Events())
	for e := range petri.Event(len(blocked)) {
		if e%stepsPerPoll == 0 {
			if err := c.interruption(ctx); err != nil {
				return logic.False, err
			}
		}
		c.scratch = c.scratch[:0]
		for _, b := range c.prefix.Preset(e) {
			c.scratch = append(c.scratch, c.fired(c.prefix.Producer(b)).Not(), c.consumed[b])
		}
		blocked[e] = c.graph.Or(c.scratch...)
	}
	return c.graph.And(blocked...), nil
}
