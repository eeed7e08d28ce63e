package check_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/dimacs"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/solvers/gini"
)

// solveDIMACS does what an outside solver would with a file.
func solveDIMACS(t tester, text string) string {
	_, p, err := dimacs.Read("problem", text)
	if err != nil {
		t.Fatal(err)
	}
	solver, _ := gini.Backend().New()
	solver.Declare(p.Vars)
	for clause := range p.Clauses() {
		solver.Add(clause)
	}
	if outcome, _ := solver.Solve(context.WithoutCancel(t.Context())); outcome != cnf.Satisfiable {
		return "s UNSATISFIABLE\n"
	}
	var out strings.Builder
	for v := cnf.Var(1); v <= p.Vars; v++ {
		fmt.Fprint(&out, map[bool]string{true: " ", false: " -"}[solver.Value(v.Lit())], v)
	}
	return "s SATISFIABLE\nv" + out.String() + " 0\n"
}

func decode(t tester, net *petri.Net, origin check.Origin, problem, answer string) (check.Result, error) {
	exported, err := check.ReadExport(&source.File{Name: "problem", Text: problem})
	if err != nil {
		return check.Result{}, err
	}
	return exported.Decode(t.Context(), net, origin, &source.File{Name: "answer", Text: answer}, check.Options{})
}

func TestExportAndDecodeAgainstOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, random := drawGraph(t, drawShape(t, rapid.Bool().Draw(t, "stg")), 60), oracle.Random(t)
		f := &formulas{Rand: random, g: g, states: 1 + random.IntN(2)}
		f.high, _ = g.InitialLevels()
		text, bad := f.formula(random.IntN(4))
		text += fmt.Sprintf(` & (true | %sP"p0")`, strings.Repeat("$", f.states))
		options := check.Options{Engine: []string{"auto", "state-equation"}[random.IntN(2)], Encodings: drawEncodings(random, ""), Bound: 3}
		var problem strings.Builder
		_, err := check.Export(t.Context(), &problem, "cnf", g.Net, check.Origin{Digest: "same"}, reachText(t, text), options)
		if _, undecided := errors.AsType[*check.UndecidedError](err); undecided && strings.Contains(err.Error(), "through dummies") {
			t.Skip(err)
		} else if err != nil {
			t.Fatal(err)
		}
		r, err := decode(t, g.Net, check.Origin{Digest: "same"}, problem.String(), solveDIMACS(t, problem.String()))
		if err != nil || r.Unchecked != (r.Verdict == check.Holds) {
			t.Fatalf("%+v, %v", r, err)
		}
		if options.Engine = r.Engine; !mayGiveUp(r, options) {
			compare(t, g, r, meaning{states: f.states, bad: bad}, options)
		}
	})
}

func TestDecodeRefusesWhatItCannotTrust(t *testing.T) {
	net, origin := generate.Philosophers(2), check.Origin{Path: "two.g", Digest: "abc"}
	var out strings.Builder
	if _, err := check.Export(t.Context(), &out, "cnf", net, origin, named(t, "deadlock-freeness"), check.Options{}); err != nil {
		t.Fatal(err)
	}
	problem := out.String()
	answer := solveDIMACS(t, problem)
	edit := func(from, to string) string { return strings.Replace(problem, from, to, 1) }
	for want, c := range map[string][2]string{
		"does not satisfy":      {problem, strings.ReplaceAll(answer, "-", "")},
		"has changed":           {edit("sha256 abc", "sha256 abd"), answer},
		"later version":         {edit("export 1", "export 4"), answer},
		"no header":             {"p cnf 1 1\n1 0\n", answer},
		`no line "unsat"`:       {edit("c unsat", "c other"), answer},
		"damaged":               {edit("fires 1", "fires 2"), answer},
		"is no witness":         {edit(`"left0"`, `"left1"`), answer},
		"model does not have":   {edit(`"left0"`, `"left9"`), answer},
		"no property language":  {edit("language standard", "language ltl"), answer},
		`no property "liveness`: {edit("deadlock-freeness", "liveness"), answer},
	} {
		r, err := decode(t, net, origin, c[0], c[1])
		if _, internal := errors.AsType[*check.InternalError](err); err == nil || internal || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, %v, want %q", r.Verdict, err, want)
		}
	}
}

// The files in testdata/exports were written by released versions, and must never be regenerated.
func TestStoredExportsStillDecode(t *testing.T) {
	answers, _ := filepath.Glob("testdata/exports/*/*.answer")
	if len(answers) == 0 {
		t.Fatal("there are no stored exports")
	}
	for _, path := range answers {
		answer, _ := os.ReadFile(path)
		problem, _ := os.ReadFile(strings.TrimSuffix(path, ".answer"))
		models, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "model.*"))
		model, err := load.File(models[0], "")
		if err != nil {
			t.Fatal(err)
		}
		r, err := decode(t, model.Net, check.Origin{Digest: model.Digest()}, string(problem), string(answer))
		if err != nil || !strings.HasPrefix(filepath.Base(path), r.Verdict.String()) {
			t.Errorf("%s: %v, %v", path, r.Verdict, err)
		}
	}
}

func TestDumpedQueriesHaveTheSolversAnswers(t *testing.T) {
	var lock sync.Mutex
	var answers []string
	options := check.Options{Engine: "prefix", Witnesses: 2, DumpQueries: func(name string, write func(io.Writer) error) error {
		var text strings.Builder
		err := write(&text)
		lock.Lock()
		defer lock.Unlock()
		answers = append(answers, name+" "+strings.Fields(solveDIMACS(t, text.String()))[1])
		return err
	}}
	one(t, generate.Philosophers(3), named(t, "deadlock-freeness"), options)
	if got, want := strings.Join(answers, ", "), "000001-prefix.cnf SATISFIABLE, 000002-prefix.cnf UNSATISFIABLE"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
