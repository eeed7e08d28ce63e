package external_test

import (
	"testing"

	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/external"
	"github.com/reachsat/reachsat/solvers/solvertest"
)

func TestConformance(t *testing.T) {
	for _, backend := range []solvers.Backend{
		external.CaDiCaL(), external.Kissat(), external.MiniSat(), external.CryptoMiniSat(), external.Command("cadical"),
	} {
		t.Run(backend.Name, func(t *testing.T) { solvertest.RunAtMost(t, backend, 25) })
	}
}
