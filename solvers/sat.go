// Package solvers defines what reachsat asks of a solver. Each back end is a sub-package.
package solvers

import (
	"context"

	"github.com/reachsat/reachsat/encode/cnf"
)

// Outcome is a solver's answer.
type Outcome uint8

// The outcomes. Unknown always comes with an error that says why.
const (
	Unknown Outcome = iota
	Satisfiable
	Unsatisfiable
)

// SAT is an incremental SAT solver. It is not safe for concurrent use.
type SAT interface {
	// Declare says that the variables 1 to n exist. A variable is declared before it is used.
	Declare(n cnf.Var)

	// Add adds a clause for good. It does not keep the slice.
	Add(clause []cnf.Lit)

	// Solve decides the clauses under assumptions that last for this call. The solver stays usable
	// after any outcome, and leaves no goroutine behind.
	Solve(ctx context.Context, assumptions ...cnf.Lit) (Outcome, error)

	// Value reads the model of a Satisfiable outcome, until the next call of another method.
	Value(l cnf.Lit) bool
}

// Backend describes a kind of solver.
type Backend struct {
	Name string
	New  func() SAT

	// The memory that a loaded problem takes, roughly, for keeping within a limit.
	BytesPerVar, BytesPerClause, BytesPerLiteral int64
}
