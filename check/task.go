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
	partial   Result // with the longest list of witnesses that was cut short; Unknown if there is none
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

// settle gives a task a turn. The error is errShareUsed if it should have another.
func (s *session) settle(ctx context.Context, t *task) (Result, error) {
	start := time.Now()
	query := engine.Query{Witnesses: max(s.options.Witnesses, 1), Shortest: s.options.Shortest}
	var result Result
	err := s.complete(ctx, t)
	if err == nil {
		result, err = s.decide(ctx, t, query)
	} else if errors.Is(err, errInconsistent) {
		result, err = s.decideIfInconsistency(ctx, t, query)
	}
	if err == nil && result.Verdict == Holds {
		err = s.requireForProof(ctx, t.property)
	}
	t.elapsed += time.Since(start)
	if len(result.Witnesses) > len(t.partial.Witnesses) {
		t.partial = result
	}
	if undecided, ok := errors.AsType[*UndecidedError](err); ok && !errors.Is(err, errShareUsed) {
		result, err = t.partial, nil
		result.Reason = undecided.Error()
	}
	result.Property, result.Elapsed = t.property, t.elapsed
	if t.expansion != nil {
		result.Notes = t.expansion.Notes
	}
	return result, err
}

func (s *session) ask(ctx context.Context, query engine.Query) (*engine.Answer, string, error) {
	return race(ctx, &s.portfolio, func(ctx context.Context, e engine.Engine) (*engine.Answer, error) {
		return e.Solve(ctx, query)
	})
}

// decide is the one place where reachability becomes a verdict. If the list of witnesses is cut short,
// it returns both a result and an [*UndecidedError].
func (s *session) decide(ctx context.Context, t *task, query engine.Query) (Result, error) {
	query.Predicate = t.expansion.Predicate
	query.Inconsistency = t.property.IsStandard() && t.property.standard.Name == consistency
	answer, winner, err := s.ask(ctx, query)
	if err != nil {
		return Result{}, err
	}
	if t.property.IsStandard() {
		s.proven[t.property.standard.Name] = len(answer.Witnesses) == 0
	}
	result := Result{Engine: winner, Solver: answer.Solver}
	if len(answer.Witnesses) == 0 {
		result.Verdict = Holds
	}
	for _, traces := range answer.Witnesses {
		witness, err := s.confirm(s.grace, t.expansion, traces, answer.Initial)
		if err != nil {
			return result, err
		}
		result.Verdict, result.Witnesses = Violated, append(result.Witnesses, witness)
	}
	if answer.CutShort != nil {
		return result, &UndecidedError{answer.CutShort}
	}
	return result, nil
}
