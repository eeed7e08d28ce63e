package pace_test

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/reachsat/reachsat/internal/pace"
)

// turns runs jobs for 100 ms of work in all, and returns who did each piece.
func turns(t *testing.T, terms ...pace.Terms) (log []int) {
	ctx, end := context.WithCancel(t.Context())
	s := pace.NewScheduler(ctx, 1)
	ctx, leave := s.Join(ctx, pace.Terms{Share: 1000})
	for i, terms := range terms {
		s.Go(ctx, terms, func(ctx context.Context) {
			for pace.Spend(ctx, 100*pace.Microsecond) == nil {
				log = append(log, i)
			}
		})
	}
	if err := pace.Await(ctx, func() bool { return s.Clock() > 100*pace.Millisecond }); err != nil {
		t.Fatal(err)
	}
	end()
	leave()
	s.Close()
	return log
}

func share(log []int, job int) float64 {
	return float64(len(slices.DeleteFunc(slices.Clone(log), func(i int) bool { return i != job }))) / float64(len(log))
}

func TestJobsGetTheirSharesRepeatably(t *testing.T) {
	var crowd atomic.Int64
	crowd.Store(4)
	terms := []pace.Terms{{Share: 6}, {Share: 3}, {Share: 4, Crowd: &crowd}}
	log := turns(t, terms...)
	for job, want := range []float64{0.6, 0.3, 0.1} {
		if got := share(log, job); got < want-0.02 || got > want+0.02 {
			t.Errorf("job %d has the share %v, want %v", job, got, want)
		}
	}
	if !slices.Equal(log, turns(t, terms...)) {
		t.Error("two runs differ")
	}
}

func TestShareFades(t *testing.T) {
	log := turns(t, pace.Terms{Share: 1, Fade: 25 * pace.Millisecond}, pace.Terms{Share: 1})
	if early, late := share(log[:len(log)*2/5], 0), share(log[len(log)*3/5:], 0); early < 0.47 || late < 0.22 || late > 0.28 {
		t.Errorf("its share goes from %v to %v", early, late)
	}
}

func TestDelayLastsOnlyWhileOthersWork(t *testing.T) {
	late := pace.Terms{Share: 1, Delay: 50 * pace.Millisecond}
	if log := turns(t, pace.Terms{Share: 1}, late); slices.Index(log, 1) < len(log)*45/100 || share(log, 1) < 0.2 || share(log, 1) > 0.3 {
		t.Errorf("the late job starts at %d of %d, and has the share %v", slices.Index(log, 1), len(log), share(log, 1))
	}
	if len(turns(t, pace.Terms{Share: 1, Delay: 1000 * pace.Second})) == 0 {
		t.Error("a lone job did not start")
	}
}

func TestBudgetsNest(t *testing.T) {
	ctx, spent := pace.Measure(t.Context())
	outer, cancel := pace.Within(ctx, 100)
	defer cancel()
	inner, cancel := pace.Within(outer, 50)
	defer cancel()
	got := []error{pace.Spend(inner, 40), pace.Spend(inner, 20), pace.Spend(outer, 30), pace.Spend(outer, 30)}
	if !slices.Equal(got, []error{nil, pace.ErrSpent, nil, pace.ErrSpent}) || spent() != 120 {
		t.Errorf("got %v after %d", got, spent())
	}
}

func TestBlindWorkHoldsUpNeitherJobsNorBudgets(t *testing.T) {
	s := pace.NewScheduler(t.Context(), 1)
	other := make(chan struct{})
	s.Go(t.Context(), pace.Terms{Share: 1}, func(ctx context.Context) {
		s.Go(ctx, pace.Terms{Share: 1}, func(context.Context) { close(other) })
		limited, cancel := pace.Within(ctx, pace.Millisecond)
		defer cancel()
		pace.Blind(limited, func(ctx context.Context) {
			<-other
			<-ctx.Done()
		})
		if !errors.Is(context.Cause(limited), pace.ErrSpent) {
			t.Errorf("it ended with %v", context.Cause(limited))
		}
	})
	s.Close()
}

func TestWatchEndsWithWhatItSees(t *testing.T) {
	looks, seen := 0, errors.New("seen")
	ctx, stop := pace.Watch(t.Context(), func() error {
		if looks++; looks == 3 {
			return seen
		}
		return nil
	})
	defer stop()
	var err error
	spent := pace.Work(0)
	for ; err == nil; spent += pace.Microsecond {
		err = pace.Spend(ctx, pace.Microsecond)
	}
	if !errors.Is(err, seen) || spent/pace.Millisecond != 3 {
		t.Errorf("%v after %d", err, spent)
	}
}
