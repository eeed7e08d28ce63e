package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reachsat/reachsat/internal/corpus"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"reachsat": main})
}

func runScripts(t *testing.T, dir string, setup func(*testscript.Env)) {
	testscript.Run(t, testscript.Params{
		Dir: dir, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			setup(env)
			return os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS("../../examples"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "solve": solve},
	})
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

// exits runs "exits STATUS PROGRAM ARGS...", which requires one exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
