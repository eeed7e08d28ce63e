package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// settleDeterminacy pairs the STG with itself. It speaks of edges and not of values, so it does not presume consistency.
func (s *session) settleDeterminacy(ctx context.Context, t *task) (Result, error) {
	goal, err := s.ask(ctx, engine.Query{Predicate: hiddenChoice(s.net), Witnesses: 1})
	if isInternal(err) {
		return Result{}, err
	} else if err == nil && len(goal.Answer.Witnesses) == 0 {
		return Result{Verdict: Holds, Engine: goal.Engine, Solver: goal.Answer.Solver}, nil
	}
	return s.settlePairing(ctx, t, pairing{
		partner: s.net,
		visible: func(k petri.SignalKind) bool { return k != petri.Dummy }, offers: petri.SignalKind.Local,
		why: func(transition, signal string) string {
			return fmt.Sprintf("both traces have the same signal edges, but only the first state enables %s, by %s", signal, transition)
		},
	})
}

// hiddenChoice says that two transitions of one signal are enabled, or a dummy and another that needs one of its places.
// If that never happens, dummies commute with every step, so the states after equal edges differ only in dummies that
// can still fire. That is far cheaper to show than anything about the composition, where the dummies of both sides interleave.
func hiddenChoice(net *petri.Net) *predicate.Predicate {
	b := predicate.NewBuilder(net)
	enabled := func(transitions []petri.Transition) (terms []logic.Term) {
		for _, t := range transitions {
			terms = append(terms, b.Enabled(predicate.In(0), t))
		}
		return terms
	}
	var choices []logic.Term
	for _, s := range net.Signals {
		if s.Kind != petri.Dummy {
			choices = append(choices, b.Graph.AtLeast(2, enabled(s.Transitions)...))
		}
	}
	for _, p := range net.Places {
		if dummies := slices.DeleteFunc(slices.Clone(p.Consumers), func(t petri.Transition) bool { return !net.IsDummy(t) }); len(dummies) > 0 {
			choices = append(choices, b.Graph.And(b.Graph.Or(enabled(dummies)...), b.Graph.AtLeast(2, enabled(p.Consumers)...)))
		}
	}
	return b.Predicate(b.Graph.Or(choices...), 1)
}
