package enginetest

import (
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
)

// Spec reads a net and the query for its target from a text in the format of MIST.
func Spec(tb testing.TB, text string) (*petri.Net, engine.Query) {
	model, err := load.Read(strings.NewReader(text), "test.spec", "")
	if err != nil {
		tb.Fatal(err)
	}
	target, err := model.Target.Predicate(model.Net)
	if err != nil {
		tb.Fatal(err)
	}
	return model.Net, engine.Query{Predicate: target, Witnesses: 1}
}
