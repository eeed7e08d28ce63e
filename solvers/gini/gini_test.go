package gini_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/gini"
)

func newSolver() solvers.SAT {
	solver, _ := gini.Backend().New()
	return solver
}

func TestCallSequencesAgainstBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random, solver, vars := oracle.Random(t), newSolver(), cnf.Var(0)
		var clauses [][]cnf.Lit
		some := func(n int) (lits []cnf.Lit) {
			for range n {
				lits = append(lits, cnf.Lit(2+random.IntN(2*int(vars))))
			}
			return lits
		}
		for range 14 {
			vars = min(vars+cnf.Var(1+random.IntN(4)), 10)
			solver.Declare(vars)
			for range random.IntN(8) {
				clauses = append(clauses, some([]int{1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 4, 4, 5}[random.IntN(14)]))
				solver.Add(clauses[len(clauses)-1])
			}
			assumptions := some(random.IntN(4))
			satisfies := func(value func(cnf.Lit) bool) bool {
				return !slices.ContainsFunc(clauses, func(c []cnf.Lit) bool { return !slices.ContainsFunc(c, value) }) &&
					!slices.ContainsFunc(assumptions, func(l cnf.Lit) bool { return !value(l) })
			}
			want := cnf.Unsatisfiable
			for a := range 1 << vars {
				if satisfies(func(l cnf.Lit) bool { return (a>>(l.Var()-1)&1 != 0) != l.Negated() }) {
					want = cnf.Satisfiable
				}
			}
			got, err := solver.Solve(t.Context(), assumptions...)
			if err != nil || got != want || got == cnf.Satisfiable && (!satisfies(solver.Value) || solver.Value(vars.Lit()) == solver.Value(vars.Lit().Not())) {
				t.Fatalf("%v under %v: got %d, %v, want %d", clauses, assumptions, got, err, want)
			}
		}
	})
}

// Left to itself, gini forgets this refutation and ends the process at the second call.
func TestSolvingAgainAfterRefutation(t *testing.T) {
	solver := newSolver()
	solver.Declare(4)
	for _, batch := range [][][]cnf.Lit{{{2, 4}, {2, 5}, {3, 4}, {3, 5}}, {{6, 8}}, {}} {
		for _, clause := range batch {
			solver.Add(clause)
		}
		if got, err := solver.Solve(t.Context()); got != cnf.Unsatisfiable {
			t.Fatalf("got %d, %v", got, err)
		}
	}
}

func TestSolverIsUsableAfterInterruption(t *testing.T) {
	// Fifteen pigeons do not fit in fourteen holes, which no clause-learning solver shows in a lifetime.
	const holes = 14
	solver, excused := newSolver(), cnf.Var(holes*(holes+1)+1).Lit()
	sits := func(pigeon, hole int) cnf.Lit { return cnf.Var(1 + pigeon*holes + hole).Lit() }
	solver.Declare(excused.Var())
	for pigeon := range holes + 1 {
		somewhere := []cnf.Lit{excused}
		for hole := range holes {
			somewhere = append(somewhere, sits(pigeon, hole))
			for other := range pigeon {
				solver.Add([]cnf.Lit{sits(pigeon, hole).Not(), sits(other, hole).Not()})
			}
		}
		solver.Add(somewhere)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if got, err := solver.Solve(ctx, excused.Not()); got != cnf.Unknown || !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %d, %v", got, err)
	}
	if got, err := solver.Solve(t.Context(), excused); got != cnf.Satisfiable {
		t.Fatalf("afterwards got %d, %v", got, err)
	}
}
