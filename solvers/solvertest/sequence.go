package solvertest

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/solvers"
)

// sequence makes random calls on a solver, and follows them by brute force.
type sequence struct {
	*subject
	models models
}

func runSequence(t *rapid.T, backend solvers.Backend) {
	s := &sequence{newSubject(t, backend), everyAssignment()}
	s.declare(rapid.SampledFrom([]cnf.Var{4, maxVars, 6, 2, 0}).Draw(t, "variables"))
	calls := map[string]func(*rapid.T){
		"Add":              s.addClauses,
		"Declare":          s.declareMore,
		"Solve":            s.solve,
		"Solve, cancelled": s.solveCancelled,
	}
	if backend.Weighted {
		calls["AddWeighted"] = s.addRandomWeighted
	}
	if backend.Numbers {
		calls["DeclareNumber"], calls["AddLinear"] = s.declareRandomNumber, s.addRandomLinear
		if _, able := s.solver.(solvers.Minimiser); able {
			calls["Minimise"] = s.minimise
		}
	}
	t.Repeat(calls)
	s.solve(t)
}

// literal draws a literal of a declared variable, of which there is one.
func (s *sequence) literal() *rapid.Generator[cnf.Lit] {
	// Rapid favours small numbers, and multiplying by a large prime spreads them over the literals.
	return rapid.Map(rapid.Uint32Range(0, 1<<10), func(n uint32) cnf.Lit { return cnf.Lit(2 + n*7919%(2*uint32(s.told.Vars))) })
}

func (s *sequence) literals(t *rapid.T, label string, least, most int) []cnf.Lit {
	if s.told.Vars == 0 {
		return nil
	}
	return rapid.SliceOfN(s.literal(), least, most).Draw(t, label)
}

func (s *sequence) declareMore(t *rapid.T) {
	s.declare(min(s.told.Vars+cnf.Var(rapid.IntRange(0, 3).Draw(t, "more")), maxVars))
}

func (s *sequence) addClauses(t *rapid.T) {
	for range rapid.IntRange(1, 4).Draw(t, "clauses") {
		// Short clauses are rare, since little is left to test once the problem is refuted.
		shortest := 2
		if n := rapid.IntRange(0, 63).Draw(t, "shape"); n/4 == 4 {
			shortest = min(n%4, 1)
		}
		clause := s.literals(t, "clause", shortest, 2*shortest)
		s.add(clause...)
		s.models = s.models.where(func(a assignment) bool { return slices.ContainsFunc(clause, a.holds) })
	}
}

func (s *sequence) addRandomWeighted(t *rapid.T) {
	var c cnf.Weighted
	heaviest := rapid.SampledFrom([]int64{1, 7, 1 << 33, 1 << 59}).Draw(t, "heaviest")
	for _, l := range s.literals(t, "literals", 3, maxVars) {
		if !slices.Contains(c.Lits, l) && !slices.Contains(c.Lits, l.Not()) {
			weight := heaviest - rapid.Int64Range(0, heaviest-1).Draw(t, "lighter by")
			c.Lits, c.Weights = append(c.Lits, l), append(c.Weights, weight)
		}
	}
	// A bound at the edge of some of the weights shows a sum that is out by one.
	for _, weight := range c.Weights {
		if rapid.IntRange(0, 2).Draw(t, "counted") == 1 {
			c.Bound += weight
		}
	}
	c.Bound += rapid.Int64Range(-1, 1).Draw(t, "offset")
	s.addWeighted(c)
	s.models = s.models.where(func(a assignment) bool { return a.reaches(c) })
}

func (s *sequence) declareRandomNumber(t *rapid.T) {
	if len(s.told.Numbers) == maxNumbers {
		t.Skip("enough numbers")
	}
	lower := rapid.Int64Range(-3, 2).Draw(t, "lower")
	domain := linear.Domain{Integer: true, Lower: linear.At(lower), Upper: linear.At(lower + maxSpan - rapid.Int64Range(0, maxSpan).Draw(t, "narrower by"))}
	s.models = s.models.withNumber(linear.Var(len(s.told.Numbers)), domain)
	s.declareNumber(domain)
}

func (s *sequence) sum(t *rapid.T) (sum linear.Sum) {
	for range rapid.IntRange(0, 2*len(s.told.Numbers)).Draw(t, "monomials") {
		v := rapid.IntRange(0, len(s.told.Numbers)-1).Draw(t, "number")
		sum = append(sum, linear.Monomial{Coefficient: rapid.Int64Range(-5, 5).Draw(t, "coefficient"), Var: linear.Var(v)})
	}
	return sum
}

func (s *sequence) addRandomLinear(t *rapid.T) {
	c := cnf.Linear{Constraint: linear.Constraint{
		Sum:      s.sum(t),
		Relation: linear.Relation(rapid.IntRange(int(linear.Less), int(linear.Greater)).Draw(t, "relation")),
		Bound:    rapid.Int64Range(-9, 9).Draw(t, "bound"),
	}}
	if s.told.Vars > 0 && rapid.IntRange(0, 7).Draw(t, "guarded") != 5 {
		c.Guard = s.literal().Draw(t, "guard")
	}
	s.addLinear(c)
	s.models = s.models.where(func(a assignment) bool { return a.meets(c) })
}

func (s *sequence) assumptions(t *rapid.T) []cnf.Lit { return s.literals(t, "assumptions", 0, 4) }

func (s *sequence) solve(t *rapid.T) {
	assumptions := s.assumptions(t)
	got, err := s.solver.Solve(t.Context(), slices.Clone(assumptions)...)
	s.verify(got, err, assumptions)
}

// solveCancelled takes either the context's cause or the right answer.
func (s *sequence) solveCancelled(t *rapid.T) {
	assumptions, cause := s.assumptions(t), errors.New("the test lost interest")
	ctx, cancel := context.WithCancelCause(t.Context())
	if rapid.IntRange(0, 3).Draw(t, "when") == 3 {
		go cancel(cause)
	} else {
		cancel(cause)
	}
	if got, err := s.solver.Solve(ctx, slices.Clone(assumptions)...); got != cnf.Unknown || !errors.Is(err, cause) {
		s.verify(got, err, assumptions)
	}
}

func (s *sequence) minimise(t *rapid.T) {
	assumptions, objective := s.assumptions(t), s.sum(t)
	got, err := s.solver.(solvers.Minimiser).Minimise(t.Context(), slices.Clone(objective), slices.Clone(assumptions)...)
	if model := s.verify(got, err, assumptions); model != nil {
		least := big.NewRat(s.models.assuming(assumptions).least(objective), 1)
		if value := objective.Value(model.Number); value.Cmp(least) != 0 {
			t.Fatalf("the objective is %v, and can be %v", value, least)
		}
	}
}

func (s *sequence) verify(got cnf.Outcome, err error, assumptions []cnf.Lit) *cnf.Answer {
	model := s.judge(got, err, s.models.assuming(assumptions).outcome(), assumptions)
	if got == cnf.Unsatisfiable {
		core := s.solver.Core()
		if slices.ContainsFunc(core, func(l cnf.Lit) bool { return !slices.Contains(assumptions, l) }) || len(s.models.assuming(core)) > 0 {
			s.t.Fatalf("%v is no core of %v", core, assumptions)
		}
	}
	return model
}
