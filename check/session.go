package check

import (
	"cmp"
	"context"
	"errors"
	"runtime"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/registry"
)

// session is what the properties of one call share.
type session struct {
	net       *petri.Net
	options   Options
	backend   solvers.Backend
	prefix    *sharedPrefix
	portfolio portfolio
	proven    map[string]bool // by standard property: whether it holds, once that is known
}

func openSession(ctx context.Context, net *petri.Net, options Options) (*session, error) {
	engines, err := chooseEngines(options)
	if err != nil {
		return nil, err
	}
	if options.Prefix != nil && options.Prefix.Net() != net {
		return nil, errors.New("the prefix is that of another net")
	}
	s := &session{net: net, options: options, proven: map[string]bool{}}
	if s.backend, err = registry.Find(options.Solver); err != nil {
		return nil, err
	}
	threads := cmp.Or(max(options.Threads, 0), runtime.GOMAXPROCS(0))
	memory := max(options.Memory/int64(len(engines)), min(options.Memory, 4))
	s.prefix = newSharedPrefix(ctx, func(ctx context.Context) (*unfold.Prefix, error) {
		if options.Prefix != nil {
			return options.Prefix, nil
		}
		// The other engines have a thread each, and the solver has the other half of the memory.
		return unfold.Build(ctx, net, unfold.Options{
			Threads: max(threads-len(engines)+1, 1), Memory: memory / 2, ShortestUnsafe: options.Shortest,
		})
	})
	s.portfolio.parallel = threads > 1
	for _, e := range engines {
		s.portfolio.members = append(s.portfolio.members, member{e, e.open(s, memory)})
	}
	return s, nil
}

func (s *session) close() { s.prefix.close() }

func (s *session) initialCode(ctx context.Context) (petri.Code, error) {
	if inference := petri.NewCodeInference(s.net); inference.Decided() {
		return inference.Code(true), nil
	}
	code, _, err := race(ctx, &s.portfolio, func(ctx context.Context, e engine.Engine) (petri.Code, error) {
		return e.InitialCode(ctx)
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
