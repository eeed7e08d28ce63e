// Package gophersat is the embedded pseudo-Boolean solver github.com/crillab/gophersat.
//
// Two of its solvers in one process corrupt each other, it can panic, and it cannot be stopped. So each call
// starts the running program again, and there this package solves the problem before main begins.
package gophersat

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/internal/embedded"
	"github.com/reachsat/reachsat/solvers/internal/process"
)

// childVariable is set in the environment of the child process.
const childVariable = "REACHSAT_GOPHERSAT_CHILD"

// Backend describes the solver.
func Backend() solvers.Backend {
	return solvers.Backend{
		Name: "gophersat", Summary: "embedded; takes cardinality and pseudo-Boolean constraints as they are", Trusted: true,
		Capabilities: solvers.Capabilities{Weighted: true},
		New:          func() (solvers.SAT, error) { return solvers.Restarting(solveInChild), nil },
		Probe:        embedded.Probe("github.com/crillab/gophersat"),
		BytesPerVar:  300, BytesPerClause: 130, BytesPerLiteral: 20,
	}
}

func solveInChild(ctx context.Context, p *cnf.Problem) (answer *cnf.Answer, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	// Without a traceback, the end of the child's standard error is the reason for a panic.
	child := process.Command{Program: self, Env: []string{childVariable + "=1", "GOTRACEBACK=none"}}
	err = child.Run(ctx, func(input io.Writer) error {
		_, err := input.Write(packProblem(p))
		return err
	}, func(running *process.Process) error {
		packed, err := io.ReadAll(running.Output(process.OutputLimit(int(p.Vars))))
		if err != nil {
			return err
		}
		if answer, err = unpackAnswer(packed); err != nil && running.Wait() != 0 {
			return running.Failure()
		}
		return err
	})
	return answer, err
}

//nolint:gochecknoinits // only init runs in every program that links the back end, whatever its main does
func init() {
	if os.Getenv(childVariable) == "" {
		return
	}
	if err := serve(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve(input io.Reader, output io.WriteCloser) error {
	packed, err := io.ReadAll(input)
	if err != nil {
		return err
	}
	_, err = output.Write(packAnswer(solve(unpackProblem(packed))))
	return errors.Join(err, output.Close()) // closing spares the parent the wait for our exit
}
