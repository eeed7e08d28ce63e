package enginetest

import (
	"context"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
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

// Deadlock returns the query for a deadlock.
func Deadlock(net *petri.Net) engine.Query {
	b := predicate.NewBuilder(net)
	return engine.Query{Predicate: b.Predicate(b.Deadlock(predicate.In(0)), 1), Witnesses: 1, Deadlock: true}
}

// Within returns a context with a budget of work, which lasts until the test ends.
func Within(tb interface{ Cleanup(func()) }, work pace.Work) context.Context {
	ctx, cancel := pace.Within(context.Background(), work)
	tb.Cleanup(cancel)
	return ctx
}
