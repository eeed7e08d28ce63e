// Package cnf turns formulas into clauses.
package cnf

import "iter"

// Var is a propositional variable, from 1.
type Var uint32

// Lit is twice a variable, plus one if it is negated. The zero Lit is no literal.
type Lit uint32

// Lit returns the literal that is true when v is.
func (v Var) Lit() Lit { return Lit(v) << 1 }

// Var returns the literal's variable.
func (l Lit) Var() Var { return Var(l >> 1) }

// Not negates the literal.
func (l Lit) Not() Lit { return l ^ 1 }

// Negated reports whether the literal is true when its variable is false.
func (l Lit) Negated() bool { return l&1 != 0 }

// Clauses is a list of clauses over the variables 1 to Vars.
type Clauses struct {
	Vars Var

	count int
	lits  []Lit // each clause ends with 0
}

// NewVar returns the positive literal of a fresh variable.
func (c *Clauses) NewVar() Lit {
	c.Vars++
	return c.Vars.Lit()
}

// Add appends a clause.
func (c *Clauses) Add(clause ...Lit) {
	c.lits = append(append(c.lits, clause...), 0)
	c.count++
}

// Len returns the number of clauses.
func (c *Clauses) Len() int { return c.count }

// Literals returns the total length of the clauses.
func (c *Clauses) Literals() int { return len(c.lits) - c.count }

// All yields each clause, which must not be changed.
func (c *Clauses) All() iter.Seq[[]Lit] {
	return func(yield func([]Lit) bool) {
		start := 0
		for i, l := range c.lits {
			if l == 0 {
				if !yield(c.lits[start:i]) {
					return
				}
				start = i + 1
			}
		}
	}
}

// Discard forgets the first n clauses and keeps their variables.
func (c *Clauses) Discard(n int) {
	if n == c.count {
		c.lits, c.count = c.lits[:0], 0
		return
	}
	for ; n > 0; c.lits = c.lits[1:] {
		if c.lits[0] == 0 {
			n--
			c.count--
		}
	}
}
