package lasso_test

import (
	"context"
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/check/engine"
	finder "github.com/reachsat/reachsat/check/internal/lasso"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/internal/pace"
)

// within runs a finder until a rival has done so much work.
func within(budget pace.Work, options check.Options, find finder.Finder, p lasso.Problem) (answer finder.Answer, err error) {
	failure := check.WithWorkshop(context.Background(), options, func(ctx context.Context, w engine.Workshop) error {
		ctx, stop := context.WithCancelCause(ctx)
		defer stop(nil)
		_, failure := w.Race(ctx, func(ctx context.Context) error {
			answer, err = find(ctx, w, p)
			return nil
		}, func(ctx context.Context) error {
			for budget > 0 && pace.Spend(ctx, pace.Millisecond) == nil {
				budget -= pace.Millisecond
			}
			stop(pace.ErrSpent)
			return nil
		})
		return failure
	})
	return answer, errors.Join(err, failure)
}

func TestAgainstBruteForce(t *testing.T) {
	cases, fair, open := 0, 0, map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		p := randomProblem(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(2, 8).Draw(t, "size"))
		exists, known := bruteForce(p)
		known = known || exists
		for _, name := range []string{"all", "cycles", "coverability", "reduction"} {
			answer, err := within(20*pace.Millisecond, check.Options{Threads: 1}, finder.Lines()[name], p)
			if errors.Is(err, pace.ErrSpent) {
				open[name]++
				continue
			} else if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if answer.Lasso != nil {
				if err := lasso.Check(p, *answer.Lasso); err != nil {
					t.Fatalf("%s: %v", name, err)
				}
			}
			if known && exists != (answer.Lasso != nil) {
				t.Fatalf("%s says that a fair run exists: %v", name, !exists)
			}
			exists, known = answer.Lasso != nil, true
		}
		if cases++; exists {
			fair++
		}
	})
	t.Logf("%d cases, %d with a fair run, open: %v", cases, fair, open)
	if cases >= 1000 && (open["all"]*100 > cases || fair*5 < cases || fair*5 > 4*cases) {
		t.Error("too many are open, or one verdict is too rare")
	}
}
