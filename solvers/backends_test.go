package solvers_test

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/gini"
	"github.com/reachsat/reachsat/solvers/registry"
)

// withEachBackend runs a test on a fresh formula with each installed back end, and with all of them in a race.
func withEachBackend(t *testing.T, test func(*testing.T, *logic.Formula, *solvers.Session)) {
	run := func(t *testing.T, backends ...solvers.Backend) {
		f := logic.NewFormula()
		s := solvers.Open(f, solvers.Options{}, backends...)
		defer s.Close()
		test(t, f, s)
	}
	var installed []solvers.Backend
	for _, backend := range registry.All() {
		t.Run(backend.Name, func(t *testing.T) {
			if _, err := registry.Find(backend.Name); err != nil {
				t.Skip(err)
			}
			installed = append(installed, backend)
			run(t, backend)
		})
	}
	if len(installed) > 0 {
		t.Run("race", func(t *testing.T) { run(t, installed...) })
	}
}

func TestCore(t *testing.T) {
	withEachBackend(t, func(t *testing.T, f *logic.Formula, s *solvers.Session) {
		vars := variables(f, 6)
		f.Add(logic.AtMostOne, vars[:5]...)
		goals := []logic.Term{vars[5], vars[0], f.Graph.AtLeast(2, vars[1], vars[2], vars[5])}
		if satisfiable(t, s, goals...) {
			t.Fatal("two of the variables are true")
		}
		core := s.Core()
		if !slices.Equal(core, goals[1:]) && (s.Solver() == "gini" || !slices.Equal(core, goals)) {
			t.Errorf("%s gives the core %v of %v", s.Solver(), core, goals)
		}
		if !satisfiable(t, s, goals[2]) || !s.Value(vars[5]) {
			t.Error("the goals have outlived their call")
		}
	})
}

func TestMinimise(t *testing.T) {
	withEachBackend(t, func(t *testing.T, f *logic.Formula, s *solvers.Session) {
		g, domain := f.Graph, linear.Domain{Integer: true, Lower: linear.At(-4), Upper: linear.At(20)}
		x, y := g.NewNumber(domain), g.NewNumber(domain)
		sum := func(ofX, ofY int64) linear.Sum {
			return linear.Sum{{Coefficient: ofX, Var: x}, {Coefficient: ofY, Var: y}}
		}
		f.Add(logic.AtLeastOne, g.Compare(sum(3, 5), linear.Equal, 22), g.Compare(sum(1, 0), linear.Greater, 15))
		for _, c := range []struct {
			goal  logic.Term
			least int64
		}{
			{logic.True, 4}, // at (-1, 5)
			{g.Compare(sum(0, 1), linear.Less, 2), 8}, // at (9, -1)
		} {
			outcome, err := s.Minimise(t.Context(), sum(1, 1), c.goal)
			if outcome != cnf.Satisfiable || sum(1, 1).Value(s.Number).Cmp(big.NewRat(c.least, 1)) != 0 {
				t.Fatalf("got %v, %v; want the value %d", outcome, err, c.least)
			}
		}
		if outcome, err := s.Minimise(t.Context(), sum(1, 1), g.Compare(sum(1, 1), linear.Less, 4)); outcome != cnf.Unsatisfiable {
			t.Errorf("below the least value: got %v, %v", outcome, err)
		}
	})
}

func oneShot(name string, solve solvers.SolveOnce) solvers.Backend {
	return solvers.Backend{Name: name, New: func() (solvers.SAT, error) { return solvers.Restarting(solve), nil }}
}

func TestRaceStopsTheLosers(t *testing.T) {
	f := logic.NewFormula()
	goal := f.Graph.NewVar()
	s := solvers.Open(f, solvers.Options{}, oneShot("patient", func(ctx context.Context, _ *cnf.Problem) (*cnf.Answer, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	}), gini.Backend())
	defer s.Close()
	if !satisfiable(t, s, goal) || s.Solver() != "gini" || !s.Value(goal) {
		t.Errorf("wrong answer from %s", s.Solver())
	}
}

func TestLostRaceNamesEveryFailure(t *testing.T) {
	failing := func(context.Context, *cnf.Problem) (*cnf.Answer, error) { return nil, errors.New("no cheese") }
	s := solvers.Open(logic.NewFormula(), solvers.Options{}, oneShot("one", failing), oneShot("other", failing))
	defer s.Close()
	outcome, err := s.Solve(t.Context())
	if outcome != cnf.Unknown || err == nil || !strings.Contains(err.Error(), "one: no cheese") || !strings.Contains(err.Error(), "other: no cheese") {
		t.Errorf("got %v, %v", outcome, err)
	}
}
