package check

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/unfold"
)

// task is a property on its way to a verdict.
type task struct {
	property  Property
	expansion *reach.Expansion // nil while it waits for the net to be explored
	elapsed   time.Duration
}

var errNotYet = errors.New("the net has not been explored yet")

// prepare expands a property as far as that goes without exploring the net, to find its faults early.
func (s *session) prepare(ctx context.Context, p Property) (*task, error) {
	if p.spec == nil {
		return nil, fmt.Errorf("property %q was not made by this package", p.Name)
	}
	if p.IsStandard() && p.standard.STGOnly && !s.net.STG {
		return nil, fmt.Errorf("%s is a property of STGs, and this net has no signals", p.Name)
	}
	t, start := &task{property: p}, time.Now()
	model := s.model(ctx)
	model.Prefix = func() (*unfold.Prefix, error) { return nil, errNotYet }
	model.InitialCode = func() (petri.Code, error) { return nil, errNotYet }
	err := t.expand(ctx, model)
	t.elapsed = time.Since(start)
	if _, undecided := errors.AsType[*UndecidedError](err); undecided || errors.Is(err, errNotYet) {
		return t, nil
	}
	return t, err
}

func (t *task) expand(ctx context.Context, model reach.Model) (err error) {
	if t.property.IsStandard() && !t.property.standard.ofSignals {
		model.Dummies = reach.Default
	}
	t.expansion, err = t.property.spec.Expand(ctx, model)
	return limitsAsUndecided(ctx, err)
}

// limitsAsUndecided tells an expansion that ran out of time or memory from a text that is at fault.
func limitsAsUndecided(ctx context.Context, err error) error {
	switch {
	case err != nil && ctx.Err() != nil:
		return &UndecidedError{context.Cause(ctx)}
	case errors.Is(err, reach.ErrTooLarge):
		return &UndecidedError{reach.ErrTooLarge}
	}
	return err
}

// complete finishes the expansion, and makes sure that the predicate means something in this net.
func (s *session) complete(ctx context.Context, t *task) error {
	if t.expansion == nil {
		if err := t.expand(ctx, s.model(ctx)); err != nil {
			return err
		}
	}
	if t.property.IsStandard() && t.property.standard.ofSignals || !t.property.IsStandard() && t.expansion.Predicate.ReadsSignals() {
		return s.requireConsistency(ctx)
	}
	return nil
}

func (s *session) requireConsistency(ctx context.Context) error {
	return s.require(ctx, consistency, "the STG is inconsistent, so its signals have no well-defined values")
}

// require returns an [*UndecidedError] unless a standard property holds.
func (s *session) require(ctx context.Context, name, otherwise string) error {
	if _, known := s.proven[name]; !known {
		properties, err := Named(name)
		if err != nil {
			return err
		}
		t := &task{property: properties[0]}
		if err := s.complete(ctx, t); err != nil {
			return err
		}
		if _, err := s.decide(ctx, t, engine.Query{Witnesses: 1}); err != nil {
			return err
		}
	}
	if !s.proven[name] {
		return &UndecidedError{errors.New(otherwise)}
	}
	return nil
}

// settle gives a task a turn. The error is errShareUsed if it should have another.
func (s *session) settle(ctx context.Context, t *task) (Result, error) {
	start := time.Now()
	var result Result
	err := s.complete(ctx, t)
	if err == nil {
		result, err = s.decide(ctx, t, engine.Query{Witnesses: max(s.options.Witnesses, 1), Shortest: s.options.Shortest})
	}
	if err == nil && result.Verdict == Holds && t.property.IsStandard() && t.property.standard.provenIfSafe {
		err = s.require(ctx, safeness, "the net is not safe, and markings are compared only by which places have tokens")
	}
	t.elapsed += time.Since(start)
	if undecided, ok := errors.AsType[*UndecidedError](err); ok && !errors.Is(err, errShareUsed) {
		result, err = Result{Verdict: Unknown, Reason: undecided.Error()}, nil
	}
	result.Property, result.Elapsed = t.property, t.elapsed
	if t.expansion != nil {
		result.Notes = t.expansion.Notes
	}
	return result, err
}

// decide is the one place where reachability becomes a verdict.
func (s *session) decide(ctx context.Context, t *task, query engine.Query) (Result, error) {
	query.Predicate = t.expansion.Predicate
	query.Inconsistency = t.property.IsStandard() && t.property.standard.Name == consistency
	answer, winner, err := race(ctx, &s.portfolio, func(ctx context.Context, e engine.Engine) (*engine.Answer, error) {
		return e.Solve(ctx, query)
	})
	if err != nil {
		return Result{}, err
	}
	result := Result{Verdict: Holds, Engine: winner, Solver: answer.Solver}
	if answer.CutShort != nil {
		result.Reason = answer.CutShort.Error()
	}
	for _, traces := range answer.Witnesses {
		witness, err := s.confirm(ctx, t.expansion, traces, answer.Initial)
		if _, undecided := errors.AsType[*UndecidedError](err); undecided && result.Verdict == Violated {
			result.Reason = err.Error()
			break
		} else if err != nil {
			return Result{}, err
		}
		result.Verdict, result.Witnesses = Violated, append(result.Witnesses, witness)
	}
	if t.property.IsStandard() {
		s.proven[t.property.standard.Name] = result.Verdict == Holds
	}
	return result, nil
}
