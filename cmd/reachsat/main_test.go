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
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

func TestScripts(t *testing.T) { runScripts(t, "testdata", func(*testscript.Env) {}) }

func TestCorpusScripts(t *testing.T) {
	root := corpus.Path(t, "")
	runScripts(t, "testdata/corpus", func(env *testscript.Env) { env.Setenv("CORPUS", root) })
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
