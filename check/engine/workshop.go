package engine

import (
	"context"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// Workshop serves the checker of a richer model, which derives nets and formulas from it.
// Its methods take the context that the checker was given, or one that comes from that.
type Workshop interface {
	// Reach has the engines decide a plain predicate. With a limit other than 0, it gives up with [pace.ErrSpent]
	// once the whole call has done so much more work; a budget of [pace.Within] does not count the engines' work.
	Reach(ctx context.Context, net *petri.Net, p *predicate.Predicate, limit pace.Work) (Finding, error)

	// Race runs the entrants side by side until one returns nil, stops the others and waits for them.
	// It returns the position of the winner, or else all errors. With several threads they run concurrently.
	Race(ctx context.Context, entrants ...func(context.Context) error) (winner int, err error)

	// Resources returns those for a part of the checker, whose solver calls are dumped under a name.
	Resources(name string) Resources
}

// Finding is a settled question about a derived net.
type Finding struct {
	Run            *trace.Run // replayed, and ending where the predicate holds; nil if that is unreachable
	Engine, Solver string
}
