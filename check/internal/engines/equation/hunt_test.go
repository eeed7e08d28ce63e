package equation

import (
	"testing"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

// Detours exclude runs, so their failure must not pass for a refutation, wherever the budget ends.
func TestDetoursProveNothing(t *testing.T) {
	nb := petri.NewBuilder("source")
	p := nb.Place("p", 0)
	nb.Arc(petri.Out, nb.Transition("t"), p, 1)
	net, err := nb.Build()
	if err != nil {
		t.Fatal(err)
	}
	b := predicate.NewBuilder(net)
	query := engine.Query{Predicate: b.Predicate(b.Marked(predicate.In(0), p, 2), 1), Witnesses: 1}
	found := false
	for budget := pace.Work(0); budget < 20*pace.Microsecond; budget += 50 {
		e := New(net, nil, enginetest.Resources())
		r := e.relax(t.Context())
		e.hunts[r.holds(query.Predicate)] = &hunt{detours: []logic.Term{r.idle(0)}}
		ctx, cancel := pace.Within(t.Context(), budget)
		answer, err := e.Solve(ctx, query)
		if cancel(); err == nil && len(answer.Witnesses) == 0 {
			t.Fatalf("with a budget of %d it says unreachable", budget)
		}
		found = found || err == nil
	}
	if !found {
		t.Error("it never finds the witness")
	}
}
