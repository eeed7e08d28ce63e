package manual

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

// patience only ends a command that hangs. It leaves room for go install with an empty cache.
const patience = 5 * time.Minute

// outsidePrograms matches the names for which a command is skipped if they are not installed.
var outsidePrograms = regexp.MustCompile(
	`(?:^|[\s,:'"|;(])(z3|cvc5|cadical|kissat|minisat|gzip|xz|jq|parallel|dot|sh)(?:$|[\s,'";)])`)

// shell runs the commands of one page.
type shell struct {
	root   string
	runner *interp.Runner
	output transcript
	last   *string // what the last command printed, or nil if it was skipped

	mutex  sync.Mutex // the parts of a pipeline run at once
	want   expectation
	faults []error
}

// expectation is what a page says about the commands of a block.
type expectation struct {
	status *int     // of reachsat; nil for any that is a verdict
	needs  []string // programs, or paths from the root
}

func newShell(t *testing.T, root string) *shell {
	root, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	sh, dir, bin := &shell{root: root}, t.TempDir(), t.TempDir()
	// One processor means one thread, and so the same traces every time.
	environment := append(os.Environ(), "GOMAXPROCS=1", "GOBIN="+bin, "PATH="+bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	sh.runner, err = interp.New(interp.Dir(dir), interp.Env(expand.ListEnviron(environment...)),
		interp.StdIO(nil, &sh.output, &sh.output), interp.ExecHandlers(sh.judge))
	if err := errors.Join(err, os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(filepath.Join(root, "examples")))); err != nil {
		t.Fatal(err)
	}
	return sh
}

// run makes a test of each line, or of the lines that one statement takes.
func (sh *shell) run(t *testing.T, b block, want expectation) {
	script, err := syntax.NewParser().Parse(strings.NewReader(b.text), "")
	if err != nil {
		t.Errorf("%s: %v", b.name(), err)
		return
	}
	for rest := script.Stmts; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Pos().Line() == rest[n-1].End().Line() {
			n++
		}
		line, text := &syntax.File{Stmts: rest[:n]}, b.text[rest[0].Pos().Offset():rest[n-1].End().Offset()]
		rest = rest[n:]
		t.Run(fmt.Sprint("line ", b.line+int(line.Pos().Line())-1), func(t *testing.T) {
			sh.last, sh.want, sh.faults = nil, want, nil
			sh.require(t, text)
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			for _, statement := range line.Stmts {
				sh.note(sh.runner.Run(ctx, statement))
			}
			if sh.last = new(sh.output.take()); sh.faults != nil {
				t.Errorf("%s\n%v\n%s", text, errors.Join(sh.faults...), *sh.last)
			}
		})
	}
}

func (sh *shell) require(t *testing.T, command string) {
	needs := slices.Clone(sh.want.needs)
	// Doubling the commas lets neighbours in a list match.
	for _, match := range outsidePrograms.FindAllStringSubmatch(strings.ReplaceAll(command, ",", ",,"), -1) {
		needs = append(needs, match[1])
	}
	for _, need := range needs {
		_, err := exec.LookPath(need)
		if filepath.IsAbs(need) {
			_, err = os.Stat(need)
		} else if strings.Contains(need, "/") {
			_, err = os.Stat(filepath.Join(sh.root, need))
		}
		if err != nil {
			t.Skipf("needs %s: %s", need, command)
		}
	}
}

// judge records each program that ends badly, even within a pipeline, and tells the shell that it succeeded.
func (sh *shell) judge(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, args []string) error {
		program, fine := args[0], []int{0, 10, 20} // as SAT solvers exit
		switch {
		case program == "go" && len(args) > 1:
			// The sources are in the repository. A test cannot run all tests, so those are only planned.
			command := []string{"go", "-C", sh.root, args[1]}
			if args[1] == "test" {
				command = append(command, "-n")
			}
			args = append(command, args[2:]...)
		case program == "reachsat" && sh.want.status != nil:
			fine = []int{*sh.want.status}
		case program == "reachsat":
			fine = []int{0, 1, 3}
		}
		err := next(ctx, args)
		if status, exited := errors.AsType[interp.ExitStatus](err); (exited || err == nil) && !slices.Contains(fine, int(status)) {
			sh.note(fmt.Errorf("%s exits with status %d", program, int(status)))
		} else if !exited {
			return err
		}
		return nil
	}
}

func (sh *shell) note(fault error) {
	sh.mutex.Lock()
	defer sh.mutex.Unlock()
	if fault != nil {
		sh.faults = append(sh.faults, fault)
	}
}

// transcript collects both output streams of all programs.
type transcript struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.text.Write(data)
}

func (t *transcript) take() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	defer t.text.Reset()
	return t.text.String()
}
