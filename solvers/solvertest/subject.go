package solvertest

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/solvers"
)

// reporter is what testing.T and rapid.T have in common.
type reporter interface {
	Helper()
	Cleanup(func())
	Context() context.Context
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// subject is a solver under test, with a record of what it has been told.
type subject struct {
	t      reporter
	solver solvers.SAT
	told   cnf.Problem
}

func newSubject(t reporter, backend solvers.Backend) *subject {
	solver, err := backend.New()
	if err != nil {
		t.Fatalf("New: %v", err)
	}
	t.Cleanup(func() {
		if err := solver.Close(); err != nil {
			t.Errorf("Close: %v", err)
		}
	})
	_, weighted := solver.(solvers.PseudoBoolean)
	_, numbers := solver.(solvers.Arithmetic)
	if backend.Weighted && !weighted || backend.Numbers && !numbers {
		t.Fatalf("%T lacks the methods for %+v", solver, backend.Capabilities)
	}
	return &subject{t: t, solver: solver}
}

func (s *subject) declare(n cnf.Var) {
	s.told.Vars = max(s.told.Vars, n)
	s.solver.Declare(n)
}

func (s *subject) add(clause ...cnf.Lit) {
	s.told.Add(clause...)
	lent := slices.Clone(clause)
	s.solver.Add(lent)
	clear(lent) // the solver must not have kept it
}

func (s *subject) addWeighted(c cnf.Weighted) {
	s.told.Weighted = append(s.told.Weighted, c)
	s.solver.(solvers.PseudoBoolean).AddWeighted(cnf.Weighted{Lits: slices.Clone(c.Lits), Weights: slices.Clone(c.Weights), Bound: c.Bound})
}

func (s *subject) declareNumber(domain linear.Domain) {
	s.told.Numbers = append(s.told.Numbers, domain)
	s.solver.(solvers.Arithmetic).DeclareNumber(domain)
}

func (s *subject) addLinear(c cnf.Linear) {
	s.told.Linear = append(s.told.Linear, c)
	c.Sum = slices.Clone(c.Sum)
	s.solver.(solvers.Arithmetic).AddLinear(c)
}

// expect solves, and checks the outcome and the model.
func (s *subject) expect(want cnf.Outcome, assumptions ...cnf.Lit) {
	s.t.Helper()
	got, err := s.solver.Solve(s.t.Context(), slices.Clone(assumptions)...)
	s.judge(got, err, want, assumptions)
}

// judge checks what a call has returned, and returns the model if there is one.
func (s *subject) judge(got cnf.Outcome, err error, want cnf.Outcome, assumptions []cnf.Lit) *cnf.Answer {
	s.t.Helper()
	if err != nil || got != want {
		s.t.Fatalf("under %v: got %v, %v; want %v", assumptions, got, err, want)
	}
	if got != cnf.Satisfiable {
		return nil
	}
	model := &cnf.Answer{Outcome: got, Values: make([]bool, s.told.Vars+1)}
	for v := cnf.Var(1); v <= s.told.Vars; v++ {
		if model.Values[v] = s.solver.Value(v.Lit()); model.Values[v] == s.solver.Value(v.Lit().Not()) {
			s.t.Fatalf("variable %d has the same value as its negation", v)
		}
	}
	for v := range s.told.Numbers {
		model.Numbers = append(model.Numbers, s.solver.(solvers.Arithmetic).Number(linear.Var(v)))
	}
	if err := s.told.Assuming(assumptions).Check(model); err != nil {
		s.t.Fatalf("under %v the model is wrong: %v", assumptions, err)
	}
	return model
}
