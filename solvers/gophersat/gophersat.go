// Package gophersat is the embedded pseudo-Boolean solver github.com/crillab/gophersat.
//
// Two of its solvers in one process corrupt each other, it can panic, and it cannot be stopped. So each call
// starts the running program again, and there this package solves the problem before main begins.
package gophersat

import (
	"context"
	"encoding/gob"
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

// request is a problem on its way to the child.
type request struct {
	Vars     cnf.Var
	Clauses  []cnf.Lit // each ends with 0
	Weighted []cnf.Weighted
}

func newRequest(p *cnf.Problem) request {
	r := request{Vars: p.Vars, Clauses: make([]cnf.Lit, 0, p.Literals()+p.Len()), Weighted: p.Weighted}
	for clause := range p.Clauses() {
		r.Clauses = append(append(r.Clauses, clause...), 0)
	}
	return r
}

func solveInChild(ctx context.Context, p *cnf.Problem) (*cnf.Answer, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	answer := new(cnf.Answer)
	// Without a traceback, the end of the child's standard error is the reason for a panic.
	child := process.Command{Program: self, Env: []string{childVariable + "=1", "GOTRACEBACK=none"}}
	return answer, child.Run(ctx,
		func(input io.Writer) error { return gob.NewEncoder(input).Encode(newRequest(p)) },
		func(running *process.Process) error {
			output := running.Output(process.OutputLimit(int(p.Vars)))
			err := gob.NewDecoder(output).Decode(answer)
			if err != nil && output.Ended {
				return running.Failure()
			}
			return err
		})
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

func serve(input io.Reader, output io.Writer) error {
	var r request
	if err := gob.NewDecoder(input).Decode(&r); err != nil {
		return fmt.Errorf("%s is set, and standard input has no problem to solve: %w", childVariable, err)
	}
	return gob.NewEncoder(output).Encode(r.solve())
}
