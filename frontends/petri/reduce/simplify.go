package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// goal is a predicate as simplified so far. Each has a graph of its own, since there may be one for every transition.
type goal struct {
	*predicate.Predicate
	atoms []atom // by variable
}

type atom struct {
	petri.Inequality
	wanted direction // whether its turning true (up) or false (down) may help; neither if it is not mentioned
	view   int32
}

func (r *reducer) newGoal(term func(*predicate.Builder) logic.Term) *goal {
	b := predicate.NewBuilder(r.source)
	root := term(b)
	g, graph := &goal{Predicate: b.Predicate(root, 1)}, b.Graph
	g.atoms = make([]atom, len(g.Atoms))
	wanted := make([]direction, graph.Len())
	want := func(t logic.Term, d direction) {
		if t.Negated() {
			d = d.reversed()
		}
		wanted[t.Node()] |= d
	}
	want(root, up)
	for _, t := range slices.Backward(graph.Cone(root)) {
		d := wanted[t.Node()]
		switch graph.Op(t) {
		case logic.OpVar:
			sum, bound := g.Atoms[graph.Var(t)].Comparison()
			g.atoms[graph.Var(t)] = atom{Inequality: petri.Inequality{Sum: sum, Bound: bound}, wanted: d}
		case logic.OpXor:
			d = both
		}
		for _, operand := range graph.Operands(t) {
			want(operand, d)
		}
	}
	r.steps += 100 + 40*graph.Len()
	return g
}

// simplify rewrites the predicates with what is known of places and views. What they no longer mention is free to go.
func (r *reducer) simplify() {
	stale := slices.ContainsFunc(r.views, func(v view) bool { return r.outdated(v.sum) })
	for i, g := range r.goals {
		if !slices.ContainsFunc(g.atoms, r.simplifiable) {
			continue
		}
		stale, r.goals[i] = true, r.newGoal(func(b *predicate.Builder) logic.Term {
			return b.Graph.Import(g.Graph, g.Root, func(v logic.Var) logic.Term {
				if holds, decided := r.decideByView(g.atoms[v]); decided {
					return logic.Constant(holds)
				}
				return r.rewrite(b, g.Atoms[v], nil)
			})
		})
	}
	if !stale {
		return
	}
	views := len(r.views)
	r.refreshViews()
	if r.changes++; len(r.views) < views {
		r.changes += r.size() // whatever is no longer observed is worth another look
	}
}

func (r *reducer) outdated(sum petri.Sum) bool {
	r.steps += 1 + len(sum)
	return slices.ContainsFunc(sum, func(a petri.Arc) bool { return r.places[a.Place].fate != kept })
}

func (r *reducer) simplifiable(a atom) bool {
	if a.wanted == 0 {
		return false
	}
	_, byPlaces := r.decide(a.Sum, a.Bound)
	_, byView := r.decideByView(a)
	return byPlaces || byView || r.outdated(a.Sum)
}

func (r *reducer) decideByView(a atom) (holds, decided bool) {
	v := &r.views[a.view]
	return v.least >= a.Bound, v.least >= a.Bound || v.most < a.Bound
}
