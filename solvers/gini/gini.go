// Package gini is the embedded SAT solver github.com/go-air/gini, with its faults worked around. It starts no process.
package gini

import (
	"context"
	"runtime"
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/internal/embedded"
)

// Backend describes the solver.
func Backend() solvers.Backend {
	return solvers.Backend{
		Name: "gini", Summary: "embedded; the default for Boolean problems", Trusted: true,
		Capabilities: solvers.Capabilities{Incremental: true, Cores: true},
		New:          func() (solvers.SAT, error) { return new(solver), nil },
		Probe:        embedded.Probe("github.com/go-air/gini"),
		BytesPerVar:  500, BytesPerClause: 50, BytesPerLiteral: 8,
	}
}

// solver relies on cnf.Lit and z.Lit having the same layout.
type solver struct {
	gini *gini.Gini

	// gini forgets a conflict that needed no assumption, and its next call can end the process.
	refuted bool
	core    []cnf.Lit
}

// Declare registers every variable, since gini gives no value to one that is in no clause.
func (s *solver) Declare(n cnf.Var) {
	if n = max(n, 1); s.gini == nil {
		s.gini = gini.NewV(int(n) + int(n)/8)
	}
	if z.Var(n) > s.gini.MaxVar() {
		s.addTautology(n)
	}
}

func (s *solver) addTautology(v cnf.Var) { s.Add([]cnf.Lit{v.Lit(), v.Lit().Not()}) }

func (s *solver) Add(clause []cnf.Lit) {
	if s.gini == nil {
		s.Declare(1)
	}
	if s.refuted {
		return
	}
	for _, l := range clause {
		s.gini.Add(z.Lit(l))
	}
	s.gini.Add(z.LitNull)
}

func (s *solver) Solve(ctx context.Context, assumptions ...cnf.Lit) (cnf.Outcome, error) {
	s.Declare(1)
	if s.core = nil; s.refuted {
		return cnf.Unsatisfiable, nil
	}
	if ctx.Err() != nil {
		return cnf.Unknown, context.Cause(ctx)
	}
	for _, l := range assumptions {
		s.gini.Assume(z.Lit(l))
	}
	switch s.search(ctx) {
	case 1:
		return cnf.Satisfiable, nil
	case -1:
		for _, l := range s.gini.Why(nil) {
			s.core = append(s.core, cnf.Lit(l))
		}
		s.refuted = len(s.core) == 0
		// Adding a clause clears the stored conflict, which gini would go on to analyse wrongly.
		s.addTautology(1)
		return cnf.Unsatisfiable, nil
	}
	return cnf.Unknown, context.Cause(ctx)
}

// search polls, because gini's Wait cannot be interrupted and its Try leaves a deadline behind.
// Sleeping for a fixed share of the time so far keeps the delay small for short and long searches.
func (s *solver) search(ctx context.Context) int {
	if ctx.Done() == nil {
		return s.gini.Solve()
	}
	running, start := s.gini.GoSolve(), time.Now()
	for ctx.Err() == nil {
		if result, done := running.Test(); done {
			return result
		}
		if elapsed := time.Since(start); elapsed < 2*time.Millisecond {
			runtime.Gosched()
		} else {
			time.Sleep(min(elapsed/64, 5*time.Millisecond))
		}
	}
	return running.Stop()
}

func (s *solver) Core() []cnf.Lit      { return s.core }
func (s *solver) Close() error         { return nil }
func (s *solver) Value(l cnf.Lit) bool { return s.gini.Value(z.Lit(l)) }
