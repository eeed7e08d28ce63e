package smt_test

import (
	"testing"

	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/smt"
	"github.com/reachsat/reachsat/solvers/solvertest"
)

func TestConformance(t *testing.T) {
	for _, backend := range []solvers.Backend{smt.Z3(), smt.CVC5(), smt.Command("z3 -in")} {
		t.Run(backend.Name, func(t *testing.T) { solvertest.RunAtMost(t, backend, 25) })
	}
}
