package equation_test

import (
	"testing"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/check/equation"
	"github.com/reachsat/reachsat/frontends/petri"
)

func TestAgainstBruteForce(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		Open:     func(net *petri.Net, r engine.Resources) engine.Engine { return equation.New(net, nil, r) },
		Features: petri.Features{OpenStart: true, Inhibitors: true, Assignments: true}, Certifies: true,
		Finds: 0.9, Refutes: 0.85,
	})
}
