package solvers

import (
	"context"
	"errors"
	"math/big"
	"sync"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
)

// Options say how a [Session] encodes.
type Options struct {
	Choices encodings.Choices
	Bound   int64 // see [cnf.Options]
	Memory  int64 // in bytes, for the formula and all solvers, roughly; 0 sets no limit

	// Meter, if not nil, is charged with what the solvers hold, so that many sessions keep to one limit together.
	Meter *Meter

	// Observe, if not nil, is shown each call of a solver as a whole problem, which it must not keep.
	// The solvers of one session call it concurrently. Its error fails the call.
	Observe func(Query) error
}

// Meter counts bytes against a limit.
type Meter = memory.Meter

// NewMeter returns a meter for [Options.Meter]. A limit of 0 is none.
func NewMeter(limit int64) *Meter { return memory.NewMeter(limit) }

// ErrMemory says that a solver has reached its limit of memory.
var ErrMemory = memory.ErrLimit

// Query is one call of a solver.
type Query struct {
	Backend   Backend
	Problem   *cnf.Problem // with the assumptions as unit clauses
	Objective linear.Sum   // to be minimised, or nil
}

// Session asks questions about a growing formula of any back ends: each gets the formula in a form that it
// takes, and every model is checked against the formula. Several back ends race. It is not safe for concurrent use.
type Session struct {
	runners []*runner
	winner  *runner
}

// Open starts a session with one or more back ends. Their solvers start when they are first needed.
func Open(f *logic.Formula, options Options, backends ...Backend) *Session {
	s := &Session{}
	for _, backend := range backends {
		share := options
		share.Memory = (options.Memory + int64(len(backends)) - 1) / int64(len(backends))
		s.runners = append(s.runners, newRunner(f, backend, share))
	}
	s.winner = s.runners[0]
	return s
}

// Solve decides the formula together with some goals, which last for this call. The outcome is Unknown exactly
// if there is an error: the context's cause, or what went wrong with each solver.
func (s *Session) Solve(ctx context.Context, goals ...logic.Term) (cnf.Outcome, error) {
	return s.Approach(ctx, Aim{}, goals...)
}

// Approach is like Solve, with an aim for the back ends that can follow one. A relaxed model is not checked.
func (s *Session) Approach(ctx context.Context, aim Aim, goals ...logic.Term) (cnf.Outcome, error) {
	if len(s.runners) == 1 {
		return s.winner.solve(ctx, goals, request{aim: aim})
	}
	return s.race(ctx, goals, request{aim: aim})
}

func (s *Session) race(ctx context.Context, goals []logic.Term, wanted request) (cnf.Outcome, error) {
	defer stats.Enter(ctx, stats.Idle).Leave()
	outcomes, failures := make([]cnf.Outcome, len(s.runners)), make([]error, len(s.runners))
	pace.Blind(ctx, func(ctx context.Context) {
		contest, cancel := context.WithCancel(ctx)
		defer cancel()
		var running sync.WaitGroup
		for i, r := range s.runners {
			running.Go(func() {
				ctx, stopwatch := stats.Fork(contest)
				stopwatch.Resume()
				defer stopwatch.Pause()
				if outcomes[i], failures[i] = r.solve(ctx, goals, wanted); failures[i] == nil {
					cancel()
				}
			})
		}
		running.Wait()
	})
	// A model was checked and a refutation was not, so a model counts first.
	for _, decisive := range []cnf.Outcome{cnf.Satisfiable, cnf.Unsatisfiable} {
		for i, outcome := range outcomes {
			if outcome == decisive {
				s.winner = s.runners[i]
				return outcome, nil
			}
		}
	}
	if ctx.Err() != nil {
		return cnf.Unknown, context.Cause(ctx)
	}
	return cnf.Unknown, errors.Join(failures...)
}

// Solver returns the name of the back end that gave the last answer.
func (s *Session) Solver() string { return s.winner.backend.Name }

// Value returns the value of a term after a Satisfiable outcome.
func (s *Session) Value(t logic.Term) bool { return s.winner.model.Holds(t) }

// Number returns the value of a numeric variable after a Satisfiable outcome. It must not be changed.
func (s *Session) Number(v linear.Var) *big.Rat { return s.winner.number(v) }

// Core returns some of the goals that suffice for an Unsatisfiable outcome.
func (s *Session) Core() []logic.Term { return s.winner.core() }

// Close ends the solvers.
func (s *Session) Close() error {
	var failures []error
	for _, r := range s.runners {
		if r.meter.Release(); r.solver != nil {
			failures = append(failures, r.solver.Close())
		}
	}
	return errors.Join(failures...)
}
