// Package pace lets computations take turns by the work that they report, not by the clock, so that
// with one thread they interleave in the same way on every run.
// It touches only the clock, and knows no job in particular.
package pace

import (
	"context"
	"errors"
	"time"
)

// Work is an estimate of computing time, from counts of steps. Its unit is about a nanosecond.
type Work int64

// Amounts of work.
const (
	Microsecond Work = 1000
	Millisecond      = 1000 * Microsecond
	Second           = 1000 * Millisecond
)

// account is where the work under a context is recorded: in a budget, or at the root in a job.
type account struct {
	outer *account
	left  Work

	exhaust context.CancelCauseFunc // of a budget
	job     *job
}

type accountKey struct{}

func accountOf(ctx context.Context) *account {
	a, _ := ctx.Value(accountKey{}).(*account)
	return a
}

// Spend records work, waits if it is another job's turn, and returns the context's cause if that has ended.
// It takes some 20 ns, so call it for every microsecond to every millisecond of work, from one goroutine.
func Spend(ctx context.Context, work Work) error {
	for a := accountOf(ctx); a != nil; a = a.outer {
		switch a.left -= work; {
		case a.job != nil:
			// After a pause, the jobs that the guard has ended are the first to need a turn.
			if a.job.scheduler.guard.Pause() || a.left < 0 {
				a.job.yield(ctx, nil)
			}
		case a.left < 0:
			a.exhaust(ErrSpent)
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return nil
}

// ErrSpent is the cause of a context of [Within] that has used its budget.
var ErrSpent = errors.New("the budget of work was used")

// Within returns a context that ends once so much work has been spent under it.
func Within(ctx context.Context, budget Work) (context.Context, context.CancelFunc) {
	inner, cancel := context.WithCancelCause(ctx)
	return context.WithValue(inner, accountKey{}, &account{outer: accountOf(ctx), left: budget, exhaust: cancel}), func() { cancel(nil) }
}

// Measure returns a context that counts the work spent under it, and a function that reads the count.
func Measure(ctx context.Context) (context.Context, func() Work) {
	const plenty = 1 << 62
	a := &account{outer: accountOf(ctx), left: plenty, exhaust: func(error) {}}
	return context.WithValue(ctx, accountKey{}, a), func() Work { return plenty - a.left }
}

// Watch returns a context that calls a function after each millisecond of work spent under it, and ends with
// its error. It is not for [Blind].
func Watch(ctx context.Context, look func() error) (context.Context, context.CancelFunc) {
	inner, cancel := context.WithCancelCause(ctx)
	a := &account{outer: accountOf(ctx), left: Millisecond}
	a.exhaust = func(error) {
		a.left = Millisecond
		if err := look(); err != nil {
			cancel(err)
		}
	}
	return context.WithValue(inner, accountKey{}, a), func() { cancel(nil) }
}

// Blind runs something that does not report its work, or that has several goroutines. Up to the scheduler's
// patience it counts as nothing, which keeps runs repeatable. Beyond that, its time counts as its work.
func Blind(ctx context.Context, run func(context.Context)) {
	patience, start := defaultPatience, time.Now()
	for a := accountOf(ctx); a != nil; a = a.outer {
		if a.job != nil {
			patience = a.job.scheduler.patience
		}
	}
	for a := accountOf(ctx); a != nil; a = a.outer {
		if a.exhaust != nil {
			defer time.AfterFunc(max(time.Duration(a.left), patience), func() { a.exhaust(ErrSpent) }).Stop()
		}
	}
	run(context.WithValue(ctx, accountKey{}, nil))
	if elapsed := time.Since(start); elapsed > patience {
		for a := accountOf(ctx); a != nil; a = a.outer {
			a.left -= Work(elapsed)
		}
	}
}
