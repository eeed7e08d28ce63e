// Package ipasir loads an incremental SAT solver from a shared library with the IPASIR interface.
//
// Loading needs the build tag ipasir, which makes the program dynamically linked. It does not need cgo.
package ipasir

import (
	"context"

	"github.com/reachsat/reachsat/solvers"
)

// Library describes the solver in a shared library, named by its path or as the system's loader finds it.
func Library(path string) solvers.Backend {
	return solvers.Backend{
		Name: "ipasir:" + path, Summary: "a shared library with the IPASIR interface",
		Capabilities: solvers.Capabilities{Incremental: true, Cores: true},
		New:          func() (solvers.SAT, error) { return newSolver(path) },
		Probe:        func(context.Context) (string, error) { return signature(path) },
		BytesPerVar:  250, BytesPerClause: 64, BytesPerLiteral: 4,
	}
}
