package check_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/smtlib"
	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/presburger"
	"github.com/reachsat/reachsat/solvers/solvertest"
)

// counterExport is a random question about a random net, as an engine exports it.
type counterExport struct {
	graph   *oracle.Graph
	text    string
	holds   func(petri.Marking) bool
	options check.Options
	problem string
}

func drawExport(t *rapid.T, format string) counterExport {
	net, r := oracle.CounterNet(t, petri.Features{OpenStart: true, Inhibitors: true, Assignments: true}), oracle.Random(t)
	x := counterExport{graph: oracle.Explore(net, 200)}
	x.options = check.Options{Engine: []string{"state-equation", "bmc", "induction"}[r.IntN(3)], Bound: 1 + r.Int64N(3)}
	x.drawQuestion(r)
	read, err := formula.Read(&source.File{Name: "question", Text: x.text})
	if err != nil {
		t.Fatal(err)
	}
	var problem strings.Builder
	if _, err := check.Export(t.Context(), &problem, format, net, check.Origin{}, check.Formula("question", read[0]), x.options); err != nil {
		t.Fatal(err)
	}
	x.problem = problem.String()
	return x
}

// drawQuestion asks for two places to be near what they are in some state.
func (x *counterExport) drawQuestion(r *rand.Rand) {
	net, near := x.graph.Net, x.graph.States[r.IntN(len(x.graph.States))].Marking
	p, q := r.IntN(len(near)), r.IntN(len(near))
	least, exactly := near[p]+petri.Tokens(r.IntN(2)), near[q]
	x.holds = func(m petri.Marking) bool { return m[p] >= least && m[q] == exactly }
	x.text = fmt.Sprintf("%s (%s >= %d AND %s = %d))", []string{"EF (", "AG (NOT"}[r.IntN(2)], net.Places[p].Name, least, net.Places[q].Name, exactly)
}

// judge decodes an answer, compares the result with brute force, and returns what it came to.
func (x *counterExport) judge(t tester, answer string) string {
	r, err := decode(t, x.graph.Net, check.Origin{}, x.problem, answer)
	first := slices.IndexFunc(x.graph.States, func(s *oracle.State) bool { return x.holds(s.Marking) })
	near := first >= 0 && int64(x.graph.States[first].Depth) <= x.options.Bound
	outcome := "unknown"
	switch {
	case err != nil:
	case r.Reachable && x.holds(r.Witnesses[0].Runs[0].Marking):
		outcome = "reachable"
	case r.Verdict != check.Unknown && !r.Reachable && first < 0 && r.Engine != "bmc":
		outcome = "unreachable"
	case r.Verdict != check.Unknown, near && r.Engine == "bmc" && strings.HasPrefix(x.problem, ";"):
		err = fmt.Errorf("the result is %+v", r)
	}
	if err != nil {
		t.Fatal(err, "\n", x.text, "\n", oracle.Describe(x.graph.Net), "\n", x.problem, answer)
	}
	return x.options.Engine + " " + outcome
}

func requireAllOutcomes(t *testing.T, seen map[string]int) {
	t.Log(seen)
	for _, want := range []string{"state-equation reachable", "state-equation unreachable", "bmc reachable", "induction reachable", "induction unreachable"} {
		if seen[want] == 0 {
			t.Errorf("there was no case of %s", want)
		}
	}
}

func solveEmbedded(t *testing.T, script string) cnf.Outcome {
	_, p, err := smtlib.Read("problem", script)
	if err != nil {
		t.Fatal(err)
	}
	sat, _ := presburger.Backend().New()
	outcome, _ := solvertest.Feed(sat.(solvers.Arithmetic), p).Solve(t.Context())
	return outcome
}

func TestZ3AndTheEmbeddedSolverAgreeOnExports(t *testing.T) {
	var exports []counterExport
	var script strings.Builder
	rapid.Check(t, func(t *rapid.T) {
		if x := drawExport(t, "smt2"); len(exports) < 400 {
			exports = append(exports, x)
			script.WriteString(x.problem + "(echo \"next\")\n(reset)\n")
		}
	})
	output, _ := enginetest.RunSolver(t, "z3", script.String()) // it fails to give values after unsat
	answers, seen := strings.Split(output, "next\n"), map[string]int{}
	if len(answers) != len(exports)+1 {
		t.Fatalf("there are %d answers for %d problems", len(answers)-1, len(exports))
	}
	for i, x := range exports {
		seen[x.judge(t, answers[i])]++
		if ours := solveEmbedded(t, x.problem); ours != cnf.Unknown && (ours == cnf.Satisfiable) != strings.HasPrefix(answers[i], "sat") {
			t.Fatalf("the embedded solver says %v, and z3 %s\n%s", ours, answers[i], x.problem)
		}
	}
	requireAllOutcomes(t, seen)
}

func TestExportsInBitsAgainstOracle(t *testing.T) {
	seen := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		x := drawExport(t, "cnf")
		seen[x.judge(t, solveDIMACS(t, x.problem))]++
	})
	requireAllOutcomes(t, seen)
}

func TestAMillionRoundsDecodeToALoop(t *testing.T) {
	model, err := load.File("testdata/exports/2/model.spec", "")
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if _, err := check.Export(t.Context(), &out, "cnf", model.Net, check.Origin{}, check.Formula("target", model.Target), check.Options{Engine: "bmc", Bound: 1}); err != nil {
		t.Fatal(err)
	}
	problem := out.String()
	answer := solveDIMACS(t, problem)
	r, err := decode(t, model.Net, check.Origin{}, problem, answer)
	if err != nil || !r.Reachable {
		t.Fatalf("%+v, %v", r, err)
	}
	if run := r.Witnesses[0].Runs[0]; run.Start[0] < 1e6 || run.Steps.Len() < 2e6 || len(run.Steps) > 3 {
		t.Errorf("the run is %v from %v", run.Steps, run.Start)
	}
	for want, edit := range map[string][2]string{
		"damaged":           {`"r1" "r2"`, `"r1" r2`},
		`the place "other"`: {`"idle"`, `"other"`},
		"no witness":        {`"idle"`, `"lock"`},
	} {
		if _, err := decode(t, model.Net, check.Origin{}, strings.Replace(problem, edit[0], edit[1], 1), answer); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
