package check

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/pace"
)

// session is what the questions about one net share.
type session struct {
	*workshop
	net       *petri.Net
	portfolio *portfolio.Portfolio
	prefix    *unfolding // of the net as it is
	unfolding pace.Terms // of that, or of the shared arena's
	premises  map[string]*premise
	levels    atomic.Pointer[petri.Code] // the initial code, once the STG is known to be consistent
}

// session returns one whose jobs end with the context.
func (w *workshop) session(ctx context.Context, net *petri.Net) *session {
	s := &session{workshop: w, net: net, premises: map[string]*premise{safeness: {}, consistency: {}}}
	s.unfolding = s.unfoldingTerms(nil)
	s.portfolio = portfolio.New(ctx, w.scheduler, net, s.configuration())
	s.prefix = s.newUnfolding(net, false, func(run func(context.Context)) { w.scheduler.Go(ctx, s.unfolding, run) })
	return s
}

// openSession is like [openWorkshop], for a call about one net.
func openSession(ctx context.Context, net *petri.Net, options Options) (context.Context, *session, error) {
	if err := validateNet(net); err != nil {
		return nil, nil, err
	} else if options.Prefix != nil && options.Prefix.Net() != net {
		return nil, nil, errors.New("the prefix is that of another net")
	}
	ctx, w, err := openWorkshop(ctx, options)
	if err != nil {
		return nil, nil, err
	}
	return ctx, w.session(ctx, net), nil
}

// levelsFor returns the initial code if a predicate reads signals, and otherwise nil.
func (s *session) levelsFor(ctx context.Context, p *predicate.Predicate) (petri.Code, error) {
	if !p.ReadsSignals() {
		return nil, nil
	}
	return s.initialCode(ctx)
}

// noteConsistency keeps the levels that came with the proof of consistency, if any.
func (s *session) noteConsistency(levels petri.Code) {
	if levels == nil {
		levels = s.knownLevels()
	}
	if levels != nil {
		s.levels.Store(&levels)
	}
}

// knownLevels returns the initial code if that takes no more exploring, and otherwise nil.
func (s *session) knownLevels() petri.Code {
	if levels := s.levels.Load(); levels != nil {
		return *levels
	} else if inference := petri.NewCodeInference(s.net); inference.Decided() {
		return inference.Code(true)
	}
	return nil
}

func (s *session) initialCode(ctx context.Context) (petri.Code, error) {
	if levels := s.knownLevels(); levels != nil || !s.net.STG {
		return levels, nil
	}
	group := s.portfolio.NewGroup()
	group.AskLevels()
	goal := group.Next(ctx, nil)
	if goal.Err != nil {
		return nil, classify(goal.Err)
	}
	return goal.Answer.Initial, nil
}

// model is the net as Reach texts see it.
func (s *session) model(ctx context.Context) reach.Model {
	return reach.Model{
		Net: s.net, Dummies: s.options.Dummies, Memory: (s.options.Memory + 3) / 4, // its graph grows by doubling, and the engines copy it
		Prefix: func() (*unfold.Prefix, error) { return s.awaitPrefix(ctx) },
		Live:   func() ([]bool, error) { return s.liveTransitions(ctx) },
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
	p, err := s.prefix.Await(ctx)
	return p, classify(err)
}

func validateNet(net *petri.Net) error {
	if net == nil {
		return errors.New("the net is nil; check.Model takes models of every kind")
	} else if !net.Built() {
		return errors.New("the net was not made by a petri.Builder, or has been changed since")
	}
	return nil
}
