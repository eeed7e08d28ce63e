package certificate

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
)

var errStrayVariable = errors.New("the invariant has a variable that is no place, ghost or universal")

// invariant spells the invariant over the names of the state. Each conjunct is quantified on its own,
// so that a solver need not instantiate those that have no universal variable.
func (s *script) invariant() (text string, quantified bool, err error) {
	g, universal := s.proof.Graph, map[linear.Var]string{}
	for i, v := range s.proof.Universal {
		universal[v] = fmt.Sprint("u", i)
	}
	bound := map[string]bool{}
	leaf := func(t logic.Term) string {
		if g.Op(t) != logic.OpLinear {
			err = errStrayVariable
			return ""
		}
		c := g.Comparison(t)
		terms := make([]string, len(c.Sum))
		for i, m := range c.Sum {
			if at, ok := s.position[m.Var]; ok {
				terms[i] = times(m.Coefficient, s.names[at])
			} else if name, ok := universal[m.Var]; ok {
				terms[i], bound[name] = times(m.Coefficient, name), true
			} else {
				err = errStrayVariable
			}
		}
		return call(c.Relation.String(), plus(terms...), number(c.Bound))
	}

	open := make([]bool, g.Len()) // by node: it mentions a universal variable
	for _, t := range g.Cone(s.proof.Invariant) {
		open[t.Node()] = slices.ContainsFunc(g.Operands(t), func(o logic.Term) bool { return open[o.Node()] }) ||
			g.Op(t) == logic.OpLinear && slices.ContainsFunc(g.Comparison(t).Sum, func(m linear.Monomial) bool { return universal[m.Var] != "" })
	}
	parts := naturals(s.names[len(s.net.Places):])
	var closed []logic.Term
	for _, t := range conjuncts(g, s.proof.Invariant) {
		if !open[t.Node()] {
			closed = append(closed, t)
			continue
		}
		clear(bound)
		body := spell(g, leaf, t)
		names := slices.Sorted(maps.Keys(bound))
		parts = append(parts, "\n  "+call("forall", parameters(names), call("=>", and(naturals(names)...), body)))
	}
	text = and(append(parts, spell(g, leaf, closed...))...)
	return text, open[s.proof.Invariant.Node()], err
}

func naturals(names []string) []string {
	facts := make([]string, len(names))
	for i, name := range names {
		facts[i] = call(">=", name, "0")
	}
	return facts
}
