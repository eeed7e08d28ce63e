package presburger_test

import (
	"math/rand/v2"
	"testing"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/solvers/gini"
)

// These take thousands of conflicts, and so reach restarts, reductions and both ways of deciding.
func TestHardClausesAgreeWithGini(t *testing.T) {
	for seed := range uint64(12) {
		r, m := rand.New(rand.NewPCG(seed, 0)), newMirror(t)
		reference, err := gini.Backend().New()
		must(t, err)
		for range 170 {
			if l := m.newLit(); seed%2 == 1 { // an atom on a number of its own changes no answer
				x := linear.Sum{{Coefficient: 1, Var: m.newNumber(linear.Domain{Integer: true})}}
				m.constrain(l, x, linear.Greater, 0)
				m.constrain(l.Not(), x, linear.Less, 0)
			}
		}
		reference.Declare(m.problem.Vars)
		for range 724 {
			clause := m.randomLits(r, 3)
			m.clause(clause...)
			reference.Add(clause)
		}
		want, _ := reference.Solve(t.Context())
		if got, err := m.solve(t.Context(), t); got != want {
			t.Errorf("seed %d: %v (%v), want %v", seed, got, err, want)
		}
	}
}

// BenchmarkIncremental asks many small questions of one solver, each with a form of its own.
func BenchmarkIncremental(b *testing.B) {
	const numbers, calls = 100, 3000
	for b.Loop() {
		r, m := rand.New(rand.NewPCG(1, 0)), newMirror(b)
		var total linear.Sum
		for range numbers {
			total = append(total, linear.Monomial{Coefficient: 1, Var: m.newNumber(linear.Domain{Integer: true, Lower: linear.At(0)})})
		}
		m.constrain(0, total, linear.Equal, 5)
		for range calls {
			goal := m.newLit()
			m.constrain(goal, linear.Sum{total[r.IntN(numbers)], total[r.IntN(numbers)], total[r.IntN(numbers)]}, linear.Greater, between(r, 0, 7))
			if outcome, err := m.Solve(b.Context(), goal); outcome == cnf.Unknown {
				b.Fatal(err)
			}
		}
	}
}
