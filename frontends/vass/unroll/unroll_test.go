package unroll

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/internal/pace"
)

func drawPlan(t *rapid.T) (*Plan, *oracle.Graph) {
	net := oracle.CounterNet(t, petri.Features{OpenStart: true, Inhibitors: true, Assignments: true})
	plan, err := NewPlan(t.Context(), net, memory.NewMeter(0))
	if err != nil {
		t.Fatal(err)
	}
	return plan, oracle.Explore(net, 200)
}

func TestFactsHoldInEveryState(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plan, g := drawPlan(t)
		f, err := plan.findFacts(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range g.States {
			for _, fact := range slices.Concat(f.bounds, f.traps) {
				if !fact.Sum.AtLeast(s.Marking, fact.Bound) {
					t.Fatalf("%v is false in %v", fact, s.Marking)
				}
			}
			for _, group := range f.exclusions {
				if marked := slices.DeleteFunc(slices.Clone(group), func(p petri.Place) bool { return s.Marking[p] == 0 }); len(marked) > 1 {
					t.Fatalf("%v are all marked in %v", marked, s.Marking)
				}
			}
			for step := range s.Next {
				if !plan.pairs.Fires(step) {
					t.Fatalf("transition %d fires in %v", step, s.Marking)
				}
			}
		}
	})
}

func TestADepthHasAllRunsOfThatLengthAndOnlyRuns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plan, g := drawPlan(t)
		r := oracle.Random(t)
		q, style, depth := enginetest.Draw(r, g, false), Style(r.IntN(3)), r.IntN(4)
		lowered, err := plan.NewPath(logic.NewFormula(), style).Lower(t.Context(), q.Predicate, depth)
		if err != nil {
			t.Fatal(err)
		}
		solver := enginetest.Resources().Solver(lowered.Formula)
		ctx, cancel := pace.Within(t.Context(), 20*pace.Millisecond)
		defer cancel()
		switch outcome, _ := solver.Solve(ctx, lowered.Goal); outcome {
		case cnf.Satisfiable:
			scripts, err := lowered.Decode(t.Context(), g.Net, solver)
			if err != nil || !q.Holds(enginetest.End(t, g.Net, scripts[0])) || style == Steps && scripts[0].Steps.Len() > int64(depth) {
				t.Fatalf("%s: %v, %v", q.Text, scripts, err)
			}
		case cnf.Unsatisfiable:
			if slices.ContainsFunc(g.States, func(s *oracle.State) bool { return s.Depth <= depth && q.Holds(s.Marking) }) {
				t.Fatalf("%s is missed at depth %d in style %d", q.Text, depth, style)
			}
		}
	})
}

// The end of a shortest run refutes the step case at every depth up to its length.
func TestTheStepCaseFailsBelowAReachableTarget(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plan, g := drawPlan(t)
		r := oracle.Random(t)
		for range 4 {
			q := enginetest.Draw(r, g, false)
			first := slices.IndexFunc(g.States, func(s *oracle.State) bool { return q.Holds(s.Marking) })
			if first < 0 || g.Net.OpenStart && !g.Complete { // another start may be nearer
				continue
			}
			f, depth := logic.NewFormula(), min(g.States[first].Depth, 1+r.IntN(5))
			in, err := plan.NewInduction(t.Context(), f, r.IntN(2) == 0)
			if err != nil {
				t.Fatal(err)
			}
			in.Assume(nil)
			goals, err := in.Goals(t.Context(), q.Predicate, depth, true)
			ctx, cancel := pace.Within(context.Background(), 5*pace.Millisecond)
			outcome, _ := enginetest.Resources().Solver(f).Solve(ctx, goals...)
			if cancel(); err != nil || outcome == cnf.Unsatisfiable {
				t.Fatalf("%s at depth %d: %v, %v", q.Text, depth, outcome, err)
			}
		}
	})
}
