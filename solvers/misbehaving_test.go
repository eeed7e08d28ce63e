//go:build unix

package solvers_test

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/external"
	"github.com/reachsat/reachsat/solvers/gini"
	"github.com/reachsat/reachsat/solvers/smt"
)

// script returns the command line of a shell script.
func script(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "mock solver")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return "sh '" + path + "'"
}

// responding returns a script that runs one command for each check-sat, and another for each request that follows.
func responding(toCheck, toGet string) string {
	return `while read -r line; do case $line in "(check-sat"*) ` + toCheck + `;; "(get-"*) ` + toGet + `;; esac; done`
}

// openSatisfiable starts a session on a formula that the goal satisfies, and in which something must be true.
// When the test ends, no temporary file may be left.
func openSatisfiable(t *testing.T, backends ...solvers.Backend) (_ *solvers.Session, goal logic.Term) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	f := logic.NewFormula()
	vars := variables(f, 2)
	f.Add(logic.AtLeastOne, vars...)
	s := solvers.Open(f, solvers.Options{}, backends...)
	t.Cleanup(func() {
		if left, err := os.ReadDir(temporary); errors.Join(err, s.Close()) != nil || len(left) > 0 {
			t.Errorf("left behind: %v, %v", left, err)
		}
	})
	return s, vars[0]
}

func TestMisbehavingSolverGivesAnError(t *testing.T) {
	for _, c := range []struct {
		name         string
		backend      func(string) solvers.Backend
		script, want string
	}{
		{"dimacs crash", external.Command, "echo out of cheese >&2; exit 3", "exit status 3: out of cheese"},
		{"dimacs killed after answering", external.Command, "echo s UNSATISFIABLE; kill -9 $$", "signal: killed"},
		{"dimacs long last words", external.Command, "yes blah | head -n 100000 >&2; echo the end >&2; exit 1", "blah the end"},
		{"dimacs silence", external.Command, "exit 20", "no status line"},
		{"dimacs garbage", external.Command, "echo hello", `found "hello"`},
		{"dimacs endless output", external.Command, "yes c", "far longer than an answer"},
		{"dimacs status against answer", external.Command, "echo s UNSATISFIABLE; exit 10", "contradicts"},
		{"dimacs unknown", external.Command, "echo s UNKNOWN", "no answer"},
		{"dimacs no model", external.Command, "echo s SATISFIABLE; exit 10", "model is missing"},
		{"dimacs wrong model", external.Command, "echo s SATISFIABLE; echo v 0; exit 10", "model is wrong"},
		{"dimacs refutes everything", external.Command, "echo s UNSATISFIABLE; exit 20", "known answer"},
		{"smtlib crash", smt.Command, "echo out of cheese >&2; exit 3", "exit status 3: out of cheese"},
		{"smtlib garbage", smt.Command, responding("echo hello", ":"), `found "hello"`},
		{"smtlib endless output", smt.Command, "yes '; a comment that goes on and on'", "far longer than an answer"},
		{"smtlib error before the answer", smt.Command, responding(`echo '(error "no cheese")'; echo unsat`, "echo '()'"), "no cheese"},
		{"smtlib unknown", smt.Command, responding("echo unknown", ":"), `"unknown"`},
		{"smtlib wrong model", smt.Command, responding("echo sat", "echo '((b1 false))'"), "does not satisfy"},
		{"smtlib wrong core", smt.Command, responding("echo unsat", "echo '(b1 (not b1))'"), "not assumed"},
		{"smtlib refutes everything", smt.Command, responding("echo unsat", "echo '()'"), "known answer"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s, goal := openSatisfiable(t, c.backend(script(t, c.script)))
			outcome, err := s.Solve(t.Context(), goal)
			if outcome != cnf.Unknown || err == nil || !strings.Contains(err.Error(), c.want) || len(err.Error()) > 2000 {
				t.Errorf("got %v, %v; want an error with %q", outcome, err, c.want)
			}
		})
	}
}

// lifeline is a named pipe that a script and its children hold open, so that it ends when the last of them does.
type lifeline struct {
	preamble string // of the script
	held     chan struct{}
	released chan struct{}
}

func newLifeline(t *testing.T) lifeline {
	path := filepath.Join(t.TempDir(), "lifeline")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	l := lifeline{"exec 3>'" + path + "'; sleep 3600 & echo >&3\n", make(chan struct{}), make(chan struct{})}
	go func() {
		pipe, err := os.Open(path)
		if err == nil {
			defer pipe.Close()
			_, err = bufio.NewReader(pipe).ReadByte()
		}
		close(l.held)
		if err == nil {
			_, err = io.Copy(io.Discard, pipe)
		}
		if err != nil {
			t.Error(err)
		}
		close(l.released)
	}()
	return l
}

func TestHangingSolverAndItsChildrenEndWithTheContext(t *testing.T) {
	for _, c := range []struct {
		name    string
		backend func(string) solvers.Backend
		setUp   string
	}{
		{"dimacs", external.Command, ""},
		{"dimacs deaf to SIGTERM", external.Command, "trap '' TERM\n"},
		{"smtlib", smt.Command, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			life := newLifeline(t)
			s, goal := openSatisfiable(t, c.backend(script(t, c.setUp+life.preamble+"wait")))
			ctx, cancel := context.WithCancel(t.Context())
			go func() {
				<-life.held
				cancel()
			}()
			if outcome, err := s.Solve(ctx, goal); outcome != cnf.Unknown || !errors.Is(err, context.Canceled) {
				t.Errorf("got %v, %v", outcome, err)
			}
			<-life.released
		})
	}
}

func TestChildrenOfAnAnsweringSolverEndWithTheSession(t *testing.T) {
	for name, mock := range map[string]func(preamble string) solvers.Backend{
		"dimacs": func(preamble string) solvers.Backend {
			return external.Command(script(t, preamble+"echo s SATISFIABLE; echo v 1 2 0"))
		},
		"smtlib": func(preamble string) solvers.Backend {
			return smt.Command(script(t, preamble+responding("echo sat", "echo '((b1 true) (b2 true))'")))
		},
	} {
		t.Run(name, func(t *testing.T) {
			life := newLifeline(t)
			s, goal := openSatisfiable(t, mock(life.preamble))
			if !satisfiable(t, s, goal) || s.Close() != nil {
				t.Error("the answer was not taken")
			}
			<-life.released
		})
	}
}

func TestPlaceholderWithinAWord(t *testing.T) {
	line := script(t, `test $# = 2 && grep -q '^p cnf' "${1#-mono=}" && test "$2" = '$HOME *' && echo s SATISFIABLE && echo v 1 2 0`)
	if s, goal := openSatisfiable(t, external.Command(line+` -mono={} "$HOME *"`)); !satisfiable(t, s, goal) {
		t.Error("the answer was not taken")
	}
}

func TestRaceIsWonDespiteMisbehavingSolvers(t *testing.T) {
	s, goal := openSatisfiable(t,
		external.Command(script(t, "echo s UNSATISFIABLE")), external.Command(script(t, "exit 1")), smt.Command(script(t, "sleep 3600")), gini.Backend())
	if !satisfiable(t, s, goal) || !s.Value(goal) || s.Solver() != "gini" || satisfiable(t, s, goal, goal.Not()) {
		t.Errorf("wrong answer from %s", s.Solver())
	}
}
