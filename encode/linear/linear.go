// Package linear defines linear constraints over integer and rational variables. It imports nothing of this module.
package linear

import (
	"cmp"
	"math/big"
)

// Var numbers the numeric variables of a problem from 0.
type Var int32

// Domain is the values that a variable may take.
type Domain struct {
	Integer      bool
	Lower, Upper Limit
}

// Naturals returns the domain of the integers from 0.
func Naturals() Domain { return Domain{Integer: true, Lower: At(0)} }

// Limit is an inclusive bound, or none.
type Limit struct {
	Set   bool
	Value int64
}

// At returns the bound n.
func At(n int64) Limit { return Limit{true, n} }

// Contains reports whether the domain has a value.
func (d Domain) Contains(value *big.Rat) bool {
	if n, ok := small(value); ok {
		return (!d.Lower.Set || n >= d.Lower.Value) && (!d.Upper.Set || n <= d.Upper.Value)
	}
	return (!d.Integer || value.IsInt()) &&
		(!d.Lower.Set || value.Cmp(big.NewRat(d.Lower.Value, 1)) >= 0) &&
		(!d.Upper.Set || value.Cmp(big.NewRat(d.Upper.Value, 1)) <= 0)
}

// small returns a value if it is an integer of at most 31 bits, as most are.
func small(value *big.Rat) (n int64, ok bool) {
	if value.Sign() == 0 {
		return 0, true
	}
	return value.Num().Int64(), value.IsInt() && value.Num().BitLen() < 32
}

// Monomial is a multiple of a variable.
type Monomial struct {
	Coefficient int64
	Var         Var
}

// Sum adds monomials. They may be in any order, be zero, and repeat a variable.
type Sum []Monomial

// Value returns the exact value of the sum.
func (s Sum) Value(value func(Var) *big.Rat) *big.Rat {
	var whole, product big.Int
	var fractions, term big.Rat
	for _, m := range s {
		if v := value(m.Var); !v.IsInt() {
			fractions.Add(&fractions, term.Mul(term.SetInt64(m.Coefficient), v))
		} else if v.Sign() != 0 {
			whole.Add(&whole, product.Mul(product.SetInt64(m.Coefficient), v.Num()))
		}
	}
	return fractions.Add(&fractions, term.SetInt(&whole))
}

// Relation compares a sum with a bound.
type Relation uint8

// The relations.
const (
	Less Relation = iota
	LessOrEqual
	Equal
	GreaterOrEqual
	Greater
)

// String returns the relation's symbol, as SMT-LIB spells it.
func (r Relation) String() string { return [...]string{"<", "<=", "=", ">=", ">"}[r] }

// Admits reports whether the relation holds, given the sign of the sum less the bound.
func (r Relation) Admits(sign int) bool {
	return [...]bool{sign < 0, sign <= 0, sign == 0, sign >= 0, sign > 0}[r]
}

// Negation returns the relation that holds exactly where r, which is not Equal, does not.
func (r Relation) Negation() Relation {
	return [...]Relation{Less: GreaterOrEqual, LessOrEqual: Greater, GreaterOrEqual: Less, Greater: LessOrEqual}[r]
}

// Constraint compares a sum with a constant. All arithmetic on it is exact: nothing wraps.
type Constraint struct {
	Sum      Sum
	Relation Relation
	Bound    int64
}

// Holds evaluates the constraint.
func (c Constraint) Holds(value func(Var) *big.Rat) bool {
	total := int64(0)
	for _, m := range c.Sum {
		n, ok := small(value(m.Var))
		if !ok || m.Coefficient != int64(int32(m.Coefficient)) || max(total, -total) >= 1<<62 {
			return c.Relation.Admits(c.Sum.Value(value).Cmp(big.NewRat(c.Bound, 1)))
		}
		total += m.Coefficient * n
	}
	return c.Relation.Admits(cmp.Compare(total, c.Bound))
}
