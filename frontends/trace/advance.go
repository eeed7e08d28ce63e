package trace

import (
	"context"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Advance fires more steps where a run ends, so that a caller can look at the states on the way.
// It changes the run's Marking and Code, and nothing else. Its errors are those of [Play].
func (r *Run) Advance(ctx context.Context, steps Steps) error {
	p := &player{Run: *r, ctx: ctx, net: r.Net, trailing: map[petri.Transition]bool{}}
	_, err := p.play(steps)
	return err
}
