package directed_test

import (
	"testing"

	"github.com/reachsat/reachsat/check/directed"
	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/frontends/petri"
)

func TestAgainstBruteForce(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		Open:     func(net *petri.Net, r engine.Resources) engine.Engine { return directed.New(net, r) },
		Features: petri.Features{Inhibitors: true}, Finds: 0.95, Refutes: 0.6,
	})
}
