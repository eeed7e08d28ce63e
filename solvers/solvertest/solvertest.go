// Package solvertest is the conformance test of solver back ends. Only tests import it.
package solvertest

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/solvers"
)

// Run tests that a back end does what the interfaces of package solvers and its own capabilities promise.
// It skips a solver that is not installed, which it takes a failure of both New and Probe to mean.
//
// The call sequences come from pgregory.net/rapid, which shrinks one that fails. RAPID_CHECKS sets
// their number and RAPID_SEED their seed.
func Run(t *testing.T, backend solvers.Backend) { RunAtMost(t, backend, math.MaxInt) }

// RunAtMost is like [Run], with a limit on the number of sequences for a back end that is slow to start.
func RunAtMost(t *testing.T, backend solvers.Backend, sequences int) {
	probe(t, backend)
	t.Run("sequences", func(t *testing.T) {
		started, passed := 0, 0
		rapid.Check(t, func(t *rapid.T) {
			// After a failure the limit is off, so that shrinking can go on.
			if started == passed && passed >= sequences {
				return
			}
			started++
			runSequence(t, backend)
			passed++
		})
	})
	t.Run("nothing declared", func(t *testing.T) { testNothingDeclared(t, backend) })
	t.Run("again after a refutation", func(t *testing.T) { testAgainAfterRefutation(t, backend) })
	t.Run("more than a pipe holds", func(t *testing.T) { testLongProblem(t, backend) })
	t.Run("interruption", func(t *testing.T) { testInterruption(t, backend) })
	t.Run("several at once", func(t *testing.T) { testSeveralAtOnce(t, backend) })
	if backend.Numbers {
		t.Run("arithmetic", func(t *testing.T) { testArithmetic(t, backend) })
	}
}

func probe(t *testing.T, backend solvers.Backend) {
	if backend.Probe == nil {
		return
	}
	version, err := backend.Probe(t.Context())
	if err == nil && version != "" {
		t.Logf("%s %s", backend.Name, version)
		return
	}
	solver, missing := backend.New()
	if missing != nil && err != nil {
		t.Skipf("%s is not installed: %v", backend.Name, err)
	}
	if missing == nil {
		solver.Close()
	}
	t.Fatalf("Probe returned %q, %v", version, err)
}
