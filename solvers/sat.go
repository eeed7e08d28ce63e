// Package solvers defines what reachsat asks of a solver, and supplies what a solver lacks.
// Each back end is a sub-package. It knows no model, and itself starts no process.
package solvers

import (
	"context"
	"errors"
	"math/big"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
)

// SAT is an incremental SAT solver. It is not safe for concurrent use. A method that returns no error
// keeps its failure for the next Solve.
type SAT interface {
	// Declare says that the variables 1 to n exist. A variable is declared before it is used.
	Declare(n cnf.Var)

	// Add adds a clause for good. It does not keep the slice.
	Add(clause []cnf.Lit)

	// Solve decides the problem under assumptions that last for this call. The outcome is Unknown exactly
	// if there is an error, which is the context's cause if that has ended. The solver stays usable.
	Solve(ctx context.Context, assumptions ...cnf.Lit) (cnf.Outcome, error)

	// Value reads the model of a Satisfiable outcome, until the problem changes or is solved again.
	Value(l cnf.Lit) bool

	// Core returns some of the assumptions that suffice for an Unsatisfiable outcome, for as long.
	Core() []cnf.Lit

	// Close ends every process and goroutine of the solver, and removes its files.
	Close() error
}

// PseudoBoolean is a solver whose back end declares Weighted.
type PseudoBoolean interface {
	SAT

	// AddWeighted adds a constraint for good. It may keep the slices.
	AddWeighted(c cnf.Weighted)
}

// Arithmetic is a solver for linear integer and rational arithmetic, whose back end declares Numbers.
type Arithmetic interface {
	SAT

	// DeclareNumber adds the next numeric variable. They are numbered from 0.
	DeclareNumber(domain linear.Domain)

	// AddLinear adds a constraint for good. It may keep the sum, and must not change it.
	AddLinear(c cnf.Linear)

	// Number is like Value. The caller must not change the result.
	Number(v linear.Var) *big.Rat
}

// Minimiser is an arithmetic solver that can minimise by itself.
type Minimiser interface {
	Arithmetic

	// Minimise is like Solve, and its model gives the objective its least value. If there are models
	// but no least value, the error is [ErrNoMinimum].
	Minimise(ctx context.Context, objective linear.Sum, assumptions ...cnf.Lit) (cnf.Outcome, error)
}

// Aim says which model is wanted.
type Aim struct {
	Low     linear.Sum // should be low, though it need not be least
	Relaxed bool       // integers may be fractional
}

// Approacher is an arithmetic solver that can follow an [Aim].
type Approacher interface {
	Arithmetic

	// Approach is like Solve. Its Unsatisfiable outcome means the same.
	Approach(ctx context.Context, aim Aim, assumptions ...cnf.Lit) (cnf.Outcome, error)
}

// Metered is a solver that knows its memory as it searches.
type Metered interface {
	// Limit makes a search fail with [ErrMemory] when Bytes goes beyond a number.
	Limit(bytes int64)

	// Bytes returns the memory that it holds, roughly.
	Bytes() int64
}

// ErrNoMinimum says that an objective falls without limit, or towards a value that it does not take.
var ErrNoMinimum = errors.New("the objective has no least value")
