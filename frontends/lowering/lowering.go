// Package lowering defines what it is to turn a reachability question into a formula.
package lowering

import (
	"iter"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/trace"
)

// Lowering is exact: the situation is reachable if and only if Formula and Goal can both be true.
// Solving and exporting use the same value, so what is exported is what is solved.
type Lowering struct {
	Formula *logic.Formula // may be shared with other questions, and grow
	Goal    logic.Term

	// Decode reads a model, of which it asks only variables, and returns a trace for each state.
	Decode func(value func(variable logic.Term) bool) []trace.Trace

	// Variables yields the variables that Decode reads, each with a description.
	Variables iter.Seq2[logic.Term, string]
}
