package pdr

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/pace"
)

func TestAgainstBruteForce(t *testing.T) {
	for name, patience := range map[string]int{"splitting": 1 << 20, "sampling": -1 << 20} {
		t.Run(name, func(t *testing.T) {
			enginetest.Run(t, enginetest.Subject{
				Open: func(net *petri.Net, r engine.Resources) engine.Engine {
					e := New(net, r)
					e.patience = patience
					return e
				},
				Features:  petri.Features{OpenStart: true, Inhibitors: true, Assignments: true},
				Certifies: true, Finds: 0.85, Refutes: 0.9,
			})
		})
	}
}

// read returns a net, and the query for its own target or else for a formula.
func read(tb testing.TB, spec, text string) (*petri.Net, engine.Query) {
	net, query := enginetest.Spec(tb, spec)
	if text == "" {
		return net, query
	}
	formulas, err := formula.Read(&source.File{Text: text})
	if err == nil {
		query.Predicate, err = formulas[0].Predicate(net)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return net, query
}

func solve(tb testing.TB, e *Engine, query engine.Query, budget pace.Work) *engine.Answer {
	ctx, cancel := pace.Within(tb.Context(), budget)
	defer cancel()
	answer, err := e.Solve(ctx, query)
	if err != nil {
		tb.Fatal(err)
	}
	return answer
}

// walker has one place with two tokens among others with one. Neither pairs nor weights can tell that.
func walker(places int) string {
	var names, rules, start strings.Builder
	for p := range places {
		fmt.Fprintf(&names, " p%d", p)
		fmt.Fprintf(&start, ", p%d=%d", p, 2-min(p, 1))
		for q := range places {
			if q != p {
				fmt.Fprintf(&rules, "p%d>=2, p%d>=1 -> p%[1]d'=p%[1]d-2, p%[2]d'=p%[2]d+1;", p, q)
			}
		}
	}
	return fmt.Sprintf("vars%s rules %s init%s target p1>=2, p2>=2", &names, &rules, start.String()[1:])
}

// floor never lets a fall below 2, which the state equation would allow.
const floor = "vars a down up rules a>=3 -> a'=a-1, down'=down+1; a>=1 -> a'=a+1, up'=up+1; init a=2, down=0, up=0 target a=1"

func TestProofs(t *testing.T) {
	var proofs enginetest.Certificates
	for _, c := range []struct{ name, spec, formula string }{
		{"parity", "vars a rules true -> a'=a+2; a>=2 -> a'=a-2; init a=1 target a=0", ""},
		{"a floor", floor, ""},
		{"a difference", floor, "EF down > up"},
		{"a walker", walker(6), ""},
		{"zero tests", `vars idle readers writers rules
			idle>=1, writers=0 -> idle'=idle-1, readers'=readers+1; readers>=1 -> readers'=readers-1, idle'=idle+1;
			idle>=1, writers=0, readers=0 -> idle'=idle-1, writers'=writers+1; true -> idle'=idle+writers, writers'=0;
			init idle>=1, readers=0, writers=0 target writers>=2 writers>=1, readers>=1`, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			net, query := read(t, c.spec, c.formula)
			query.Certify = true
			e := New(net, enginetest.Resources())
			defer e.Close()
			proofs.Add(t, c.name, net, query.Predicate, solve(t, e, query, 20*pace.Millisecond).Proof)
		})
	}
	proofs.Confirm(t)
}

func TestLoopsAreAccelerated(t *testing.T) {
	net, query := read(t, `vars idle lock busy done rules
		idle>=1, lock>=1 -> idle'=idle-1, lock'=lock-1, busy'=busy+1; busy>=1 -> busy'=busy-1, lock'=lock+1, done'=done+1;
		init idle=1000000000, lock=1, busy=0, done=0 target done>=1000000000`, "")
	e := New(net, enginetest.Resources())
	defer e.Close()
	if end := enginetest.End(t, net, solve(t, e, query, 5*pace.Millisecond).Witnesses[0][0]); !query.Predicate.HoldsIn(end) {
		t.Errorf("the witness ends in %v", end)
	}
}

func TestInvariantsServeTheNextQuery(t *testing.T) {
	net, query := read(t, walker(6), "")
	e := New(net, enginetest.Resources())
	defer e.Close()
	solve(t, e, query, pace.Second)
	checks := e.frames.checks
	_, query = read(t, walker(6), "EF (p1 >= 2 AND p2 >= 2 AND p3 = 0)")
	if answer := solve(t, e, query, pace.Second); len(answer.Witnesses) > 0 || checks == 0 || e.frames.checks > checks {
		t.Errorf("%d witnesses, after %d and then %d checks", len(answer.Witnesses), checks, e.frames.checks)
	}
}

func TestFloorsArePublished(t *testing.T) {
	net, query := read(t, floor, "")
	resources := enginetest.Resources()
	e := New(net, resources)
	defer e.Close()
	solve(t, e, query, pace.Second)
	if lemmas := resources.Lemmas.After(0); !slices.ContainsFunc(lemmas, func(i petri.Inequality) bool {
		return i.Bound == 2 && slices.Equal(i.Sum, petri.Sum{{Place: 0, Weight: 1}})
	}) {
		t.Errorf("the lemmas are %v", lemmas)
	}
}

func BenchmarkWalker(b *testing.B) {
	net, query := read(b, walker(14), "")
	for b.Loop() {
		e := New(net, enginetest.Resources())
		solve(b, e, query, 10*pace.Second)
		if err := e.Close(); err != nil {
			b.Fatal(err)
		}
	}
}
