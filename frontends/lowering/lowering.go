// Package lowering defines what it is to turn a reachability question into a formula.
// It also turns a model of one into runs. It calls no solver.
package lowering

import (
	"iter"
	"math/big"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// Lowering asks whether Formula and Goal can both be true. Solving and exporting use the same value,
// so what is exported is what is solved.
type Lowering struct {
	Formula *logic.Formula // may be shared with other questions, and grow
	Goal    logic.Term
	Meaning Meaning
	States  int  // of the predicate
	Settled bool // of the predicate; a relaxation leaves it to Decode

	// Firings yields the variables that say which transitions fire on the way to each state.
	Firings iter.Seq[Firing]
	Starts  []Start // for the places that the net leaves open

	// Run is a variable that is true in the models of which Meaning speaks, or True, the zero value, for all.
	Run logic.Term
}

// Start is the variable for the tokens that a place starts with, on the way to a state.
type Start struct {
	State  predicate.State
	Place  petri.Place
	Tokens linear.Var
}

// Meaning says which answers prove something.
type Meaning struct {
	SatProvesReachable     bool // not of a relaxation, whose models need not be runs
	UnsatProvesUnreachable bool // not of an unrolling, which leaves out the long runs
}

// Firing is a variable that says how often a transition fires: a Boolean one, or else a numeric one.
// Where SatProvesReachable, the firings of a state are a trace in the order in which they are listed.
type Firing struct {
	State      predicate.State
	Transition petri.Transition
	Then       []petri.Transition // follow each firing of it, which makes a loop
	Fired      logic.Term         // True, the zero value, stands for none
	Count      linear.Var
}

// Counted reports whether the variable is Count.
func (f Firing) Counted() bool { return f.Fired == logic.True }

// Model gives the variables their values.
type Model interface {
	Value(logic.Term) bool
	Number(linear.Var) *big.Rat
}
