package vassb

import (
	"math/big"
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
)

// Connective says how a [Condition] is made.
type Connective uint8

// The connectives.
const (
	All     Connective = iota // of the operands hold
	Any                       // of the operands holds
	Not                       // the one operand
	Compare                   // Sum stands in Relation to Bound
)

// Condition is a test of the counters. The zero value always holds.
type Condition struct {
	Connective Connective
	Operands   []Condition

	Sum      Sum
	Relation linear.Relation
	Bound    int64
}

// Sum adds terms.
type Sum []Term

// Term is a multiple of a counter or, if Remainder is set, of that.
type Term struct {
	Factor    int64
	Counter   int
	Remainder *Remainder
}

// Remainder is what is left of Sum + Constant on division by a positive modulus. It is never negative.
type Remainder struct {
	Sum               Sum
	Constant, Modulus int64
}

// Comparison returns the condition that compares one counter with a number.
func Comparison(counter int, relation linear.Relation, bound int64) Condition {
	return Condition{Connective: Compare, Sum: Sum{{Factor: 1, Counter: counter}}, Relation: relation, Bound: bound}
}

// Holds evaluates the condition exactly.
func (c Condition) Holds(counters []int64) bool {
	switch c.Connective {
	case All:
		return !slices.ContainsFunc(c.Operands, func(o Condition) bool { return !o.Holds(counters) })
	case Any:
		return slices.ContainsFunc(c.Operands, func(o Condition) bool { return o.Holds(counters) })
	case Not:
		return !c.Operands[0].Holds(counters)
	default:
		return c.Relation.Admits(c.Sum.Value(counters).Cmp(big.NewInt(c.Bound)))
	}
}

// Value evaluates the sum exactly.
func (s Sum) Value(counters []int64) *big.Int {
	total := new(big.Int)
	for _, t := range s {
		var value *big.Int
		if r := t.Remainder; r != nil {
			value = r.Sum.Value(counters)
			value.Mod(value.Add(value, big.NewInt(r.Constant)), big.NewInt(r.Modulus))
		} else {
			value = big.NewInt(counters[t.Counter])
		}
		total.Add(total, value.Mul(value, big.NewInt(t.Factor)))
	}
	return total
}
