// Package vass lowers questions about any net, bounded or not, to linear integer arithmetic.
package vass

import (
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/certificate"
	"github.com/reachsat/reachsat/frontends/petri"
)

// Equation is one copy of the state equation: the marking is a start plus the effect of each transition
// times its count. Every run satisfies it, but it knows nothing of order, read arcs or inhibitors.
//
// What an assignment does depends on the marking. So for each place that a transition's assignments read
// or overwrite, a ghost adds up the tokens that it held at each firing, and the effect is linear in those.
type Equation struct {
	Marking []linear.Var // by place
	Counts  []linear.Var // by transition

	Ghosts    []certificate.Ghost // all variables but those of Marking
	Invariant logic.Term          // all that the equation says, which is inductive
}

// NewEquation adds the state equation of a net to a formula.
func NewEquation(f *logic.Formula, net *petri.Net) *Equation {
	g, e := f.Graph, &Equation{}
	starts := make([]linear.Sum, len(net.Places)) // the marking less all effects
	for p := range starts {
		e.Marking = append(e.Marking, g.NewNumber(Natural()))
		starts[p] = linear.Sum{{Coefficient: 1, Var: e.Marking[p]}}
	}
	var facts []logic.Term
	for t := range petri.Transition(len(net.Transitions)) {
		count := e.ghost(g, certificate.Ghost{Transition: t, Constant: 1})
		e.Counts = append(e.Counts, count)
		for _, a := range Effect(&net.Transitions[t]) {
			starts[a.Place] = append(starts[a.Place], linear.Monomial{Coefficient: -int64(a.Weight), Var: count})
		}
		if len(net.Transitions[t].Assign) > 0 {
			facts = append(facts, e.assign(g, net, t, starts)...)
		}
	}
	for p, start := range starts {
		facts = append(facts, IsStart(g, start, &net.Places[p]))
	}
	for _, fact := range facts {
		f.Add(logic.AtLeastOne, fact)
	}
	e.Invariant = g.And(facts...)
	return e
}

func (e *Equation) ghost(g *logic.Graph, ghost certificate.Ghost) linear.Var {
	ghost.Var = g.NewNumber(Natural())
	e.Ghosts = append(e.Ghosts, ghost)
	return ghost.Var
}

// assign takes the effects of the assignments of t off the starts, and returns what its guards say of the totals.
func (e *Equation) assign(g *logic.Graph, net *petri.Net, t petri.Transition, starts []linear.Sum) (facts []logic.Term) {
	info, count, totals := &net.Transitions[t], e.Counts[t], map[petri.Place]linear.Var{}
	total := func(p petri.Place) linear.Var {
		v, ok := totals[p]
		if !ok {
			v = e.ghost(g, certificate.Ghost{Transition: t, Sum: petri.Sum{{Place: p, Weight: 1}}})
			totals[p] = v
			less := func(each petri.Tokens) linear.Sum {
				return linear.Sum{{Coefficient: 1, Var: v}, {Coefficient: -int64(each), Var: count}}
			}
			if least := petri.Weight(info.Pre, p); least > 0 {
				facts = append(facts, g.Compare(less(least), linear.GreaterOrEqual, 0))
			}
			if limit := petri.Weight(info.Inhibit, p); limit > 0 {
				facts = append(facts, g.Compare(less(limit-1), linear.LessOrEqual, 0))
			}
		}
		return v
	}
	for _, a := range info.Assign {
		assigned := linear.Sum{{Coefficient: int64(a.Constant), Var: count}}
		for _, source := range a.Sum {
			assigned = append(assigned, linear.Monomial{Coefficient: int64(source.Weight), Var: total(source.Place)})
		}
		if a.Constant < 0 {
			facts = append(facts, g.Compare(assigned, linear.GreaterOrEqual, 0))
		}
		starts[a.Place] = append(starts[a.Place], linear.Monomial{Coefficient: 1, Var: total(a.Place)})
		for _, m := range assigned {
			starts[a.Place] = append(starts[a.Place], linear.Monomial{Coefficient: -m.Coefficient, Var: m.Var})
		}
	}
	return facts
}

// IsStart returns the term for "a place can start with the value of the sum".
func IsStart(g *logic.Graph, sum linear.Sum, place *petri.PlaceInfo) logic.Term {
	switch least := int64(place.Initial); place.Extra {
	case 0:
		return g.Compare(sum, linear.Equal, least)
	case petri.Unlimited:
		return g.Compare(sum, linear.GreaterOrEqual, least)
	default:
		return g.And(g.Compare(sum, linear.GreaterOrEqual, least), g.Compare(sum, linear.LessOrEqual, least+int64(place.Extra)))
	}
}

// Effect returns by how much a transition changes each place, apart from its assignments.
func Effect(t *petri.TransitionInfo) petri.Sum {
	effect, _ := append(petri.Sum(t.In).Negated(), t.Out...).Normal() // the difference of two weights fits
	return effect
}
