package programs

import (
	"context"
	"errors"

	"github.com/reachsat/reachsat/check/internal/lasso"
	"github.com/reachsat/reachsat/frontends/program/threads"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// rung is a model of a ladder.
type rung struct {
	*threads.Model
	threads.Precision
	meter *memory.Meter
}

func (q *question) build(ctx context.Context, precision threads.Precision) (*rung, error) {
	meter := q.workshop.Resources(byThreads).Memory
	model, err := threads.Build(ctx, meter, q.program, q.k, q.property, precision)
	if err != nil {
		meter.Release()
		return nil, err
	}
	return &rung{model, precision, meter}, nil
}

// finding is what one model says.
type finding struct {
	Answer
	violated   bool
	stem, loop trace.Steps
}

func (q *question) try(ctx context.Context, precision threads.Precision) (finding, error) {
	r, err := q.build(ctx, precision)
	if err != nil {
		return finding{}, err
	}
	return q.examine(ctx, r, 0)
}

// examine looks for both kinds of violation in a model, and is the last to use it.
// A limit other than 0 bounds the work of each search.
func (q *question) examine(ctx context.Context, r *rung, limit pace.Work) (finding, error) {
	defer r.meter.Release()
	var searches []func(context.Context) (finding, error)
	if r.Goal != nil {
		searches = append(searches, func(ctx context.Context) (finding, error) {
			reached, err := q.workshop.Reach(ctx, r.Net, r.Goal, limit)
			found := finding{Answer: Answer{Engine: reached.Engine, Solver: reached.Solver}}
			if reached.Run != nil {
				found.violated, found.stem = true, reached.Run.Steps
			}
			return found, err
		})
	}
	if r.Loops != nil {
		searches = append(searches, func(ctx context.Context) (finding, error) {
			endless, err := lasso.Within(ctx, q.workshop, *r.Loops, limit)
			found := finding{Answer: Answer{Engine: endless.Engine, Solver: endless.Solver}}
			if endless.Lasso != nil {
				found.violated, found.stem, found.loop = true, endless.Lasso.Stem.Steps, endless.Lasso.Loop
			}
			return found, err
		})
	}
	found, err := q.race(ctx, searches)
	if err == nil && found.violated && r.Beyond == threads.Cut {
		found.Run, err = q.witness(ctx, r, found.stem, found.loop)
	}
	return found, err
}

// errClear lets a race go on after one of its searches has found that there is no violation of its kind.
var errClear = errors.New("one kind of violation is ruled out")

// race returns the finding of a search that sees a violation, or else, if all are settled, that of the last.
func (q *question) race(ctx context.Context, searches []func(context.Context) (finding, error)) (finding, error) {
	findings, failures := make([]finding, len(searches)), make([]error, len(searches))
	var entrants []func(context.Context) error
	for i, search := range searches {
		entrants = append(entrants, func(ctx context.Context) error {
			if findings[i], failures[i] = search(ctx); failures[i] == nil && !findings[i].violated {
				return errClear
			}
			return failures[i]
		})
	}
	if winner, err := q.workshop.Race(ctx, entrants...); winner >= 0 {
		return findings[winner], err
	}
	last := finding{Answer: Answer{Engine: byThreads}}
	for i, err := range failures {
		if err != nil {
			return finding{}, err
		}
		last = findings[i]
	}
	return last, nil
}
