package main

import (
	"os"
	"os/exec"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reachsat/reachsat/internal/corpus"
	"github.com/reachsat/reachsat/internal/scripts"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"reachsat": main})
}

func runScripts(t *testing.T, dir string, setup func(*testscript.Env)) {
	params := scripts.Params(dir, setup)
	params.Cmds["solve"] = solve
	testscript.Run(t, params)
}

func TestScripts(t *testing.T) { runScripts(t, "testdata", func(*testscript.Env) {}) }

func TestCorpusScripts(t *testing.T) {
	root := corpus.Path(t, "")
	runScripts(t, "testdata/corpus", func(env *testscript.Env) { env.Setenv("CORPUS", root) })
}

func TestOutsideSolverScripts(t *testing.T) {
	for _, c := range [][3]string{
		{"cadical", "cadical", "cnf"}, {"kissat", "kissat", "cnf"}, {"minisat", "minisat", "cnf"},
		{"cryptominisat", "cryptominisat5", "cnf"}, {"z3", "z3", "smt2"}, {"cvc5", "cvc5", "smt2"},
	} {
		t.Run(c[0], func(t *testing.T) {
			if _, err := exec.LookPath(c[1]); err != nil {
				t.Skipf("needs %s", c[1])
			}
			runScripts(t, "testdata/outside", func(env *testscript.Env) {
				env.Vars = append(env.Vars, "SOLVER="+c[0], "PROGRAM="+c[1], "FORMAT="+c[2])
			})
		})
	}
}

// solve runs $PROGRAM on q.$FORMAT as a user would, and leaves its output in the file "answer".
// The exit statuses of solvers differ, and what they print is for decode to judge.
func solve(ts *testscript.TestScript, _ bool, _ []string) {
	program, problem := ts.Getenv("PROGRAM"), "q."+ts.Getenv("FORMAT")
	ts.Check(os.RemoveAll(ts.MkAbs("answer")))
	if program == "minisat" {
		ts.Logf("%v", ts.Exec(program, problem, "answer"))
		return
	}
	ts.Logf("%v", ts.Exec(program, problem))
	ts.Check(os.WriteFile(ts.MkAbs("answer"), []byte(ts.ReadFile("stdout")), 0o666))
}
