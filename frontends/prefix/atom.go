package prefix

import (
	"context"
	"fmt"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// atom lowers an atom that does not ask for a second token.
//
// Enabledness is always read off the marking, never off the events, unless the predicate itself
// names one. So the cut-offs need no variables and cannot be mistaken for ways to go on.
func (c *configuration) atom(ctx context.Context, a predicate.Atom) (logic.Term, error) {
	switch a.Kind {
	case predicate.Marked:
		return c.marked(a.Place), nil
	case predicate.Linear:
		return c.atLeast(*a.Sum, a.Tokens)
	case predicate.High:
		return c.high(ctx, a.Signal)
	case predicate.Excited:
		return c.excited(ctx, a.Transition, a.After)
	case predicate.InCut:
		return c.inCut(a.Condition), nil
	case predicate.Fired:
		return c.fired(a.Event), nil
	case predicate.EventEnabled:
		return c.eventEnabled(a.Event, c.inCut), nil
	default:
		return c.eventExcited(ctx, a.Event)
	}
}

// atLeast compares a sum of places that hold at most one token each. A negative weight counts for the place being empty.
func (c *configuration) atLeast(sum petri.Sum, bound petri.Tokens) (logic.Term, error) {
	terms, weights, total := make([]logic.Term, len(sum)), make([]int64, len(sum)), int64(0)
	for i, a := range sum {
		terms[i], weights[i] = c.marked(a.Place).NotIf(a.Weight < 0), int64(max(a.Weight, -a.Weight))
		if total += weights[i]; total > logic.MaxTotalWeight {
			return logic.False, fmt.Errorf("adding up the weights of a comparison: %w", petri.ErrOverflow)
		}
		bound -= min(a.Weight, 0)
	}
	return c.graph.Weighted(int64(bound), terms, weights), nil
}

// eventEnabled is always true of an event with no inputs, which stands for every firing of its transition.
func (c *configuration) eventEnabled(e petri.Event, input func(petri.Condition) logic.Term) logic.Term {
	var needs []logic.Term
	for _, b := range c.prefix.Preset(e) {
		needs = append(needs, input(b))
	}
	return c.graph.And(needs...)
}

// silentlyEnabled says that e is enabled now or after dummy events of the prefix.
func (c *configuration) silentlyEnabled(e petri.Event) logic.Term {
	term, ok := c.silentTerms[e]
	if !ok {
		term = c.eventEnabled(e, func(b petri.Condition) logic.Term {
			if cause := c.prefix.Producer(b); cause != petri.NoEvent && c.net.IsDummy(c.prefix.Transition(cause)) {
				return c.graph.Or(c.inCut(b), c.silentlyEnabled(cause))
			}
			return c.inCut(b)
		})
		c.silentTerms[e] = term
	}
	return term
}

func (c *configuration) eventExcited(ctx context.Context, e petri.Event) (logic.Term, error) {
	t := c.prefix.Transition(e)
	pastCutoff, ok := c.pastCutoffTerms[t]
	if !ok {
		excited, err := c.excited(ctx, t, petri.NoTransition)
		if err != nil {
			return logic.False, err
		}
		needs := []logic.Term{excited}
		for _, other := range c.prefix.Occurrences(t) {
			needs = append(needs, c.silentlyEnabled(other).Not())
		}
		pastCutoff = c.graph.And(needs...)
		c.pastCutoffTerms[t] = pastCutoff
	}
	return c.graph.Or(c.silentlyEnabled(e), pastCutoff), nil
}

// excited says that t is enabled now or after some dummies, once the transition after, if any, has fired.
func (c *configuration) excited(ctx context.Context, t, after petri.Transition) (logic.Term, error) {
	sets, err := c.enablingSets(ctx, t)
	if err != nil {
		return logic.False, err
	}
	return c.regression.covered(c.graph, sets, func(p petri.Place) logic.Term {
		if after != petri.NoTransition {
			if effect := c.net.Effect(after, p); effect != 0 {
				return logic.Constant(effect > 0)
			}
		}
		return c.marked(p)
	}), nil
}
