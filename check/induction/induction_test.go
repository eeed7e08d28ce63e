package induction_test

import (
	"testing"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/check/induction"
	"github.com/reachsat/reachsat/frontends/petri"
)

func TestAgainstBruteForce(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		Open: func(net *petri.Net, resources engine.Resources) engine.Engine {
			resources.Bound = 6
			return induction.New(net, resources)
		},
		Features: petri.Features{OpenStart: true, Inhibitors: true, Assignments: true},
		Finds:    0.75, Refutes: 0.9, Certifies: true,
	})
}
