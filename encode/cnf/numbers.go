package cnf

import (
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
)

// declareNumbers passes on the variables that the graph has gained.
func (e *Encoder) declareNumbers() {
	if e.options.Numbers {
		e.Problem.Numbers = e.graph.Domains()
	} else if len(e.graph.Domains()) > 0 {
		e.spellNumbers()
	}
}

// comparisonOf returns the constraint that an OpLinear term stands for. A negated equation is none.
func comparisonOf(g *logic.Graph, t logic.Term) (c linear.Constraint, ok bool) {
	c = g.Comparison(t)
	if t.Negated() && c.Relation != linear.Equal {
		c.Relation = c.Relation.Negation()
	}
	return c, !t.Negated() || c.Relation != linear.Equal
}

// requireComparison makes an OpLinear term hold where guard is true, or everywhere if guard is 0.
func (e *Encoder) requireComparison(guard Lit, t logic.Term) {
	c, ok := comparisonOf(e.graph, t)
	if ok {
		e.requireLinear(guard, c)
		return
	}
	below, above := e.Problem.NewVar(), e.Problem.NewVar()
	e.out.addWhere(guard, below, above)
	e.requireLinear(below, linear.Constraint{Sum: c.Sum, Relation: linear.Less, Bound: c.Bound})
	e.requireLinear(above, linear.Constraint{Sum: c.Sum, Relation: linear.Greater, Bound: c.Bound})
}

// linearBytes is the size of a Linear, whose sum belongs to the graph.
const linearBytes = 48

func (e *Encoder) requireLinear(guard Lit, c linear.Constraint) {
	if !e.options.Numbers {
		e.requireOverDigits(guard, c)
		return
	}
	e.Problem.Linear = append(e.Problem.Linear, Linear{guard, c})
	e.out.held += linearBytes
}
