package projection

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/internal/pace"
)

func TestAgainstBruteForce(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{Open: func(net *petri.Net, r engine.Resources) engine.Engine { return New(net, r) }})
}

// Narrow windows make a small net take the paths that a large one does.
func TestNarrowWindowsOnSafeNets(t *testing.T) {
	unreachable, refuted := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		r := oracle.Random(t)
		g := oracle.Explore(oracle.Net(t, oracle.Shape{Extra: 3, Wild: r.IntN(4) == 0}), 2000)
		e := New(g.Net, enginetest.Resources())
		e.widths = []int{1 + r.IntN(5), 3 + r.IntN(8)}
		for range 6 {
			q := enginetest.Draw(r, g, false)
			query := engine.Query{Predicate: q.Predicate, Witnesses: 1}
			brief, stop := pace.Within(t.Context(), pace.Work(r.IntN(20_000)))
			_, _ = e.Solve(brief, query)
			stop()
			_, err := e.Solve(t.Context(), query)
			reachable := slices.ContainsFunc(g.States, func(s *oracle.State) bool { return q.Holds(s.Marking) })
			switch {
			case err == nil && (reachable || g.FirstUnsafe() != nil):
				t.Fatalf("%s is said to be unreachable, and the net safe", q.Text)
			case err == nil:
				refuted++
				fallthrough
			case !reachable && g.Safe():
				unreachable++
			}
		}
	})
	if 2*refuted+20 < unreachable {
		t.Errorf("it refutes %d of %d", refuted, unreachable)
	}
}

// withdrawal says that a request of the tree's first cell falls while the mutex is about to grant it.
func withdrawal(net *petri.Net) engine.Query {
	b, names := predicate.NewBuilder(net), []string{"r2-", "m2+"}
	both := logic.True
	for _, name := range names {
		t, _ := net.TransitionNamed(name)
		both = b.Graph.And(both, b.Enabled(predicate.In(0), t))
	}
	return engine.Query{Predicate: b.Predicate(both, 1), Witnesses: 1}
}

func TestCellsKeepTheirProtocolIfTheirNeighboursDo(t *testing.T) {
	net := generate.ArbiterTree(32)
	if _, err := New(net, enginetest.Resources()).Solve(t.Context(), withdrawal(net)); err != nil {
		t.Error(err)
	}
}

func TestAbandonedWindowsAllowEverything(t *testing.T) {
	net := generate.Buffer(40)
	b := predicate.NewBuilder(net)
	last, _ := net.PlaceNamed("full39")
	query := engine.Query{Predicate: b.Predicate(b.Marked(predicate.In(0), last, 1), 1), Witnesses: 1}
	if _, err := New(net, enginetest.Resources()).Solve(t.Context(), query); !errors.Is(err, errCoarse) {
		t.Errorf("the error is %v", err)
	}
}

func BenchmarkArbiterTree(b *testing.B) {
	net := generate.ArbiterTree(73)
	for b.Loop() {
		ctx, work := pace.Measure(b.Context())
		if _, err := New(net, enginetest.Resources()).Solve(ctx, withdrawal(net)); err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(work()), "work/op")
	}
}
