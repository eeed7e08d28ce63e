package pace

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/stats"
)

const (
	// defaultPatience is how long a job may keep its turn without reporting work. After that the others go on
	// beside it, and the run is no longer repeatable.
	defaultPatience = time.Second

	// tick is how often the scheduler looks at the real clock.
	tick = 10 * time.Millisecond

	// lag is how far the clock may fall behind the time with several threads. So a job that reports no work
	// cannot keep a thread idle for long, and a short call still takes the same course on a busy machine.
	lag = 25 * time.Millisecond

	// Turns lengthen with the work so far, since each change of job costs the contents of the caches.
	shortestTurn = 200 * Microsecond
	longestTurn  = 10 * Millisecond
	turnsSoFar   = 256
)

// Scheduler shares threads between jobs in proportion to their shares (stride scheduling; Waldspurger and Weihl, 1995).
type Scheduler struct {
	threads  int
	patience time.Duration
	clock    atomic.Int64 // see Clock
	alive    sync.WaitGroup
	started  time.Time
	guard    *memory.Guard

	mu      sync.Mutex
	jobs    []*job // in the order of their creation, which breaks ties
	running int    // the jobs that have a thread
	overdue int    // those that have run past the patience, and lost it
	floor   Work   // the pass of the last job to get a turn
	watch   *time.Timer
}

// NewScheduler returns a scheduler for a call with a context. It must be closed.
func NewScheduler(ctx context.Context, threads int) *Scheduler {
	s := &Scheduler{threads: threads, patience: defaultPatience, started: time.Now(), guard: memory.GuardOf(ctx)}
	if deadline, limited := ctx.Deadline(); limited {
		s.patience = min(s.patience, max(time.Until(deadline)/8, tick))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watch = time.AfterFunc(tick, s.look)
	return s
}

// Clock returns the work of all jobs so far. With several threads it also keeps up with the time.
func (s *Scheduler) Clock() Work { return Work(s.clock.Load()) }

// Go starts a job. If the context ends first, the job gets its turn at once.
func (s *Scheduler) Go(ctx context.Context, terms Terms, run func(context.Context)) {
	s.alive.Add(1)
	ctx, j := s.enrol(ctx, terms)
	go func() {
		defer s.alive.Done()
		j.awaitTurn()
		defer j.finish()
		run(ctx)
	}()
}

// Join makes the caller a job, until it calls leave.
func (s *Scheduler) Join(ctx context.Context, terms Terms) (_ context.Context, leave func()) {
	outside := stats.Enter(ctx, stats.Idle) // the job has a stopwatch of its own
	ctx, j := s.enrol(ctx, terms)
	j.awaitTurn()
	return ctx, func() {
		j.finish()
		outside.Leave()
	}
}

func (s *Scheduler) enrol(ctx context.Context, terms Terms) (context.Context, *job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	j := &job{scheduler: s, terms: terms, notBefore: s.Clock() + terms.Delay, ctx: ctx, turn: make(chan struct{}, 1)}
	j.job = j
	ctx, j.stopwatch = stats.Fork(ctx)
	s.jobs = append(s.jobs, j)
	s.dispatch()
	return context.WithValue(ctx, accountKey{}, &j.account), j
}

// Close waits for the jobs to end.
func (s *Scheduler) Close() {
	s.mu.Lock()
	s.dispatch()
	s.mu.Unlock()
	s.alive.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watch.Stop()
	s.watch = nil
}

// look takes the threads of the jobs that have kept them too long, and notices contexts that have ended.
func (s *Scheduler) look() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, j := range s.jobs {
		if j.state == running && time.Since(j.since) > s.patience {
			j.state, s.running, s.overdue = overdue, s.running-1, s.overdue+1
		}
	}
	if s.threads == 1 && s.overdue > 0 {
		s.clock.Add(int64(tick))
	}
	if s.dispatch(); s.watch != nil {
		s.watch.Reset(tick)
	}
}

func (s *Scheduler) dispatch() {
	if s.threads > 1 {
		s.clock.Store(max(s.clock.Load(), int64(time.Since(s.started)-lag)))
	}
	for s.running < s.threads {
		j := s.next()
		if j == nil {
			return
		}
		// Waiting earns no credit.
		if j.pass = max(j.pass, s.floor); j.ctx.Err() == nil {
			s.floor = j.pass
		}
		j.granted = min(max(s.Clock()/turnsSoFar, shortestTurn), longestTurn)
		j.state, j.left, j.since, j.notBefore = running, j.granted, time.Now(), 0
		s.running++
		j.turn <- struct{}{}
	}
}

// next returns the job whose turn it is, or nil.
func (s *Scheduler) next() *job {
	var due, early *job
	for _, j := range s.jobs {
		switch {
		case j.state != waiting:
		case j.ctx.Err() != nil:
			return j
		case j.until != nil && !j.until():
		case j.notBefore > s.Clock():
			if early == nil || j.notBefore < early.notBefore {
				early = j
			}
		case due == nil || max(j.pass, s.floor) < max(due.pass, s.floor):
			due = j
		}
	}
	if due == nil && s.running+s.overdue == 0 {
		return early
	}
	return due
}
