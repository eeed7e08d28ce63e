package presburger_test

import (
	"context"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/presburger"
)

// failer is what rapid.T and testing.TB share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func start(t failer, backend solvers.Backend) solvers.Arithmetic {
	t.Helper()
	s, err := backend.New()
	must(t, err)
	return s.(solvers.Arithmetic)
}

// mirror is a solver together with all that it was told, to check its models against.
type mirror struct {
	solvers.Minimiser
	problem cnf.Problem
}

func newMirror(t failer) *mirror {
	return &mirror{Minimiser: start(t, presburger.Backend()).(solvers.Minimiser)}
}

func (m *mirror) newLit() cnf.Lit {
	l := m.problem.NewVar()
	m.Declare(m.problem.Vars)
	return l
}

func (m *mirror) newNumber(d linear.Domain) linear.Var {
	m.problem.Numbers = append(m.problem.Numbers, d)
	m.DeclareNumber(d)
	return linear.Var(len(m.problem.Numbers) - 1)
}

func (m *mirror) clause(lits ...cnf.Lit) {
	m.problem.Add(lits...)
	m.Add(lits)
}

func (m *mirror) constrain(guard cnf.Lit, sum linear.Sum, relation linear.Relation, bound int64) {
	c := cnf.Linear{Guard: guard, Constraint: linear.Constraint{Sum: sum, Relation: relation, Bound: bound}}
	m.problem.Linear = append(m.problem.Linear, c)
	m.AddLinear(c)
}

func (m *mirror) randomLits(r *rand.Rand, n int) (lits []cnf.Lit) {
	for range n {
		lits = append(lits, cnf.Lit(2+r.IntN(2*int(m.problem.Vars))))
	}
	return lits
}

func checkModel(t failer, s solvers.Arithmetic, p *cnf.Problem) {
	t.Helper()
	a := cnf.Answer{Values: make([]bool, p.Vars+1)}
	for v := range p.Vars {
		a.Values[v+1] = s.Value((v + 1).Lit())
	}
	for v := range p.Numbers {
		a.Numbers = append(a.Numbers, s.Number(linear.Var(v)))
	}
	if err := p.Check(&a); err != nil {
		t.Fatalf("%v in the model %v of %+v", err, a, *p)
	}
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func needZ3(tb testing.TB) {
	tb.Helper()
	if _, err := exec.LookPath("z3"); err != nil {
		tb.Skip("needs z3")
	}
}

func outcomeOf(status string) cnf.Outcome {
	return map[string]cnf.Outcome{"sat": cnf.Satisfiable, "unsat": cnf.Unsatisfiable}[strings.TrimSpace(status)]
}

func disagree(a, b cnf.Outcome) bool { return a != b && a != cnf.Unknown && b != cnf.Unknown }

// solve checks the model, if there is one.
func (m *mirror) solve(ctx context.Context, t failer, assumptions ...cnf.Lit) (cnf.Outcome, error) {
	t.Helper()
	outcome, err := m.Solve(ctx, assumptions...)
	if outcome == cnf.Satisfiable {
		checkModel(t, m, m.problem.Assuming(assumptions))
	}
	return outcome, err
}

// between returns a number from low to high, inclusive.
func between(r *rand.Rand, low, high int64) int64 { return low + r.Int64N(high-low+1) }

// sum pairs coefficients with the variables from 0.
func sum(coefficients ...int64) (s linear.Sum) {
	for v, c := range coefficients {
		s = append(s, linear.Monomial{Coefficient: c, Var: linear.Var(v)})
	}
	return s
}
