package forward_test

import (
	"testing"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/check/forward"
	"github.com/reachsat/reachsat/frontends/petri"
)

func open(net *petri.Net, r engine.Resources) engine.Engine { return forward.New(net, r) }

func TestCoverabilityAgainstBruteForce(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{Open: open, UpwardClosed: true, Finds: 0.97, Refutes: 0.9})
}

func TestAnyQuestionAgainstBruteForce(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		Open: open, Features: petri.Features{OpenStart: true, Inhibitors: true, Assignments: true}, Finds: 0.7, Refutes: 0.5,
	})
}
