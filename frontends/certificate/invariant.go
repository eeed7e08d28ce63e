package certificate

import (
	"errors"
	"maps"
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
)

var errStrayVariable = errors.New("the invariant has a variable that is neither a place nor a ghost")

// part is a conjunction of some conjuncts of the invariant, spelled over the names of a state.
type part struct {
	text  string
	reads []int // positions in a state, in order
}

// invariant spells parts of the proof's invariant.
type invariant struct {
	*script
	size int // in terms
}

func (s *script) newInvariant() (*invariant, error) {
	g := s.proof.Graph
	v := &invariant{script: s}
	for _, t := range g.Cone(s.proof.Invariant) {
		switch v.size += 1 + len(g.Operands(t)); g.Op(t) {
		case logic.OpVar:
			return nil, errStrayVariable
		case logic.OpLinear:
			for _, m := range g.Comparison(t).Sum {
				if _, known := s.position[m.Var]; !known {
					return nil, errStrayVariable
				}
				v.size++
			}
		}
	}
	return v, nil
}

func (v *invariant) part(conjuncts ...logic.Term) part {
	g, reads := v.proof.Graph, map[int]bool{}
	name := func(n linear.Var) string {
		reads[v.position[n]] = true
		return v.names[v.position[n]]
	}
	text := spell(g, func(t logic.Term) string { return comparison(g.Comparison(t), t.Negated(), name) }, conjuncts...)
	return part{text, slices.Sorted(maps.Keys(reads))}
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
