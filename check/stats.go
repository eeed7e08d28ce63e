package check

import (
	"context"

	"github.com/reachsat/reachsat/internal/stats"
)

// Monitor gathers the figures of the calls that have it in their [Options]. The zero value is ready. Its one method,
// Stats, may be called at any time and from any goroutine, so polling it gives live progress.
type Monitor = stats.Monitor

// Stats are the figures of a call so far: time by phase and by engine, sizes, and counts of work.
type Stats = stats.Stats

// Phase is a kind of work, and an index of Stats.Phases.
type Phase = stats.Phase

// The phases.
const (
	PhaseRead   = stats.Read   // parsing files, which the command counts and this package never does
	PhaseReduce = stats.Reduce // making a smaller net, or a net of a richer model
	PhaseUnfold = stats.Unfold // building a prefix
	PhaseEncode = stats.Encode // making formulas and clauses, and loading or writing them
	PhaseSolve  = stats.Solve  // inside a solver
	PhaseDecode = stats.Decode // turning a model into a trace, and replaying that
	PhaseSearch = stats.Search // the engines' own work
)

func (o Options) monitored(ctx context.Context) context.Context {
	return stats.With(ctx, o.Monitor, o.threadCount())
}

// withStats adds the figures so far to a result, if they are gathered.
func (o Options) withStats(r Result) Result {
	if o.Monitor != nil {
		r.Stats = new(o.Monitor.Stats())
	}
	return r
}
