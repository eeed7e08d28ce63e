package solvers_test

import (
	"context"
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/gini"
)

// Constraints and goals come in any order and with either sign, as they do from a series of properties.
func TestEncodingAgainstTruthTables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random, formula := oracle.Random(t), logic.NewFormula()
		terms, solver := oracle.NewTerms(random, formula.Graph), solvers.Open(formula, solvers.Options{}, gini.Backend())
		allowed := ^oracle.TruthTable(0)
		for range 40 {
			terms.Next()
			if random.IntN(12) == 0 {
				kind := logic.ConstraintKind(random.IntN(2))
				constrained, _, count := terms.Some(2 + random.IntN(3))
				formula.Add(kind, constrained...)
				for a := range 1 << oracle.TableVars {
					if kind == logic.AtLeastOne && count(a) < 1 || kind == logic.AtMostOne && count(a) > 1 {
						allowed &^= 1 << a
					}
				}
			}
			goals, tables, _ := terms.Some(random.IntN(4))
			want := allowed
			for _, table := range tables {
				want &= table
			}
			outcome, err := solver.Solve(t.Context(), goals...)
			if err != nil || (outcome == cnf.Satisfiable) != (want != 0) {
				t.Fatalf("outcome %d, %v; the models are %064b", outcome, err, want)
			}
			model := 0
			for v, variable := range terms.Vars {
				if want != 0 && solver.Value(variable) {
					model |= 1 << v
				}
			}
			if want != 0 && !want.At(model) {
				t.Fatalf("%06b is no model", model)
			}
		}
	})
}

func variables(f *logic.Formula, n int) []logic.Term {
	vars := make([]logic.Term, n)
	for i := range vars {
		vars[i] = f.Graph.NewVar()
	}
	return vars
}

func satisfiable(t *testing.T, s *solvers.Session, goals ...logic.Term) bool {
	t.Helper()
	outcome, err := s.Solve(t.Context(), goals...)
	if err != nil {
		t.Fatal(err)
	}
	return outcome == cnf.Satisfiable
}

func TestAtMostOneExhaustively(t *testing.T) {
	for n := range 45 {
		f := logic.NewFormula()
		vars, s := variables(f, n), solvers.Open(f, solvers.Options{}, gini.Backend())
		f.Add(logic.AtMostOne, vars...)
		for i, a := range vars {
			for j, b := range vars {
				if satisfiable(t, s, a, b) != (i == j) {
					t.Fatalf("variables %d and %d of %d", i, j, n)
				}
			}
		}
	}
}

func TestThresholdsExhaustively(t *testing.T) {
	for n := range 9 {
		f := logic.NewFormula()
		vars, s := variables(f, n), solvers.Open(f, solvers.Options{}, gini.Backend())
		for assignment := range 1 << n {
			goals, count := make([]logic.Term, n), 0
			for i, v := range vars {
				goals[i], count = v.NotIf(assignment>>i&1 == 0), count+assignment>>i&1
			}
			for bound := range n + 2 {
				term := f.Graph.AtLeast(bound, vars...)
				if satisfiable(t, s, append(goals, term)...) != (count >= bound) || satisfiable(t, s, append(goals, term.Not())...) != (count < bound) {
					t.Fatalf("at least %d of %0*b", bound, n, assignment)
				}
			}
		}
	}
}

// fuse ends after its Err has been asked so many times.
type fuse struct {
	context.Context
	left *int
}

func (f fuse) Err() error {
	if *f.left--; *f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestInterruptedLoadingLosesNothing(t *testing.T) {
	f := logic.NewFormula()
	vars, s := variables(f, 30000), solvers.Open(f, solvers.Options{}, gini.Backend())
	for i := 1; i < len(vars); i++ {
		f.Add(logic.AtLeastOne, vars[i-1].Not(), vars[i])
	}
	for interruptions := 0; ; interruptions++ {
		outcome, err := s.Solve(fuse{context.Background(), new(3)}, vars[0], vars[len(vars)-1].Not())
		if err == nil {
			if outcome != cnf.Unsatisfiable || interruptions < 3 {
				t.Errorf("outcome %d after %d interruptions", outcome, interruptions)
			}
			return
		}
	}
}

func TestMemoryLimit(t *testing.T) {
	f := logic.NewFormula()
	f.Add(logic.AtMostOne, variables(f, 10000)...)
	if outcome, err := solvers.Open(f, solvers.Options{Memory: 1 << 20}, gini.Backend()).Solve(t.Context()); !errors.Is(err, memory.ErrLimit) {
		t.Errorf("outcome %d, %v", outcome, err)
	}
}
