package walk_test

import (
	"testing"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/check/walk"
	"github.com/reachsat/reachsat/frontends/petri"
)

func TestAgainstBruteForce(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		Open:     func(net *petri.Net, r engine.Resources) engine.Engine { return walk.New(net, r) },
		Features: petri.Features{Inhibitors: true, Assignments: true},
		Finds:    0.98,
	})
}
