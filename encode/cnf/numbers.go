package cnf

import (
	"math/big"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
)

// Digits spells an integer as Offset plus the weights of the true literals.
type Digits struct {
	Offset  int64
	Lits    []Lit
	Weights []int64
}

// Value reads the integer from a model.
func (d Digits) Value(value func(Lit) bool) *big.Rat {
	total := big.NewInt(d.Offset)
	for i, l := range d.Lits {
		if value(l) {
			total.Add(total, big.NewInt(d.Weights[i]))
		}
	}
	return new(big.Rat).SetInt(total)
}

// DigitsOf returns the literals of a numeric variable, once Encode has run for a target without numbers.
func (e *Encoder) DigitsOf(v linear.Var) Digits { return e.digits[v] }

// Restricted reports whether the problem admits fewer values of some numeric variable than the formula
// does. That it is unsatisfiable then proves nothing.
func (e *Encoder) Restricted() bool { return e.restricted }

// declareNumbers passes on the variables that the graph has gained.
func (e *Encoder) declareNumbers() {
	e.Problem.Numbers = e.graph.Domains()
}

// requireComparison makes an OpLinear term hold where guard is true, or everywhere if guard is 0.
func (e *Encoder) requireComparison(guard Lit, t logic.Term) {
	c := e.graph.Comparison(t)
	switch {
	case !t.Negated():
	case c.Relation != linear.Equal:
		c.Relation = c.Relation.Negation()
	default:
		below, above := e.Problem.NewVar(), e.Problem.NewVar()
		if guard == 0 {
			e.Problem.Add(below, above)
		} else {
			e.Problem.Add(guard.Not(), below, above)
		}
		e.requireLinear(below, linear.Constraint{Sum: c.Sum, Relation: linear.Less, Bound: c.Bound})
		guard, c.Relation = above, linear.Greater
	}
	e.requireLinear(guard, c)
}

func (e *Encoder) requireLinear(guard Lit, c linear.Constraint) {
	e.Problem.Linear = append(e.Problem.Linear, Linear{guard, c})
}
