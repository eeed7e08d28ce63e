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

// part is a conjunction of some conjuncts of the invariant, spelled over the names of a state.
type part struct {
	text  string
	reads []int // positions in a state, in order
}

// invariant spells parts of the proof's invariant.
type invariant struct {
	*script
	universal map[linear.Var]string
	open      []bool // by node: it mentions a universal variable
	size      int    // in terms
}

func (s *script) newInvariant() (*invariant, error) {
	g := s.proof.Graph
	v := &invariant{script: s, universal: map[linear.Var]string{}, open: make([]bool, g.Len())}
	for i, u := range s.proof.Universal {
		v.universal[u] = fmt.Sprint("u", i)
	}
	for _, t := range g.Cone(s.proof.Invariant) {
		v.open[t.Node()] = slices.ContainsFunc(g.Operands(t), func(o logic.Term) bool { return v.open[o.Node()] })
		switch v.size += 1 + len(g.Operands(t)); g.Op(t) {
		case logic.OpVar:
			return nil, errStrayVariable
		case logic.OpLinear:
			for _, m := range g.Comparison(t).Sum {
				if _, known := s.position[m.Var]; !known && v.universal[m.Var] == "" {
					return nil, errStrayVariable
				} else if !known {
					v.open[t.Node()] = true
				}
				v.size++
			}
		}
	}
	return v, nil
}

// part quantifies each conjunct on its own, so that a solver need not instantiate those with no universal variable.
func (v *invariant) part(conjuncts ...logic.Term) part {
	reads, bound := map[int]bool{}, map[string]bool{}
	name := func(n linear.Var) string {
		if at, known := v.position[n]; known {
			reads[at] = true
			return v.names[at]
		}
		bound[v.universal[n]] = true
		return v.universal[n]
	}
	g := v.proof.Graph
	leaf := func(t logic.Term) string { return comparison(g.Comparison(t), t.Negated(), name) }
	var texts []string
	var closed []logic.Term
	for _, t := range conjuncts {
		if !v.open[t.Node()] {
			closed = append(closed, t)
			continue
		}
		clear(bound)
		body := spell(g, leaf, t)
		names := slices.Sorted(maps.Keys(bound))
		texts = append(texts, "\n  "+call("forall", parameters(names), call("=>", and(mapped(names, natural)...), body)))
	}
	if len(closed) > 0 {
		texts = append(texts, spell(g, leaf, closed...))
	}
	return part{and(texts...), slices.Sorted(maps.Keys(reads))}
}

func natural(name string) string { return call(">=", name, "0") }

func comparison(c linear.Constraint, negated bool, name func(linear.Var) string) string {
	if negated && c.Relation == linear.Equal {
		return call("not", comparison(c, false, name))
	} else if negated {
		c.Relation = c.Relation.Negation()
	}
	sum := mapped(c.Sum, func(m linear.Monomial) string { return times(m.Coefficient, name(m.Var)) })
	return call(c.Relation.String(), plus(sum...), number(c.Bound))
}
