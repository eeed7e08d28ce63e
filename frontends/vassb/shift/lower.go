package shift

import (
	"context"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/vass"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
)

// Equation returns the typed state equation for reachability, in existential Presburger arithmetic. It is the state
// equation of the net, together with: a transition fires only if each place that it needs has a token at some time.
// So a type with no balloon has no periods. A model is a candidate, for [Decode]; the firings are those of t.Net.
//
// If ordered, the places must also get their first tokens in an order that is possible, which connects the edges
// to the start. That leaves fewer false candidates, and is harder to solve.
//
// The other lowerings of a net, such as its unrollings, apply to t.Net and t.Target as they are.
func (t *Translation) Equation(ctx context.Context, ordered bool) (*lowering.Lowering, error) {
	defer stats.Enter(ctx, stats.Encode).Leave()
	net := t.Net
	lowered, err := vass.NewLowerer(net).Lower(t.Target, nil)
	if err != nil {
		return nil, err
	}
	lowered.Meaning.UnsatProvesUnreachable = lowered.Meaning.UnsatProvesUnreachable && t.Meaning.UnsatProvesUnreachable
	f, g := lowered.Formula, lowered.Formula.Graph
	marked := make([]logic.Term, len(net.Places))
	rank := make([]linear.Var, len(net.Places))
	for p, place := range net.Places {
		if place.Initial == 0 {
			marked[p] = g.NewVar()
		}
		if place.Initial == 0 && ordered {
			rank[p] = g.NewNumber(linear.Domain{Integer: true, Lower: linear.At(0), Upper: linear.At(int64(len(net.Places)))})
		}
	}
	causes := make([][]logic.Term, len(net.Places))
	for firing := range lowered.Firings {
		info, fires := &net.Transitions[firing.Transition], semilinear.Positive(f, firing.Count)
		for _, a := range info.Pre {
			f.Add(logic.AtLeastOne, fires.Not(), marked[a.Place])
		}
		for _, out := range info.Post {
			if marked[out.Place] == logic.True || petri.SortedWeight(info.Pre, out.Place) > 0 {
				continue
			}
			cause := []logic.Term{fires}
			for _, in := range info.Pre {
				if ordered && marked[in.Place] != logic.True {
					gap := linear.Sum{{Coefficient: 1, Var: rank[out.Place]}, {Coefficient: -1, Var: rank[in.Place]}}
					cause = append(cause, g.Compare(gap, linear.GreaterOrEqual, 1))
				}
			}
			causes[out.Place] = append(causes[out.Place], g.And(cause...))
		}
		if err := pace.Spend(ctx, pace.Work(500*(1+len(info.Pre))*(1+len(info.Post)))); err != nil {
			return nil, err
		}
	}
	for p, is := range marked {
		if is != logic.True {
			f.Add(logic.AtLeastOne, append(causes[p], is.Not())...)
		}
	}
	return lowered, nil
}
