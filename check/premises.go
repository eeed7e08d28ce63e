package check

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

var (
	errInconsistent = errors.New("the STG is inconsistent, so its signals have no well-defined values")
	errUnsafe       = errors.New("the net is not safe, and markings are compared only by which places have tokens")
)

func (s *session) requireConsistency(ctx context.Context) error {
	return s.require(ctx, consistency, errInconsistent)
}

// requireForProof returns an [*UndecidedError] if the property may be violated though its text is unreachable.
func (s *session) requireForProof(ctx context.Context, p Property) error {
	if !p.IsStandard() || !p.standard.provenIfSafe {
		return nil
	}
	return s.require(ctx, safeness, errUnsafe)
}

// requireMutexes keeps mutex-protocol from holding because it has nothing to speak of.
func requireMutexes(net *petri.Net) error {
	if len(net.Mutexes) == 0 {
		return &UndecidedError{errors.New("no place is marked as a mutex")}
	}
	for _, m := range net.Mutexes {
		if _, err := net.Clients(m.Place); err != nil {
			return &UndecidedError{err}
		}
	}
	return nil
}

// premise is a standard property that others depend on, and that is settled only once.
type premise struct {
	claimed, settled atomic.Bool

	result Result
	err    error
}

// settlePremise waits if another job is at it.
func (s *session) settlePremise(ctx context.Context, name string) (*premise, error) {
	p := s.premises[name]
	if p.claimed.CompareAndSwap(false, true) {
		defer p.settled.Store(true)
		var t *task
		if t, p.err = s.standardTask(ctx, name); p.err == nil {
			p.result, p.err = s.decide(ctx, t, engine.Query{Witnesses: 1})
		}
		return p, p.err
	}
	_ = pace.Await(context.WithoutCancel(ctx), p.settled.Load)
	return p, p.err
}

// require returns an [*UndecidedError] unless a standard property holds.
func (s *session) require(ctx context.Context, name string, otherwise error) error {
	p, err := s.settlePremise(ctx, name)
	switch {
	case isUndecided(err):
		return &UndecidedError{fmt.Errorf("%s must be settled first: %w", name, err)}
	case err == nil && p.result.Verdict != Holds:
		return &UndecidedError{otherwise}
	}
	return err
}

func (s *session) standardTask(ctx context.Context, name string) (*task, error) {
	properties, err := Named(name)
	if err != nil {
		return nil, err
	}
	t := &task{property: properties[0]}
	return t, s.complete(ctx, t)
}

// decideIfInconsistency is for a text that reads the signals of an inconsistent STG. If it is true only
// where an inconsistent edge is enabled, it is itself a check of consistency, and its witnesses count.
func (s *session) decideIfInconsistency(ctx context.Context, t *task, query engine.Query) (Result, error) {
	open := &UndecidedError{errInconsistent}
	if t.property.IsStandard() || t.predicate == nil || t.predicate.States > 1 {
		return Result{}, open
	}
	standard, err := s.standardTask(ctx, consistency)
	if err != nil {
		return Result{}, err
	}
	b := predicate.NewBuilder(s.net)
	elsewhere := b.Graph.And(b.Import(t.predicate), b.Import(standard.predicate).Not())
	goal, err := s.ask(ctx, engine.Query{Predicate: b.Predicate(elsewhere, 1), Witnesses: 1})
	if err != nil && ctx.Err() != nil {
		return Result{}, err
	} else if err != nil || len(goal.Answer.Witnesses) > 0 {
		return Result{}, open
	}
	result, err := s.decide(ctx, t, query)
	if err == nil && result.Verdict == Holds {
		return Result{}, open
	}
	return result, err
}
