// Package enginetest compares an engine with brute force, on random nets and predicates.
// Only tests import it. It runs an outside solver on certificates.
package enginetest

import (
	"context"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/presburger"
)

// Subject is an engine, and what it must be able to do. It is also given what it cannot do, and must then decline.
type Subject struct {
	Open func(*petri.Net, engine.Resources) engine.Engine

	Features     petri.Features // that it takes
	UpwardClosed bool           // it takes only such predicates
	Certifies    bool

	// The least shares, from 0 to 1, of the reachable and the unreachable predicates that it must settle.
	Finds, Refutes float64
}

// Resources returns resources with no limits, and the given back ends or else the embedded one.
func Resources(backends ...solvers.Backend) engine.Resources {
	if len(backends) == 0 {
		backends = []solvers.Backend{presburger.Backend()}
	}
	return engine.Resources{
		Memory: memory.NewMeter(0), Lemmas: &engine.Lemmas{},
		Solver: func(f *logic.Formula) *solvers.Session { return solvers.Open(f, solvers.Options{}, backends...) },
	}
}

const (
	budget = 3 * pace.Millisecond // for one question
	states = 300
)

type tally struct{ asked, settled float64 }

// Run tests an engine, and its Maximise if it has that.
func Run(t *testing.T, subject Subject) {
	tallies, proofs := map[bool]*tally{false: {}, true: {}}, &Certificates{}
	rapid.Check(t, func(t *rapid.T) {
		r := oracle.Random(t)
		features, fair := subject.Features, r.IntN(8) > 0
		if !fair {
			features = petri.Features{OpenStart: true, Inhibitors: true, Assignments: true}
		}
		net := oracle.CounterNet(t, features)
		g, resources := oracle.Explore(net, states), Resources()
		e := subject.Open(net, resources)
		defer e.Close()
		for range 3 {
			q := Draw(r, g, subject.UpwardClosed && fair)
			query := engine.Query{Predicate: q.Predicate, Deadlock: q.Deadlock, Witnesses: 1, Shortest: r.IntN(6) == 0, Certify: r.IntN(2) == 0}
			t.Logf("%s, shortest %v, certify %v", q.Text, query.Shortest, query.Certify)
			if r.IntN(4) == 0 {
				// An interruption must leave the engine sound.
				_, _ = solve(e, query, pace.Work(r.IntN(50))*pace.Microsecond)
			}
			answer, err := solve(e, query, budget)
			first := slices.IndexFunc(g.States, func(s *oracle.State) bool { return q.Holds(s.Marking) })
			if count := tallies[first >= 0]; fair && !query.Shortest && (first >= 0 || g.Complete) {
				if count.asked++; err == nil {
					count.settled++
				}
			}
			switch {
			case err != nil:
			case len(answer.Witnesses) > 0:
				script := answer.Witnesses[0][0]
				if end := End(t, net, script); !q.Holds(end) {
					t.Fatalf("the witness ends in %v", end)
				}
				if query.Shortest && first >= 0 && script.Steps.Len() > int64(g.States[first].Depth) {
					t.Fatalf("the witness has %d steps, and %d will do", script.Steps.Len(), g.States[first].Depth)
				}
			case first >= 0:
				t.Fatalf("it says unreachable, but %v is reachable", g.States[first].Marking)
			case query.Certify && subject.Certifies:
				proofs.Add(t, q.Text, net, q.Predicate, answer.Proof)
			}
		}
		if m, ok := e.(engine.Maximiser); ok {
			maximise(t, r, m, g)
		}
		checkLemmas(t, g, resources.Lemmas)
	})
	for reachable, least := range map[bool]float64{true: subject.Finds, false: subject.Refutes} {
		count := tallies[reachable]
		chance := 2 * math.Sqrt(count.asked) // four standard deviations, or more
		if t.Logf("reachable %v: it settles %v of %v", reachable, count.settled, count.asked); count.settled+chance < least*count.asked {
			t.Errorf("that is less than the share %v", least)
		}
	}
	if subject.Certifies {
		t.Run("certificates", proofs.Confirm)
	}
}

func solve(e engine.Engine, query engine.Query, work pace.Work) (*engine.Answer, error) {
	ctx, cancel := pace.Within(context.Background(), work)
	defer cancel()
	return e.Solve(ctx, query)
}

// End returns the marking in which a script ends, and fails the test if it does not fire.
func End(t rapid.TB, net *petri.Net, script trace.Script) petri.Marking {
	run, err := trace.Play(context.Background(), net, nil, script)
	if err != nil {
		t.Fatalf("the script %v does not replay: %v", script, err)
	}
	return run.Marking
}

func checkLemmas(t *rapid.T, g *oracle.Graph, lemmas *engine.Lemmas) {
	for _, lemma := range lemmas.After(0) {
		for _, s := range g.States {
			if value(lemma.Sum, s.Marking) < lemma.Bound {
				t.Fatalf("the lemma %v is false in %v", lemma, s.Marking)
			}
		}
	}
}
