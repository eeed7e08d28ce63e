package check

import (
	"context"
	"fmt"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/compose"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
)

// pairing asks whether an STG, running in step with a partner, can offer an edge that the partner cannot follow.
type pairing struct {
	partner *petri.Net
	visible func(petri.SignalKind) bool // the other signals are as silent as dummies
	offers  func(petri.SignalKind) bool
	why     func(transition, signal string) string
}

func (p Property) isPaired() bool { return p.IsStandard() && p.standard.paired != nil }

// settlePairing returns witnesses with a run of each side.
func (s *session) settlePairing(ctx context.Context, t *task, p pairing) (Result, error) {
	c, err := compose.Parallel(s.net, p.partner, p.visible)
	if err != nil {
		return Result{}, &UndecidedError{err}
	}
	b := predicate.NewBuilder(c.Net)
	refusals := p.refusals(s.net, c, b)
	joint := &task{property: t.property, predicate: b.Predicate(b.Graph.Or(refusals...), 1)}

	ctx, end := context.WithCancel(ctx)
	defer end()
	both := s.session(ctx, c.Net)
	result, undecided := both.decide(ctx, joint, engine.Query{Witnesses: max(s.options.Witnesses, 1), Shortest: s.options.Shortest})
	if isInternal(undecided) || result.Reachable && len(result.Witnesses) == 0 {
		return Result{}, undecided
	}
	// It would be about a net that the user has never seen.
	result.Certificate = nil
	for i, w := range result.Witnesses {
		if result.Witnesses[i], err = p.split(ctx, both, s.net, c, w.Runs[0], joint.predicate, refusals); err != nil {
			return Result{}, err
		}
	}
	return result, undecided
}

// refusals has a term for each transition of the STG: it is an offer, and no step that it is part of can fire, even after dummies.
// Where it is enabled, only the partner can be the cause.
func (p pairing) refusals(net *petri.Net, c *compose.Composition, b *predicate.Builder) []logic.Term {
	terms, now := make([]logic.Term, len(net.Transitions)), predicate.In(0)
	for t, info := range net.Transitions {
		_, shared := compose.Partner(net, p.partner, info.Signal, p.visible)
		terms[t] = logic.Constant(shared && p.offers(net.Signals[info.Signal].Kind))
		for _, a := range info.Pre {
			terms[t] = b.Graph.And(terms[t], b.Marked(now, a.Place, a.Weight))
		}
	}
	for joint, parts := range c.Parts {
		if t := parts[compose.Left]; t != petri.NoTransition && terms[t] != logic.False {
			terms[t] = b.Graph.And(terms[t], b.Excited(now, petri.Transition(joint)).Not())
		}
	}
	return terms
}

// split replays a run of the composition on each side, and names the offers that are refused where it ends.
func (p pairing) split(ctx context.Context, both *session, net *petri.Net, c *compose.Composition, run *trace.Run, joint *predicate.Predicate, refusals []logic.Term) (w Witness, err error) {
	ctx, cancel := both.withGrace(ctx)
	defer cancel()
	steps := run.Steps.Flat()
	for side, part := range [...]*petri.Net{compose.Left: net, compose.Right: p.partner} {
		own, err := trace.Replay(part, petri.NewCodeInference(part).Code(false), c.Project(steps, compose.Side(side)))
		if err != nil {
			return w, &InternalError{fmt.Errorf("a run of a composition does not replay on its part: %w", err)}
		}
		w.Runs = append(w.Runs, own)
	}
	end := &ending{session: both, runs: []*trace.Run{run}}
	values := logic.NewEvaluator(joint.Graph, func(v logic.Var) bool { return end.holds(ctx, joint.Atoms[v]) })
	for t, refusal := range refusals {
		if info := &net.Transitions[t]; values.Holds(refusal) && end.err == nil {
			w.Why = append(w.Why, p.why(info.Name, net.Signals[info.Signal].Name))
		}
	}
	return w, nil
}
