package cnf

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
)

// Outcome is a solver's answer.
type Outcome uint8

// The outcomes.
const (
	Unknown Outcome = iota
	Satisfiable
	Unsatisfiable
)

func (o Outcome) String() string { return [...]string{"unknown", "satisfiable", "unsatisfiable"}[o] }

// Answer is an outcome and, if that is Satisfiable, a model. What it leaves out is false or zero.
type Answer struct {
	Outcome Outcome
	Values  []bool     // by Var
	Numbers []*big.Rat // by numeric variable
}

// Value returns the value of a literal.
func (a *Answer) Value(l Lit) bool {
	return (int(l.Var()) < len(a.Values) && a.Values[l.Var()]) != l.Negated()
}

// Number returns the value of a numeric variable, which must not be changed.
func (a *Answer) Number(v linear.Var) *big.Rat {
	if int(v) < len(a.Numbers) && a.Numbers[v] != nil {
		return a.Numbers[v]
	}
	return new(big.Rat)
}

// Check returns an error that names the first constraint that the answer's model breaks, if there is one.
func (p *Problem) Check(a *Answer) error {
	position := 0
	for clause := range p.Clauses() {
		if position++; !slices.ContainsFunc(clause, a.Value) {
			return fmt.Errorf("clause %d is false", position)
		}
	}
	for i, w := range p.Weighted {
		total := int64(0)
		for j, l := range w.Lits {
			if a.Value(l) {
				total += w.Weights[j]
			}
		}
		if total < w.Bound {
			return fmt.Errorf("weighted constraint %d is false", i+1)
		}
	}
	for v, domain := range p.Numbers {
		if !domain.Contains(a.Number(linear.Var(v))) {
			return fmt.Errorf("numeric variable %d is outside its domain", v)
		}
	}
	for i, c := range p.Linear {
		if (c.Guard == 0 || a.Value(c.Guard)) && !c.Holds(a.Number) {
			return fmt.Errorf("linear constraint %d is false", i+1)
		}
	}
	return nil
}
