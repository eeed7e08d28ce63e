package solvers_test

import (
	"context"
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/gini"
)

// Constraints and goals come in any order and with either sign, as they do from a series of properties.
func TestEncodingAgainstTruthTables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random, formula := oracle.Random(t), logic.NewFormula()
		terms, solver := oracle.NewTerms(random, formula.Graph), solvers.Open(formula, solvers.Options{}, gini.Backend())
		terms.Exercise(formula, func(goals []logic.Term, want oracle.TruthTable) {
			outcome, err := solver.Solve(t.Context(), goals...)
			if err != nil || (outcome == cnf.Satisfiable) != (want != 0) || want != 0 && !want.At(terms.Assignment(solver.Value)) {
				t.Fatalf("%v, %v; the models are %064b", outcome, err, want)
			}
		})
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
	if outcome, err := solvers.Open(f, solvers.Options{Memory: 1 << 20}, gini.Backend()).Solve(t.Context()); !errors.Is(err, solvers.ErrMemory) {
		t.Errorf("outcome %d, %v", outcome, err)
	}
}

func TestSessionsShareAMeter(t *testing.T) {
	f, meter := logic.NewFormula(), solvers.NewMeter(1<<20)
	f.Add(logic.AtLeastOne, variables(f, 1500)...)
	first, second := solvers.Open(f, solvers.Options{Meter: meter}, gini.Backend()), solvers.Open(f, solvers.Options{Meter: meter}, gini.Backend())
	if _, err := first.Solve(t.Context()); err != nil {
		t.Fatal(err)
	}
	if _, err := second.Solve(t.Context()); !errors.Is(err, solvers.ErrMemory) {
		t.Errorf("beside another session: %v", err)
	}
	first.Close()
	if _, err := second.Solve(t.Context()); err != nil {
		t.Errorf("alone: %v", err)
	}
	if second.Close(); meter.Used() != 0 {
		t.Errorf("%d bytes are still charged", meter.Used())
	}
}

func TestMisdeclaredBackEndsGiveErrors(t *testing.T) {
	boasting := gini.Backend()
	boasting.Numbers = true
	silent := solvers.Backend{Name: "silent", New: func() (solvers.SAT, error) {
		return solvers.Restarting(func(context.Context, *cnf.Problem) (*cnf.Answer, error) { return nil, nil }), nil
	}}
	for _, backend := range []solvers.Backend{boasting, silent} {
		if outcome, err := solvers.Open(logic.NewFormula(), solvers.Options{}, backend).Solve(t.Context()); outcome != cnf.Unknown || err == nil {
			t.Errorf("%s: %v, %v", backend.Name, outcome, err)
		}
	}
}

func TestBackendNeedsNoProbe(t *testing.T) {
	if version, err := (solvers.Backend{Name: "bare"}).Version(t.Context()); version != "" || err != nil {
		t.Errorf("got %q, %v", version, err)
	}
}
