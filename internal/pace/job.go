package pace

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/reachsat/reachsat/internal/stats"
)

// Terms say how a job competes.
type Terms struct {
	Share int  // at least 1
	Delay Work // it waits until the others have done so much, unless none of them can go on
	Fade  Work // if not 0, it keeps a third of its share once it has done so much

	// Crowd, if not nil, is a changing number by which the share is divided.
	Crowd *atomic.Int64
}

type jobState uint8

const (
	waiting jobState = iota
	running
	overdue
)

type job struct {
	account
	scheduler *Scheduler
	terms     Terms
	stopwatch *stats.Stopwatch // runs during its turns
	notBefore Work
	done      Work
	pass      Work // the work that it has done, over its share

	state   jobState
	ctx     context.Context // under which it waits
	until   func() bool     // nil if it waits only for its turn
	turn    chan struct{}
	granted Work
	since   time.Time
}

// Await gives up the turn of the calling job until a condition holds, or returns the context's cause.
// The scheduler tests the condition between turns, so it must be quick, safe for concurrent use, and take no lock
// that is held around a call of this package.
func Await(ctx context.Context, condition func() bool) error {
	a := accountOf(ctx)
	for a.job == nil {
		a = a.outer
	}
	for !condition() {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		a.job.yield(ctx, condition)
	}
	return nil
}

func (j *job) yield(ctx context.Context, until func() bool) {
	j.stopwatch.Pause()
	s := j.scheduler
	s.mu.Lock()
	j.release()
	j.ctx, j.until = ctx, until
	s.dispatch()
	s.mu.Unlock()
	j.awaitTurn()
}

func (j *job) awaitTurn() {
	<-j.turn
	j.stopwatch.Resume()
}

func (j *job) finish() {
	j.stopwatch.Pause()
	s := j.scheduler
	s.mu.Lock()
	defer s.mu.Unlock()
	j.release()
	s.jobs = slices.DeleteFunc(s.jobs, func(other *job) bool { return other == j })
	s.dispatch()
}

// release ends a turn, and charges for it.
func (j *job) release() {
	s, work := j.scheduler, j.granted-j.left
	if j.state != overdue {
		s.clock.Add(int64(work))
	}
	if s.threads > 1 || j.state == overdue {
		work = Work(time.Since(j.since))
	}
	if j.state == overdue {
		s.overdue--
	} else {
		s.running--
	}
	if j.done += work; j.terms.Fade > 0 && j.done > j.terms.Fade {
		work *= 3
	}
	if j.terms.Crowd != nil {
		work *= Work(max(j.terms.Crowd.Load(), 1))
	}
	j.state, j.pass = waiting, j.pass+work/Work(j.terms.Share)
}
