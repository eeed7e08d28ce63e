package check

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers"
)

// workshop is what all work of one call shares, whatever its nets. Its methods are called from jobs of its scheduler.
type workshop struct {
	options Options
	threads int
	engines []EngineInfo
	solving *solving
	started time.Time

	scheduler *pace.Scheduler
	meter     *memory.Meter
	drafts    *memory.Meter   // for deriving nets and formulas
	guard     *memory.Guard   // or nil; with one, the estimates need leave no room for each other
	grace     context.Context // outlasts the call a little
	close     func()
}

// prompt is the terms of the jobs that pose questions and confirm answers, which should never have to wait.
func prompt() pace.Terms { return pace.Terms{Share: 1000} }

// deriving is the terms of a job that derives nets, which gets about as much time as the engines on one net.
func deriving() pace.Terms { return pace.Terms{Share: 30} }

// WithWorkshop lends the engines to the checker of a richer model, for as long as that runs.
func WithWorkshop(ctx context.Context, options Options, work func(context.Context, engine.Workshop) error) error {
	ctx, w, err := openWorkshop(ctx, options)
	if err != nil {
		return err
	}
	defer w.close()
	return guarded(func() error { return work(ctx, w) })
}

// openWorkshop makes the caller a job, with the context that it returns.
func openWorkshop(ctx context.Context, options Options) (context.Context, *workshop, error) {
	solving, err := newSolving(options)
	if err != nil {
		return nil, nil, err
	}
	engines, err := chooseEngines(options, solving)
	if err != nil {
		return nil, nil, err
	}
	w := &workshop{
		options: options, engines: engines, solving: solving, started: time.Now(),
		threads: options.threadCount(), meter: memory.NewMeter(options.Memory),
	}
	if w.guard = memory.GuardOf(ctx); w.guard == nil && (len(engines) > 1 || engines[0].solver == decided) {
		// The rest is for prefixes, and for what the estimates of solvers miss.
		w.meter = memory.NewMeter((options.Memory + 1) / 2)
	}
	if w.drafts = w.meter; w.guard != nil {
		// What is derived must leave room for the engines.
		w.drafts = memory.NewMeter((options.Memory + 1) / 2)
	}
	var endGrace func()
	w.grace, endGrace = outlasting(ctx)
	call, end := context.WithCancel(options.monitored(ctx))
	w.scheduler = pace.NewScheduler(call, w.threads)
	ctx, leave := w.scheduler.Join(call, prompt())
	w.close = func() {
		endGrace()
		end()
		leave()
		w.scheduler.Close()
	}
	return ctx, w, nil
}

// Reach implements [engine.Workshop].
func (w *workshop) Reach(ctx context.Context, net *petri.Net, p *predicate.Predicate, limit pace.Work) (engine.Finding, error) {
	ctx, end := context.WithCancel(ctx)
	defer end()
	s, t, due := w.session(ctx, net), &task{predicate: p}, w.scheduler.Clock()+limit
	if err := s.plan(ctx, []*task{t}); err != nil {
		return engine.Finding{}, err
	}
	group := s.portfolio.NewGroup()
	defer group.Close()
	group.Ask(engine.Query{Predicate: p, Witnesses: 1})
	goal := group.Next(ctx, func() bool { return limit > 0 && w.scheduler.Clock() > due })
	if goal == nil {
		return engine.Finding{}, &UndecidedError{pace.ErrSpent}
	} else if goal.Err != nil {
		return engine.Finding{}, classify(goal.Err)
	}
	result, err := s.accept(ctx, t, goal)
	finding := engine.Finding{Engine: result.Engine, Solver: result.Solver}
	if err == nil && result.Reachable {
		finding.Run = result.Witnesses[0].Runs[0]
	}
	return finding, err
}

// Race implements [engine.Workshop]. An [*InternalError] ends it at once.
func (w *workshop) Race(ctx context.Context, entrants ...func(context.Context) error) (winner int, err error) {
	contest, end := context.WithCancel(ctx)
	defer end()
	failures := make([]error, len(entrants))
	var first, ended atomic.Int64
	for i, entrant := range entrants {
		w.scheduler.Go(contest, deriving(), func(ctx context.Context) {
			defer ended.Add(1)
			ctx, release := memory.Claim(ctx, w.drafts.Used)
			defer release()
			if failures[i] = guarded(func() error { return entrant(ctx) }); failures[i] == nil || isInternal(failures[i]) {
				first.CompareAndSwap(0, int64(i+1))
				end()
			}
		})
	}
	_ = pace.Await(context.WithoutCancel(ctx), func() bool { return ended.Load() == int64(len(entrants)) })
	if winner = int(first.Load()) - 1; winner >= 0 {
		return winner, failures[winner]
	}
	return winner, errors.Join(failures...)
}

// Resources implements [engine.Workshop].
func (w *workshop) Resources(name string) engine.Resources {
	return w.resources(name, portfolio.Site{Memory: w.drafts.Part(), Lemmas: &engine.Lemmas{}})
}

func (w *workshop) resources(name string, site portfolio.Site) engine.Resources {
	return engine.Resources{
		Memory: site.Memory, Lemmas: site.Lemmas, Bound: w.options.Bound,
		Solver: func(f *logic.Formula) *solvers.Session {
			options := w.solving.optionsFor(name, w.unmetered(site.Private))
			options.Meter = site.Memory
			return solvers.Open(f, options, w.solving.backendsFor(true)...)
		},
	}
}

// unmetered returns the limit for a prefix or a solver, which keep to one of their own. Few of them ever come near it.
func (w *workshop) unmetered(private bool) int64 {
	parts := int64(2)
	switch {
	case w.guard != nil:
		parts = 1
	case len(w.engines) > 1 && private:
		parts = 16
	case len(w.engines) > 1:
		parts = 4
	}
	return (w.options.Memory + parts - 1) / parts
}
