//go:build !ipasir

package ipasir

import (
	"errors"

	"github.com/reachsat/reachsat/solvers"
)

// Supported says whether this build can load libraries.
const Supported = false

var errUnsupported = errors.New("this build cannot load libraries; rebuild it with: go install -tags ipasir ./cmd/reachsat")

func newSolver(string) (solvers.SAT, error) { return nil, errUnsupported }
func signature(string) (string, error)      { return "", errUnsupported }
