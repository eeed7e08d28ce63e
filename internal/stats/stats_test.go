package stats_test

import (
	"context"
	"maps"
	"testing"
	"testing/synctest"
	"time"

	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
)

type phases = [stats.Idle]time.Duration

// The clock of these tests is that of synctest, on which only sleeping takes time.
const ms = time.Millisecond

func TestNestedPhasesCountOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var m stats.Monitor
		ctx := stats.With(t.Context(), &m, 1)
		time.Sleep(100 * ms)
		outer := stats.Enter(ctx, stats.Encode)
		time.Sleep(ms)
		inner := stats.Enter(ctx, stats.Solve)
		time.Sleep(2 * ms)
		if got := m.Stats().Phases; got != (phases{stats.Encode: ms, stats.Solve: 2 * ms}) {
			t.Errorf("under way: %v", got)
		}
		inner.Leave()
		time.Sleep(4 * ms)
		outer.Leave()
		time.Sleep(100 * ms)
		if got := m.Stats().Phases; got != (phases{stats.Encode: 5 * ms, stats.Solve: 2 * ms}) {
			t.Errorf("at the end: %v", got)
		}
	})
}

func TestJobsCountOnlyTheirTurns(t *testing.T) {
	for _, threads := range []int{1, 2} {
		synctest.Test(t, func(t *testing.T) {
			var m stats.Monitor
			ctx := stats.With(t.Context(), &m, threads)
			s := pace.NewScheduler(ctx, threads)
			for engine, phase := range map[string]stats.Phase{"a": stats.Unfold, "b": stats.Solve} {
				s.Go(ctx, pace.Terms{Share: 1}, func(ctx context.Context) {
					stats.Credit(ctx, engine)
					stats.Enter(ctx, phase)
					for range 5 {
						time.Sleep(ms)
						_ = pace.Spend(ctx, pace.Millisecond)
					}
				})
			}
			s.Close()
			got := m.Stats()
			if got.Phases != (phases{stats.Unfold: 5 * ms, stats.Solve: 5 * ms}) || !maps.Equal(got.Engines, map[string]time.Duration{"a": 5 * ms, "b": 5 * ms}) {
				t.Errorf("%d threads: %v, %v", threads, got.Phases, got.Engines)
			}
		})
	}
}

func TestRacersShareTheirThread(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var m stats.Monitor
		ctx := stats.With(t.Context(), &m, 1)
		for range 3 {
			_, stopwatch := stats.Fork(ctx)
			stopwatch.Resume()
		}
		time.Sleep(3 * ms)
		if got := m.Stats().Phases; got != (phases{stats.Search: 3 * ms}) {
			t.Error(got)
		}
	})
}

func TestTheLargestCounts(t *testing.T) {
	var m stats.Monitor
	ctx := stats.With(t.Context(), &m, 1)
	for _, n := range []int{2, 5, 3} {
		stats.NoteFormula(ctx, stats.FormulaSize{Clauses: n})
		stats.NotePrefix(ctx, stats.PrefixSize{Events: n})
		stats.NotePrefix(ctx, stats.PrefixSize{Events: n, Complete: true})
		stats.NoteDepth(ctx, n)
	}
	if got := m.Stats(); got.Formula.Clauses != 5 || got.Prefix != (stats.PrefixSize{Events: 5, Complete: true}) || got.Depth != 5 {
		t.Errorf("%+v", got)
	}
}

func TestNothingIsAllocatedWithoutAMonitor(t *testing.T) {
	ctx, depth := t.Context(), 0
	if n := testing.AllocsPerRun(10, func() {
		defer stats.Enter(ctx, stats.Solve).Leave()
		depth++
		stats.NoteDepth(ctx, depth)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
