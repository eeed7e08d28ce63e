// Package cnf turns formulas into clauses, with the other constraints that a solver takes as they are.
// It knows no model and no solver.
package cnf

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

func (l Lit) notIf(negate bool) Lit {
	if negate {
		return l.Not()
	}
	return l
}

// negateAll overwrites lits, and returns them.
func negateAll(lits []Lit) []Lit {
	for i, l := range lits {
		lits[i] = l.Not()
	}
	return lits
}
