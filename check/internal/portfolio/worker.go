package portfolio

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// worker is the job that has one engine of an arena take its goals in rotation, with growing budgets.
type worker struct {
	Member
	portfolio *Portfolio
	arena     *arena
	terms     pace.Terms

	started   bool
	queue     []*attempt
	wanted    atomic.Bool             // the queue is not empty
	interrupt context.CancelCauseFunc // of the turn in progress
	unlimited bool                    // that turn has no budget

	// Only the job itself uses these.
	view
	engine engine.Engine
	meter  *memory.Meter
}

// attempt is a goal in the hands of one worker.
type attempt struct {
	goal *Goal
	question
	turns int
}

const (
	firstBudget  = 8 // in readings of the net
	budgetGrowth = 2 // in bits: an engine that starts afresh loses at most a third
	maxGrowth    = 24
)

func (w *worker) add(a *attempt) {
	a.goal.hopes++
	w.arena.pending.Add(1)
	w.queue = append(w.queue, a)
	if w.wanted.Store(true); w.unlimited {
		w.interrupt(pace.ErrSpent)
	}
	if !w.started {
		w.started = true
		w.portfolio.scheduler.Go(w.arena.ctx, w.terms, w.run)
	}
}

func (w *worker) spares(g *Goal) bool {
	return !w.arena.private && w.portfolio.open == 1 && w.portfolio.queued.Load() == 0 && slices.Contains(g.doubled, w.Name)
}

func (w *worker) run(ctx context.Context) {
	w.meter = w.portfolio.Memory.Part().Under(memory.GuardOf(ctx))
	defer w.close()
	for pace.Await(ctx, w.wanted.Load) == nil && ctx.Err() == nil {
		w.serve(ctx)
	}
}

// engineBytes is about what an engine holds for each node and arc of its net, besides what it meters.
const engineBytes = 100

// serve gives the engine turns until the arena ends, or the engine's memory is needed for others.
func (w *worker) serve(ctx context.Context) {
	ctx, release := memory.Claim(ctx, func() int64 { return w.meter.Used() + engineBytes*int64(w.arena.size) })
	defer release()
	defer w.close()
	budget := firstBudget * w.arena.reading()
	for pace.Await(ctx, w.wanted.Load) == nil && ctx.Err() == nil {
		turn, interrupt := context.WithCancelCause(ctx)
		if batch, limited := w.take(interrupt); len(batch) > 0 {
			stop := func() {}
			if limited {
				turn, stop = pace.Within(turn, budget<<min(budgetGrowth*batch[0].turns, maxGrowth))
			}
			err := w.try(turn, batch)
			if errors.Is(err, context.Canceled) && ctx.Err() != nil {
				err = context.Cause(ctx)
			}
			w.finish(batch, err, err != nil && errors.Is(context.Cause(turn), pace.ErrSpent))
			stop()
		}
		interrupt(nil)
	}
}

// take returns the next attempt, or all that one sweep can serve, and whether others need a turn after them.
func (w *worker) take(interrupt context.CancelCauseFunc) (batch []*attempt, limited bool) {
	w.portfolio.mu.Lock()
	defer w.portfolio.mu.Unlock()
	for len(batch) == 0 && len(w.queue) > 0 {
		a := w.queue[0]
		if w.queue = w.queue[1:]; a.goal.ended.Load() || w.spares(a.goal) {
			w.drop(a, nil)
		} else {
			batch = append(batch, a)
		}
	}
	if len(batch) > 0 && w.sweeps(batch[0]) {
		w.queue = slices.DeleteFunc(w.queue, func(a *attempt) bool {
			if w.sweeps(a) {
				batch = append(batch, a)
			}
			return w.sweeps(a)
		})
	}
	w.wanted.Store(len(w.queue) > 0)
	if len(batch) == 0 {
		return nil, false
	}
	for _, a := range batch {
		a.goal.group.busy.Add(1)
	}
	if g := batch[0].goal; len(batch) == 1 {
		g.stops = append(g.stops, func() { interrupt(nil) })
	}
	limited = slices.ContainsFunc(w.queue, func(a *attempt) bool { return !a.goal.ended.Load() })
	w.interrupt, w.unlimited = interrupt, !limited
	return batch, limited
}

func (w *worker) sweeps(a *attempt) bool { return w.Sweeps && !w.arena.private && a.goal.sweepable() }

func (w *worker) finish(batch []*attempt, err error, again bool) {
	if errors.Is(err, memory.ErrRefused) || errors.Is(err, memory.ErrLimit) && w.meter.Used() > 0 {
		w.close()
	}
	w.portfolio.mu.Lock()
	defer w.portfolio.mu.Unlock()
	w.interrupt, w.unlimited = nil, false
	_, fault := errors.AsType[*Fault](err)
	for _, a := range batch {
		if a.turns++; again && !fault && !a.goal.ended.Load() {
			w.queue = append(w.queue, a)
			w.wanted.Store(true)
		} else {
			w.drop(a, err)
		}
		a.goal.group.busy.Add(-1)
	}
}

func (w *worker) drop(a *attempt, err error) {
	if errors.Is(err, context.Canceled) && w.portfolio.call.Err() == nil {
		err = nil // only its arena was ended
	}
	w.portfolio.loseHope(a.goal, w.Name, err)
	w.arena.pending.Add(-1)
}

// close ends the engine. A solver that fails to end changes no verdict.
func (w *worker) close() {
	if w.engine != nil {
		w.engine.Close()
		w.engine = nil
	}
	w.meter.Release()
	if w.arena.ctx.Err() == nil {
		return
	}
	w.portfolio.mu.Lock()
	defer w.portfolio.mu.Unlock()
	for _, a := range w.queue {
		w.drop(a, nil)
	}
	w.queue = nil
}
