package flatten

import (
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// Unrivalled is for a predicate that asks whether a step ends the excitation of a transition. It returns a plain
// predicate for such a step being in conflict with a dummy or with that transition, and a simpler predicate that the
// given one implies if no conflict is reachable. For the step then commutes with each dummy, and withdraws nothing.
// Both are nil if the predicate asks nothing of the kind.
func Unrivalled(net *petri.Net, p *predicate.Predicate) (conflict, simpler *predicate.Predicate, err error) {
	plain, b, now := predicate.NewBuilder(net), predicate.NewBuilder(net), predicate.In(0)
	var conflicts []logic.Term
	wanted := affirmed(p)
	disables := func(t, u petri.Transition) logic.Term {
		return plain.Enabled(predicate.Moment{After: t}, u).Not()
	}
	root := b.Graph.Import(p.Graph, p.Root, func(v logic.Var) logic.Term {
		a := p.Atoms[v]
		if a.Kind != predicate.Excited || a.After == petri.NoTransition || a.After == a.Transition || wanted[p.Graph.VarTerm(v).Node()] {
			return b.Atom(a)
		}
		step := a.After
		conflicts = append(conflicts, logic.False)
		for _, arc := range net.Transitions[step].Pre {
			for _, u := range net.Places[arc.Place].Consumers {
				if u != step && (u == a.Transition || net.IsDummy(u)) {
					either := plain.Graph.Or(disables(step, u), disables(u, step))
					conflicts = append(conflicts, plain.Graph.And(plain.Enabled(now, step), plain.Enabled(now, u), either))
				}
			}
		}
		return b.Excited(predicate.In(a.State), a.Transition)
	})
	if conflicts == nil {
		return nil, nil, nil
	}
	simpler = b.Predicate(root, p.States)
	simpler.Settled = p.Settled
	return plain.Predicate(plain.Graph.Or(conflicts...), 1), simpler, plain.Err()
}

// affirmed reports, by node, whether its being true can help to make the predicate true.
func affirmed(p *predicate.Predicate) []bool {
	g, helps := p.Graph, map[logic.Term]bool{p.Root: true}
	nodes := make([]bool, g.Len())
	for _, t := range slices.Backward(g.Cone(p.Root)) {
		t = t.Positive()
		nodes[t.Node()] = helps[t]
		monotone := g.Op(t) == logic.OpAnd || g.Op(t) == logic.OpAtLeast
		for _, o := range g.Operands(t) {
			helps[o], helps[o.Not()] = helps[o] || helps[t] || !monotone, helps[o.Not()] || helps[t.Not()] || !monotone
		}
	}
	return nodes
}
