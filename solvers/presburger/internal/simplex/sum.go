package simplex

import (
	"slices"

	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"
)

// Term is a multiple of a variable.
type Term struct {
	Var         Var
	Coefficient exact.Rat
}

// Sum adds terms. It names a variable at most once, and has no zero coefficient.
type Sum []Term

// Accumulator builds a [Sum] in constant time a term. The zero value is empty.
type Accumulator struct {
	terms    Sum
	position []int32 // by variable: its index in terms plus one, or 0
	work     int
}

// Add adds a*b times a variable.
func (c *Accumulator) Add(v Var, a, b exact.Rat) {
	if int(v) >= len(c.position) {
		c.position = append(c.position, make([]int32, int(v)+1)...)
	}
	if at := c.position[v]; at != 0 {
		t := &c.terms[at-1]
		t.Coefficient = t.Coefficient.AddMul(a, b)
		c.work += t.Coefficient.Cost()
		return
	}
	product := a.Mul(b)
	c.work += 7 + product.Cost()
	c.terms = append(c.terms, Term{v, product})
	c.position[v] = int32(len(c.terms))
}

// AddSum adds a multiple of a sum.
func (c *Accumulator) AddSum(factor exact.Rat, sum Sum) {
	for _, t := range sum {
		c.Add(t.Var, factor, t.Coefficient)
	}
}

// Work returns the work since it was last called.
func (c *Accumulator) Work() pace.Work {
	work := c.work
	c.work = 0
	return pace.Work(work)
}

// Coefficient returns the coefficient of a variable so far.
func (c *Accumulator) Coefficient(v Var) exact.Rat {
	if int(v) >= len(c.position) || c.position[v] == 0 {
		return exact.Rat{}
	}
	return c.terms[c.position[v]-1].Coefficient
}

// Drain appends the sum to another that has none of its variables, and empties the accumulator.
func (c *Accumulator) Drain(to Sum) Sum {
	to = slices.Grow(to, len(c.terms))
	for _, t := range c.terms {
		if c.position[t.Var] = 0; !t.Coefficient.IsZero() {
			to = append(to, t)
		}
	}
	c.terms = c.terms[:0]
	return to
}
