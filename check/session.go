package check

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/pace"
)

// session is what the properties of one call share. Its methods are called from jobs of its scheduler.
type session struct {
	net     *petri.Net
	options Options
	threads int
	engines []EngineInfo
	solving *solving
	started time.Time

	scheduler *pace.Scheduler
	portfolio *portfolio.Portfolio
	prefix    *unfolding // of the net as it is
	premises  map[string]*premise
	grace     context.Context // outlasts the call a little
	close     func()
}

// prompt is the terms of the jobs that pose questions and confirm answers, which should never have to wait.
func prompt() pace.Terms { return pace.Terms{Share: 1000} }

// openSession makes the caller a job of the session, with the context that it returns.
func openSession(ctx context.Context, net *petri.Net, options Options) (context.Context, *session, error) {
	solving, err := newSolving(options)
	if err != nil {
		return nil, nil, err
	}
	engines, err := chooseEngines(options, solving)
	if err != nil {
		return nil, nil, err
	}
	if options.Prefix != nil && options.Prefix.Net() != net {
		return nil, nil, errors.New("the prefix is that of another net")
	}
	s := &session{
		net: net, options: options, engines: engines, solving: solving, started: time.Now(),
		threads:  cmp.Or(max(options.Threads, 0), runtime.GOMAXPROCS(0)),
		premises: map[string]*premise{safeness: {}, consistency: {}},
	}
	call, end := context.WithCancel(ctx)
	s.scheduler = pace.NewScheduler(call, s.threads)
	s.portfolio = portfolio.New(call, s.scheduler, net, s.configuration())
	s.prefix = s.newUnfolding(net, false, func(run func(context.Context)) { s.scheduler.Go(call, pace.Terms{Share: prefixShare}, run) })
	var endGrace func()
	s.grace, endGrace = outlasting(ctx)
	ctx, leave := s.scheduler.Join(call, prompt())
	s.close = func() {
		endGrace()
		end()
		leave()
		s.scheduler.Close()
	}
	return ctx, s, nil
}

// levelsFor returns the initial code if a predicate reads signals, and otherwise nil.
func (s *session) levelsFor(ctx context.Context, p *predicate.Predicate) (petri.Code, error) {
	if !p.ReadsSignals() {
		return nil, nil
	}
	return s.initialCode(ctx)
}

func (s *session) initialCode(ctx context.Context) (petri.Code, error) {
	if inference := petri.NewCodeInference(s.net); inference.Decided() {
		return inference.Code(true), nil
	}
	group := s.portfolio.NewGroup()
	group.AskLevels()
	goal := group.Next(ctx, nil)
	if goal.Err != nil {
		return nil, classify(goal.Err)
	}
	return goal.Answer.Initial, nil
}

// classify turns the error of an engine into an [*InternalError] or an [*UndecidedError].
func classify(err error) error {
	if fault, ok := errors.AsType[*portfolio.Fault](err); ok {
		return &InternalError{fault.Cause}
	} else if err != nil {
		return &UndecidedError{err}
	}
	return nil
}

// model is the net as Reach texts see it.
func (s *session) model(ctx context.Context) reach.Model {
	return reach.Model{
		Net: s.net, Dummies: s.options.Dummies, Memory: s.options.Memory,
		Prefix: func() (*unfold.Prefix, error) { return s.awaitPrefix(ctx) },
		InitialCode: func() (petri.Code, error) {
			if err := s.requireConsistency(ctx); err != nil {
				return nil, err
			}
			return s.initialCode(ctx)
		},
	}
}

// awaitPrefix is for the uses of the prefix outside its engine.
func (s *session) awaitPrefix(ctx context.Context) (*unfold.Prefix, error) {
	p, err := s.prefix.await(ctx)
	return p, classify(err)
}
