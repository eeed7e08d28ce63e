package unroll

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

// wishes has a term for each place and direction, which says that something later gains from such a change.
type wishes []logic.Term

func wish(p petri.Place, change petri.Tokens) int {
	if change > 0 {
		return 2 * int(p)
	}
	return 2*int(p) + 1
}

// serve says of the last steps of a run to a target that each grants a wish of the target or of a later step.
// One that grants none can be left out: the rest still fires, and ends in the target.
func (p *Path) serve(ctx context.Context, target *predicate.Predicate, steps [][]firing) (terms []logic.Term, err error) {
	condition, err := target.Condition()
	if err != nil {
		return nil, err
	}
	wished := slices.Repeat(wishes{logic.False}, 2*len(p.boolean))
	for _, node := range condition.Nodes {
		for _, a := range node.Sum {
			wished[wish(a.Place, a.Weight)] = logic.True
		}
	}
	for _, fired := range slices.Backward(steps) {
		var serving []logic.Term
		for _, f := range fired {
			serving = append(serving, p.graph.Implies(f.fires, wished.grantedBy(p.graph, f.move)))
		}
		terms = append(terms, p.graph.And(serving...))
		wished.add(p.graph, fired)
		if err := pace.Spend(ctx, pace.Work(100*p.plan.arcs+20*len(wished))); err != nil {
			return nil, err
		}
	}
	return terms, nil
}

func (w wishes) grantedBy(g *logic.Graph, m *move) logic.Term {
	granted := []logic.Term{logic.Constant(len(m.assign) > 0)}
	for _, t := range m.touches {
		if t.Effect != 0 {
			granted = append(granted, w[wish(t.Place, t.Effect)])
		}
	}
	return g.Or(granted...)
}

func (w wishes) add(g *logic.Graph, fired []firing) {
	wishers := make([][]logic.Term, len(w))
	for _, f := range fired {
		note := func(p petri.Place, change petri.Tokens) {
			wishers[wish(p, change)] = append(wishers[wish(p, change)], f.fires)
		}
		for _, t := range f.touches {
			if t.Need > 0 {
				note(t.Place, 1)
			}
			if t.Limit != petri.Unlimited {
				note(t.Place, -1)
			}
		}
		for _, a := range f.assign {
			for _, source := range a.Sum {
				note(source.Place, 1)
				note(source.Place, -1)
			}
		}
	}
	for i := range w {
		w[i] = g.Or(append(wishers[i], w[i])...)
	}
}
