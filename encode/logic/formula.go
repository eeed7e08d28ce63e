package logic

import "github.com/reachsat/reachsat/internal/memory"

// Formula is a conjunction of constraints over a graph. It only grows, so an incremental encoding
// need only remember how many constraints it has seen. Constraints are not shared like terms are,
// since a large formula has millions and none recurs.
type Formula struct {
	Graph *Graph

	constraints []constraint
	terms       []Term
}

// ConstraintKind says how many terms of a constraint must be true.
type ConstraintKind uint8

// The kinds of constraint.
const (
	AtLeastOne ConstraintKind = iota
	AtMostOne
)

type constraint struct {
	kind ConstraintKind
	end  uint32
}

// NewFormula returns a formula with a graph of its own and no constraints.
func NewFormula() *Formula { return &Formula{Graph: NewGraph()} }

// Add adds a constraint.
func (f *Formula) Add(kind ConstraintKind, terms ...Term) {
	f.terms = append(memory.Reserve(f.Graph.meter, f.terms, len(terms)), terms...)
	f.constraints = append(memory.Reserve(f.Graph.meter, f.constraints, 1), constraint{kind, uint32(len(f.terms))})
}

// Len returns the number of constraints.
func (f *Formula) Len() int { return len(f.constraints) }

// Bytes returns the memory that the formula and its graph hold.
func (f *Formula) Bytes() int64 { return f.Graph.Bytes() }

// Constraint returns one constraint. Its terms must not be changed.
func (f *Formula) Constraint(i int) (ConstraintKind, []Term) {
	start := uint32(0)
	if i > 0 {
		start = f.constraints[i-1].end
	}
	return f.constraints[i].kind, f.terms[start:f.constraints[i].end]
}
