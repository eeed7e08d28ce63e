package solvertest

import (
	"errors"
	"math"
	"testing"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/solvers"
)

// arithmeticCase is a problem over x and y that brute force cannot decide.
type arithmeticCase struct {
	name        string
	x, y        linear.Domain
	constraints []linear.Constraint
	want        cnf.Outcome
	leastX      string // as a fraction, or "" if x has no least value
}

func arithmeticCases() []arithmeticCase {
	type all = []linear.Constraint
	integer, rational, natural := linear.Domain{Integer: true}, linear.Domain{}, linear.Naturals()
	compare := func(x, y int64, relation linear.Relation, bound int64) linear.Constraint {
		return linear.Constraint{Sum: linear.Sum{{Coefficient: x, Var: 0}, {Coefficient: y, Var: 1}}, Relation: relation, Bound: bound}
	}
	between := all{compare(1, 0, linear.Greater, 0), compare(1, 0, linear.Less, 1)}
	return []arithmeticCase{
		{"a rational between 0 and 1", rational, rational, between, cnf.Satisfiable, ""},
		{"an integer between 0 and 1", integer, rational, between, cnf.Unsatisfiable, ""},
		{"a negative fraction", rational, natural, all{compare(3, -3, linear.Equal, -2)}, cnf.Satisfiable, "-2/3"},
		{"a strict cycle", rational, rational, all{compare(1, -1, linear.Less, 0), compare(1, -1, linear.GreaterOrEqual, 0)}, cnf.Unsatisfiable, ""},
		{"odd and even", integer, integer, all{compare(2, -2, linear.Equal, 1)}, cnf.Unsatisfiable, ""},
		{"no lower bound", integer, natural, all{compare(1, 1, linear.LessOrEqual, 5)}, cnf.Satisfiable, ""},
		{"an empty domain", linear.Domain{Lower: linear.At(1), Upper: linear.At(0)}, integer, nil, cnf.Unsatisfiable, ""},
		{"beyond 64 bits", integer, integer, all{compare(0, -1, linear.LessOrEqual, math.MinInt64), compare(1, -4, linear.Greater, 0)}, cnf.Satisfiable, "36893488147419103233"},
	}
}

func testArithmetic(t *testing.T, backend solvers.Backend) {
	for _, c := range arithmeticCases() {
		t.Run(c.name, func(t *testing.T) {
			s := newSubject(t, backend)
			s.expect(cnf.Satisfiable) // numbers may come after the first call
			s.declareNumber(c.x)
			s.declareNumber(c.y)
			for _, constraint := range c.constraints {
				s.addLinear(cnf.Linear{Constraint: constraint})
			}
			s.expect(c.want)
			if minimiser, able := s.solver.(solvers.Minimiser); able && c.want == cnf.Satisfiable {
				s.expectLeast(minimiser, c.leastX)
				s.expect(c.want)
			}
		})
	}
}

func (s *subject) expectLeast(minimiser solvers.Minimiser, want string) {
	got, err := minimiser.Minimise(s.t.Context(), linear.Sum{{Coefficient: 1, Var: 0}})
	if want == "" {
		if got != cnf.Unknown || !errors.Is(err, solvers.ErrNoMinimum) {
			s.t.Fatalf("Minimise: got %v, %v; want ErrNoMinimum", got, err)
		}
	} else if least := s.judge(got, err, cnf.Satisfiable, nil).Number(0).RatString(); least != want {
		s.t.Fatalf("Minimise: got %s, want %s", least, want)
	}
}

// Feed gives a solver a whole problem, and returns it.
func Feed(s solvers.Arithmetic, p *cnf.Problem) solvers.Arithmetic {
	s.Declare(p.Vars)
	for clause := range p.Clauses() {
		s.Add(clause)
	}
	for _, d := range p.Numbers {
		s.DeclareNumber(d)
	}
	for _, c := range p.Linear {
		s.AddLinear(c)
	}
	return s
}
