package equation_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/check/internal/engines/equation"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/vass"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers/gini"
)

func TestAgainstBruteForce(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		Open:     func(net *petri.Net, r engine.Resources) engine.Engine { return equation.New(net, nil, r) },
		Features: petri.Features{OpenStart: true, Inhibitors: true, Assignments: true}, Certifies: true,
		Finds: 0.93, Refutes: 0.88,
	})
}

// question reads a net with the places a to e in the syntax of MIST.
func question(tb testing.TB, rules, start, target string) (*petri.Net, engine.Query) {
	for _, p := range "abcde" {
		if !strings.ContainsRune(start, p) {
			start += fmt.Sprintf(", %c=0", p)
		}
	}
	return enginetest.Spec(tb, fmt.Sprintf("vars a b c d e\nrules %s\ninit %s\ntarget %s\n", rules, start, target))
}

func open(tb testing.TB, net *petri.Net, r engine.Resources) *equation.Engine {
	e := equation.New(net, nil, r)
	tb.Cleanup(func() { _ = e.Close() })
	return e
}

const (
	shuttle  = "a>=1 -> a'=a-1, b'=b+1; b>=1 -> b'=b-1, a'=a+1;"
	trap     = shuttle + "a>=1, b>=1 -> a'=a-1;"
	twoModes = "a>=1 -> c'=c+1; a>=1 -> a'=a-1, b'=b+1; b>=1, c>=2 -> c'=c-2, d'=d+1;"
	borrower = shuttle + "a>=1, b>=1 -> c'=c+1; d>=1 -> d'=d-1, a'=a+1, e'=e+1; a>=1, e>=1 -> a'=a-1, e'=e-1, d'=d+1;"
)

func TestRefinements(t *testing.T) {
	var proofs enginetest.Certificates
	for _, c := range []struct{ name, rules, start, target string }{
		{"signs", "b>=1 -> c'=c+1;", "a=1", "c>=1"},
		{"trap", trap, "a=2", "a=0, b=0"},
		{"siphon of the columns in use", "a>=1 -> a'=a-1, b'=b+1; b>=1 -> c'=c+1;", "a=1", "a>=1, c>=1"},
		{"trap of the columns in use", "-> a'=a+1; a>=1 -> b'=b+1; a>=1 -> a'=a-1, c'=c+1;", "a=0", "a=0, b>=1, c=0"},
		{"level of a read arc", "-> a'=a+1, b'=b+1; a>=5 -> c'=c+1; a>=1 -> a'=a-1;", "a=0", "b in [0,4], c>=1"},
		{"lower bound", "a>=3 -> a'=a-1, b'=b+1; a>=1 -> a'=a+1, c'=c+1;", "a=2", "a in [0,1]"},
		{"lower bound of a sum", shuttle + "a>=2, b>=2 -> a'=a-1;", "a=9", "a in [0,1], b in [0,1]"},
		{"first firing", shuttle + "a>=1, b>=1 -> c'=c+1;", "a=1", "c>=1"},
		{"inhibitor", "a=0 -> b'=b+1; a>=1 -> a'=a-1, c'=c+1; -> a'=a+1;", "a=1", "b>=1, c=0"},
		{"open start", "a>=3 -> b'=b+1;", "a>=1", "a in [0,2], b>=1"},
		{"idle transfer", "c>=1 -> b'=b+a, a'=0, c'=c-1;", "a=2, c=1", "b>=1, c>=1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			net, query := question(t, c.rules, c.start, c.target)
			lowerer, resources := vass.NewLowerer(net), enginetest.Resources()
			lowered, _ := lowerer.Lower(query.Predicate, nil)
			if outcome, _ := resources.Solver(lowerer.Formula()).Solve(t.Context(), lowered.Goal); outcome != cnf.Satisfiable {
				t.Fatal("the equation alone refutes it")
			}
			query.Certify = true
			answer, err := open(t, net, resources).Solve(t.Context(), query)
			if err != nil || len(answer.Witnesses) > 0 {
				t.Fatalf("got %v, %v", answer, err)
			}
			proofs.Add(t, c.name, net, query.Predicate, answer.Proof)
		})
	}
	proofs.Confirm(t)
}

func TestWitnesses(t *testing.T) {
	for _, c := range []struct{ name, rules, start, target string }{
		{"billions of firings", twoModes, "a=1", "d>=3000000000"},
		{"member of a column", "a>=1, c>=1 -> b'=b+1; a>=1 -> b'=b+1; b>=1 -> c'=c+1;", "a=1", "b>=5000"},
		{"borrowed token", borrower, "a=1, d=1", "c=1, e=0"},
		{"open start", "a>=7 -> b'=b+1;", "a>=1", "b=1"},
		{"transfer", "-> a'=a+1; -> b'=b+a, a'=0;", "a=0", "a=0, b=3"},
	} {
		t.Run(c.name, func(t *testing.T) {
			net, query := question(t, c.rules, c.start, c.target)
			answer, err := open(t, net, enginetest.Resources()).Solve(t.Context(), query)
			if err != nil || len(answer.Witnesses) == 0 {
				t.Fatalf("got %v, %v", answer, err)
			}
			if end := enginetest.End(t, net, answer.Witnesses[0][0]); !query.Predicate.HoldsIn(end) {
				t.Errorf("the witness ends in %v", end)
			}
		})
	}
}

func TestMaximise(t *testing.T) {
	const d = 3
	for _, c := range []struct {
		name, rules, start string
		want               petri.Tokens
	}{
		{"rounded optimum", "a>=3 -> a'=a-3, d'=d+2;", "a=1000001", 666666},
		{"optimum that is refined away", "a>=3 -> a'=a-1, d'=d+1;", "a=100", 98},
		{"ray that is refined away", shuttle + "a>=1, b>=1 -> d'=d+1;", "a=1", 0},
		{"one pump after another", twoModes, "a=1", petri.Unlimited},
	} {
		t.Run(c.name, func(t *testing.T) {
			net, _ := question(t, c.rules, c.start, "d>=1")
			sum := petri.Sum{{Place: d, Weight: 1}}
			known := enginetest.NewRange(t, net, sum)
			err := open(t, net, enginetest.Resources()).Maximise(t.Context(), sum, known)
			if err != nil || known.Reached != c.want || known.Ceiling != c.want {
				t.Errorf("got %d to %d (%v), want %d", known.Reached, known.Ceiling, err, c.want)
			}
		})
	}
}

func TestTrapsArePublishedAndLeftOutOfOtherProofs(t *testing.T) {
	net, query := question(t, trap, "a=2", "a=0, b=0")
	resources := enginetest.Resources()
	e := open(t, net, resources)
	if _, err := e.Solve(t.Context(), query); err != nil {
		t.Fatal(err)
	}
	both := petri.Sum{{Place: 0, Weight: 1}, {Place: 1, Weight: 1}}
	if lemmas := resources.Lemmas.After(0); len(lemmas) != 1 || !slices.Equal(lemmas[0].Sum, both) || lemmas[0].Bound != 1 {
		t.Errorf("the lemmas are %v", lemmas)
	}
	b := predicate.NewBuilder(net)
	query = engine.Query{Predicate: b.Predicate(b.AtLeast(predicate.In(0), both, 3), 1), Witnesses: 1, Certify: true}
	size := func(e *equation.Engine) int {
		answer, err := e.Solve(t.Context(), query)
		if err != nil {
			t.Fatal(err)
		}
		return len(answer.Proof.Graph.Cone(answer.Proof.Invariant))
	}
	if got, want := size(e), size(open(t, net, enginetest.Resources())); got != want {
		t.Errorf("the proof has %d nodes, and %d will do", got, want)
	}
}

func TestLimitsLeaveTheQuestionOpen(t *testing.T) {
	net, query := question(t, "a>=1 -> b'=b+1; b>=1 -> b'=b-1, c'=c+1;", "a=1", "c=1000")
	if answer, err := open(t, net, enginetest.Resources(gini.Backend())).Solve(t.Context(), query); err == nil && len(answer.Witnesses) == 0 {
		t.Error("a solver with short numbers refutes it")
	}
	resources := enginetest.Resources()
	resources.Memory = memory.NewMeter(100)
	if _, err := open(t, net, resources).Solve(t.Context(), query); !errors.Is(err, memory.ErrLimit) {
		t.Errorf("with no memory: %v", err)
	}
	net, query = question(t, "-> a'=a+4000000000000000000, b'=b+1;", "a=0", "b>=2")
	if _, err := open(t, net, enginetest.Resources()).Solve(t.Context(), query); !errors.Is(err, petri.ErrOverflow) {
		t.Errorf("with too many tokens: %v", err)
	}
}

// walkers is a ring in which a second token jumps to any near place that has one. Only rounding shows that it stays alone.
func walkers(n int) string {
	var places, rules, start []string
	for i := range n {
		places, start = append(places, fmt.Sprint("p", i)), append(start, fmt.Sprintf("p%d=%d", i, 1+max(0, 1-i)))
		for _, step := range []int{1, 2, 3, n - 3, n - 2, n - 1} {
			rules = append(rules, fmt.Sprintf("p%[1]d>=2, p%[2]d>=1 -> p%[1]d'=p%[1]d-2, p%[2]d'=p%[2]d+1;", i, (i+step)%n))
		}
	}
	return fmt.Sprintf("vars %s\nrules %s\ninit %s\ntarget p5>=2, p%d>=2\n", strings.Join(places, " "), strings.Join(rules, "\n"), strings.Join(start, ", "), n-5)
}

func refute(ctx context.Context, tb testing.TB, net *petri.Net, query engine.Query) {
	if answer, err := equation.New(net, nil, enginetest.Resources()).Solve(ctx, query); err != nil || len(answer.Witnesses) > 0 {
		tb.Fatalf("got %v, %v", answer, err)
	}
}

func TestRounding(t *testing.T) {
	net, query := enginetest.Spec(t, walkers(60))
	ctx, cancel := pace.Within(t.Context(), 50*pace.Millisecond)
	defer cancel()
	refute(ctx, t, net, query)
}

// Tokens come and go in pairs, on neighbours in an odd ring. So there is a rational way to lose the only one.
func TestParityInALargeNet(t *testing.T) {
	const n = 601
	var places, rules, empty []string
	for i := range n {
		places, empty = append(places, fmt.Sprint("p", i)), append(empty, fmt.Sprintf("p%d=0", i))
		rules = append(rules, fmt.Sprintf("true -> p%[1]d'=p%[1]d+1, p%[2]d'=p%[2]d+1; p%[1]d>=1, p%[2]d>=1 -> p%[1]d'=p%[1]d-1, p%[2]d'=p%[2]d-1;", i, (i+1)%n))
	}
	net, query := enginetest.Spec(t, fmt.Sprintf("vars %s\nrules %s\ninit p0=1, %s\ntarget %s\n",
		strings.Join(places, " "), strings.Join(rules, "\n"), strings.Join(empty[1:], ", "), strings.Join(empty, ", ")))
	refute(enginetest.Within(t, 60*pace.Millisecond), t, net, query)
}

// BenchmarkRefute also shows the work that is reported, which should be near the time.
func BenchmarkRefute(b *testing.B) {
	net, query := enginetest.Spec(b, walkers(300))
	ctx, spent := pace.Measure(b.Context())
	for b.Loop() {
		refute(ctx, b, net, query)
	}
	b.ReportMetric(float64(spent())/float64(b.N), "work/op")
}
