package check

import (
	"cmp"
	"context"
	"errors"
	"runtime"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/unfold"
)

// session is what the properties of one call share.
type session struct {
	net       *petri.Net
	options   Options
	solving   *solving
	unfolding unfold.Options
	prefix    *sharedPrefix
	portfolio portfolio
	grace     context.Context // outlasts the call a little
	endGrace  context.CancelFunc
	proven    map[string]bool // by standard property: whether it holds, once that is known
}

func openSession(ctx context.Context, net *petri.Net, options Options) (*session, error) {
	solving, err := newSolving(options)
	if err != nil {
		return nil, err
	}
	engines, err := chooseEngines(options, solving)
	if err != nil {
		return nil, err
	}
	if options.Prefix != nil && options.Prefix.Net() != net {
		return nil, errors.New("the prefix is that of another net")
	}
	s := &session{net: net, options: options, solving: solving, proven: map[string]bool{}}
	s.portfolio.threads = cmp.Or(max(options.Threads, 0), runtime.GOMAXPROCS(0))
	// The other engines have a thread each.
	s.unfolding = unfold.Options{Threads: max(s.portfolio.threads-len(engines)+1, 1), Memory: options.Memory, ShortestUnsafe: options.Shortest}
	s.prefix = newSharedPrefix(ctx, func(ctx context.Context) (*unfold.Prefix, error) {
		if options.Prefix != nil {
			return options.Prefix, nil
		}
		return unfold.Build(ctx, net, s.unfolding)
	})
	s.grace, s.endGrace = withGrace(ctx)
	shares := int64(0)
	for _, e := range engines {
		shares += e.memoryShare
	}
	for _, e := range engines {
		memory := max(options.Memory/shares*e.memoryShare, min(options.Memory, 1))
		s.portfolio.members = append(s.portfolio.members, member{e, e.open(s, memory)})
	}
	return s, nil
}

// close ends all that the session started. A solver that fails to end changes no verdict.
func (s *session) close() {
	s.endGrace()
	s.prefix.close()
	for _, m := range s.portfolio.members {
		m.Close()
	}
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
	code, _, err := race(ctx, &s.portfolio, func(ctx context.Context, e engine.Engine) (petri.Code, error) {
		if leveller, ok := e.(engine.Leveller); ok {
			return leveller.InitialCode(ctx)
		}
		return nil, errors.New("it cannot find the initial levels of signals")
	})
	return code, err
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
	if _, internal := errors.AsType[*InternalError](err); err != nil && !internal {
		return nil, &UndecidedError{err}
	}
	return p, err
}
