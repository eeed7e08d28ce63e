package check

import (
	"context"
	"errors"
	"fmt"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/reduce"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/unfold"
)

// task is a property on its way to a verdict. It has a predicate, a sum or a survey, or none of them
// while its text waits for the net to be explored.
type task struct {
	property Property

	predicate *predicate.Predicate
	sum       petri.Sum
	survey    *survey

	expansion *reach.Expansion // if the predicate comes from a Reach text
	notes     []*source.Diagnostic
}

func (t *task) is(standard string) bool {
	return t.property.IsStandard() && t.property.standard.Name == standard
}

var errNotYet = errors.New("the net has not been explored yet")

// prepare expands a property as far as that goes without exploring the net, to find its faults early.
func (s *session) prepare(ctx context.Context, p Property) (t *task, err error) {
	t = &task{property: p}
	switch {
	case p.isDerived():
		return nil, fmt.Errorf("there is no property %q of nets; it is for programs or VASS with balloons", p.Name)
	case p.situation != nil && p.situation.net != s.net:
		return nil, fmt.Errorf("property %q was built for another net", p.Name)
	case p.situation != nil:
		t.predicate = p.situation.copy()
	case p.language == contestFormula && p.formula == nil:
		return nil, fmt.Errorf("the formula of property %q is nil", p.Name)
	case p.IsStandard() && p.standard.STGOnly && !s.net.STG:
		return nil, fmt.Errorf("%s is a property of STGs, and this net has no signals", p.Name)
	case p.IsBound():
		t.sum, err = p.formula.Sum(s.net)
	case p.formula != nil:
		t.predicate, err = p.formula.Predicate(s.net)
	case p.IsStandard() && p.standard.survey != nil:
		t.survey = p.standard.survey(s.net)
	case p.NeedsEnvironment():
		err = t.matchEnvironment(s.net)
	case p.isPaired():
	case p.spec == nil && !p.IsStandard():
		return nil, fmt.Errorf("property %q was not made by this package", p.Name)
	default:
		model := s.model(ctx)
		model.Memory = (model.Memory + 3) / 4 // a large text is expanded later, when it holds up no other property
		model.Prefix = func() (*unfold.Prefix, error) { return nil, errNotYet }
		model.Live = func() ([]bool, error) { return nil, errNotYet }
		model.InitialCode = func() (petri.Code, error) { return nil, errNotYet }
		err = t.expand(ctx, model)
		if isUndecided(err) || errors.Is(err, errNotYet) {
			err = nil
		}
	}
	return t, err
}

func (t *task) expand(ctx context.Context, model reach.Model) (err error) {
	spec := t.property.spec
	if standard := t.property.standard; standard != nil {
		if spec, err = standard.parsed(); err != nil {
			return err
		} else if !standard.ofSignals {
			model.Dummies = reach.Default
		}
	}
	if t.expansion, err = spec.Expand(ctx, model); err == nil {
		t.predicate, t.notes = t.expansion.Predicate, t.expansion.Notes
	}
	return limitsAsUndecided(ctx, err)
}

// complete finishes the expansion, and makes sure that the predicate means something in this net.
func (s *session) complete(ctx context.Context, t *task) error {
	if t.is(mutexProtocol) {
		if err := requireMutexes(s.net); err != nil {
			return err
		}
	}
	if t.predicate == nil {
		if err := t.expand(ctx, s.model(ctx)); err != nil {
			return err
		}
	}
	if t.property.IsStandard() && t.property.standard.ofSignals || !t.property.IsStandard() && t.predicate.ReadsSignals() {
		return s.requireConsistency(ctx)
	}
	return nil
}

// evaluable completes a property, and returns the initial levels that evaluating it on a run needs.
func (s *session) evaluable(ctx context.Context, p Property) (*task, petri.Code, error) {
	t, err := s.prepare(ctx, p)
	if err == nil {
		err = s.complete(ctx, t)
	}
	if err != nil {
		return nil, nil, err
	}
	initial, err := s.levelsFor(ctx, t.predicate)
	return t, initial, err
}

// plan has the net reduced for all tasks together, if they all speak of tokens alone. An STG stays as it is,
// since its witnesses are shown with the levels of its signals, which take exploring the whole of it.
func (s *session) plan(ctx context.Context, tasks []*task) error {
	s.unfolding = s.unfoldingTerms(tasks)
	wishes := reduce.Wishes{Shortest: s.options.Shortest, EveryState: s.options.Witnesses > 1}
	for _, t := range tasks {
		switch {
		case s.net.STG:
			return nil
		case t.property.IsBound():
			wishes.Sums = append(wishes.Sums, t.sum)
		case t.survey != nil:
			wishes.Predicates = append(wishes.Predicates, t.survey.predicates...)
		case t.predicate == nil || !t.predicate.Plain():
			return nil
		case t.is(deadlockFreeness):
			wishes.Deadlock = true
		default:
			wishes.Predicates = append(wishes.Predicates, t.predicate)
		}
	}
	if err := classify(s.portfolio.Plan(ctx, wishes)); isInternal(err) {
		return err
	}
	return nil
}
