// Package vass lowers questions about any net, bounded or not, to linear integer arithmetic.
// It knows no engine, and calls no solver.
package vass

import (
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/certificate"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
)

// Equation is one copy of the state equation: the marking is a start plus the effect of each transition
// times its count. Every run satisfies it, but it knows nothing of order, read arcs or inhibitors.
//
// What an assignment does depends on the marking. So for each place that a transition's assignments read
// or overwrite, a ghost adds up the tokens that it held at each firing, and the effect is linear in those.
type Equation struct {
	Marking []linear.Var // by place
	Counts  []linear.Var // by transition, or by column
	Starts  []linear.Sum // by place: the marking less all effects

	Ghosts    []certificate.Ghost // all variables but those of Marking
	Invariant logic.Term          // all that the equation says, which is inductive
}

// NewEquation adds the state equation of a net to a formula.
func NewEquation(f *logic.Formula, net *petri.Net) *Equation {
	return NewMergedEquation(f, net, Columns(net))
}

// Column is some transitions that share a count. They have the same effect, and one with assignments is alone.
type Column struct {
	Members []petri.Transition
	Effect  petri.Sum
}

// Columns returns a column for each transition.
func Columns(net *petri.Net) []Column {
	columns, all := make([]Column, len(net.Transitions)), structure.All(net)
	for t := range columns {
		columns[t] = Column{all[t : t+1 : t+1], net.Transitions[t].Effect()}
	}
	return columns
}

// NewMergedEquation is like [NewEquation] with a count for each column. Transitions that are in none
// must have no effect, or never be enabled where the equation holds.
func NewMergedEquation(f *logic.Formula, net *petri.Net, columns []Column) *Equation {
	g, e := f.Graph, &Equation{Starts: make([]linear.Sum, len(net.Places))}
	starts := e.Starts
	for p := range starts {
		e.Marking = append(e.Marking, g.NewNumber(linear.Naturals()))
		starts[p] = linear.Sum{{Coefficient: 1, Var: e.Marking[p]}}
	}
	var facts []logic.Term
	for _, column := range columns {
		count := g.NewNumber(linear.Naturals())
		e.Counts = append(e.Counts, count)
		for _, t := range column.Members {
			e.Ghosts = append(e.Ghosts, certificate.Ghost{Var: count, Transition: t, Constant: 1})
		}
		for _, a := range column.Effect {
			starts[a.Place] = append(starts[a.Place], linear.Monomial{Coefficient: -int64(a.Weight), Var: count})
		}
		if t := column.Members[0]; len(net.Transitions[t].Assign) > 0 {
			facts = append(facts, e.assign(g, net, t, count)...)
		}
	}
	for p, start := range starts {
		facts = append(facts, isStart(g, start, &net.Places[p]))
	}
	for _, fact := range facts {
		f.Add(logic.AtLeastOne, fact)
	}
	e.Invariant = g.And(facts...)
	return e
}

// assign takes the effects of the assignments of t off the starts, and returns what its guards say of the totals.
func (e *Equation) assign(g *logic.Graph, net *petri.Net, t petri.Transition, count linear.Var) (facts []logic.Term) {
	info, starts, totals := &net.Transitions[t], e.Starts, map[petri.Place]linear.Var{}
	total := func(p petri.Place) linear.Var {
		v, ok := totals[p]
		if !ok {
			v = g.NewNumber(linear.Naturals())
			e.Ghosts = append(e.Ghosts, certificate.Ghost{Var: v, Transition: t, Sum: petri.Sum{{Place: p, Weight: 1}}})
			totals[p] = v
			less := func(each petri.Tokens) linear.Sum {
				return linear.Sum{{Coefficient: 1, Var: v}, {Coefficient: -int64(each), Var: count}}
			}
			if least := petri.SortedWeight(info.Pre, p); least > 0 {
				facts = append(facts, g.Compare(less(least), linear.GreaterOrEqual, 0))
			}
			if limit := petri.SortedWeight(info.Inhibit, p); limit > 0 {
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

// isStart returns the term for "a place can start with the value of the sum".
func isStart(g *logic.Graph, sum linear.Sum, place *petri.PlaceInfo) logic.Term {
	switch least := int64(place.Initial); place.Extra {
	case 0:
		return g.Compare(sum, linear.Equal, least)
	case petri.Unlimited:
		return g.Compare(sum, linear.GreaterOrEqual, least)
	default:
		return g.And(g.Compare(sum, linear.GreaterOrEqual, least), g.Compare(sum, linear.LessOrEqual, least+int64(place.Extra)))
	}
}
