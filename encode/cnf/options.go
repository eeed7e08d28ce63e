package cnf

import "fmt"

// Choices says how each kind of constraint becomes clauses. The zero value is the default: [Commander], and for
// the other two the target's own weighted constraints or, if it has none, [Totaliser] and [Adder].
type Choices struct {
	AtMostOne     AtMostOne
	Cardinality   Cardinality
	PseudoBoolean PseudoBoolean

	FullDefinitions bool // every gate equals its literal, where otherwise it is defined only in the directions used
	OrderIntegers   bool // an integer has a literal for each value, where otherwise it has one for each bit
}

// AtMostOne encodes that at most one of two or more literals is true.
type AtMostOne func(out Clauses, lits []Lit)

// Cardinality encodes that at most k of some literals are true, where 0 < k < len(lits).
type Cardinality func(out Clauses, lits []Lit, k int)

// PseudoBoolean encodes a weighted constraint, whose bound is positive and less than the total.
type PseudoBoolean func(out Clauses, sum Weighted)

// Clauses takes the encoding of one constraint. For values of the literals that meet the constraint, and for no
// others, the clauses must be satisfiable by some values of the new variables. A literal counts as often as it occurs.
//
// An encoding may overwrite the slices that it gets. It may be called concurrently and must remember nothing
// between calls: at a limit of time or memory, a method of Clauses leaves it by a panic, which the encoder recovers.
type Clauses struct {
	encoder *Encoder
	guard   Lit // the constraint must hold where this is true, or everywhere if it is 0
}

// NewVar returns the positive literal of a fresh variable.
func (c Clauses) NewVar() Lit { return c.encoder.out.NewVar() }

// Add adds a clause, of the constraint's literals and those from NewVar with either sign. It does not keep the slice.
func (c Clauses) Add(clause ...Lit) {
	for _, l := range clause {
		if l.Var() == 0 || l.Var() > c.encoder.out.Vars {
			panic(halt{fmt.Errorf("an encoding gave Clauses.Add the variable %d, which does not exist", l.Var())})
		}
	}
	c.add(clause...)
}

func (c Clauses) add(clause ...Lit) { c.encoder.out.addWhere(c.guard, clause...) }

// Options say how to encode, and for what.
type Options struct {
	Choices

	// What the solver or file takes besides clauses.
	Weighted, Numbers bool

	// Bound is how far a numeric variable may go where it has no limit and must be spelled in literals:
	// from its other limit if it has one, and otherwise from zero. 0 stands for DefaultBound.
	Bound int64

	// Memory limits what the encoder and its problem hold, roughly, in bytes. 0 sets no limit.
	Memory int64
}

// DefaultBound is the default of [Options.Bound].
const DefaultBound = 15
