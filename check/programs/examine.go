package programs

import (
	"context"
	"errors"
	"slices"

	"github.com/reachsat/reachsat/check/lasso"
	"github.com/reachsat/reachsat/frontends/program/threads"
	"github.com/reachsat/reachsat/frontends/trace"
)

// finding is what one model says. It has a schedule only if it cuts calls.
type finding struct {
	Answer
	violated, incomplete bool
}

// search is a question about a model, once it is settled.
type search struct {
	settled, violated bool
	stem, loop        trace.Steps
	engine, solver    string
}

// errClear lets a race go on after one of its searches has found that there is no violation of its kind.
var errClear = errors.New("one kind of violation is ruled out")

// examine builds a model and looks for both kinds of violation in it.
func (q *question) examine(ctx context.Context, precision threads.Precision) (finding, error) {
	meter := q.workshop.Resources("threads").Memory
	defer meter.Release()
	model, err := threads.Build(ctx, meter, q.program, q.k, q.property, precision)
	if err != nil {
		return finding{}, err
	}
	var searches []func(context.Context) (search, error)
	if model.Goal != nil {
		searches = append(searches, func(ctx context.Context) (search, error) {
			found, err := q.workshop.Reach(ctx, model.Net, model.Goal, 0)
			s := search{violated: found.Run != nil, engine: found.Engine, solver: found.Solver}
			if s.violated {
				s.stem = found.Run.Steps
			}
			return s, err
		})
	}
	if model.Loops != nil {
		searches = append(searches, func(ctx context.Context) (search, error) {
			found, err := lasso.Find(ctx, q.workshop, *model.Loops)
			s := search{violated: found.Lasso != nil, engine: found.Engine, solver: found.Solver}
			if s.violated {
				s.stem, s.loop = found.Lasso.Stem.Steps, found.Lasso.Loop
			}
			return s, err
		})
	}
	last, err := q.race(ctx, searches)
	if err != nil {
		return finding{}, err
	}
	found := finding{Answer{Engine: last.engine, Solver: last.solver}, last.violated, model.Incomplete}
	if found.violated && precision.Beyond == threads.Cut {
		found.Schedule, err = model.Schedule(last.stem, last.loop)
	}
	return found, err
}

// race returns a search that has found a violation, or else, if all are settled, the last.
func (q *question) race(ctx context.Context, searches []func(context.Context) (search, error)) (search, error) {
	if len(searches) == 0 {
		return search{engine: "threads"}, nil
	}
	results := make([]search, len(searches))
	var entrants []func(context.Context) error
	for i, run := range searches {
		entrants = append(entrants, func(ctx context.Context) (err error) {
			results[i], err = run(ctx)
			if results[i].settled = err == nil; err == nil && !results[i].violated {
				return errClear
			}
			return err
		})
	}
	winner, err := q.workshop.Race(ctx, entrants...)
	if winner >= 0 {
		return results[winner], err
	}
	if slices.ContainsFunc(results, func(s search) bool { return !s.settled }) {
		return search{}, err
	}
	return results[len(results)-1], nil
}
