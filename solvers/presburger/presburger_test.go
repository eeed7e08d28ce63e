package presburger_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/presburger"
	"github.com/reachsat/reachsat/solvers/solvertest"
)

func TestConformance(t *testing.T) { solvertest.Run(t, presburger.Backend()) }

func TestRefutesWhereBranchingOnVariablesDiverges(t *testing.T) {
	m := newMirror(t)
	for range 3 {
		m.newNumber(linear.Domain{Integer: true})
	}
	even, odd, other := m.newLit(), m.newLit(), m.newLit()
	m.constrain(even, sum(1, -2, 0), linear.Equal, 0)
	m.constrain(odd, sum(1, 0, -2), linear.Equal, 1)
	if outcome, err := m.solve(t.Context(), t, other, even, odd); outcome != cnf.Unsatisfiable || len(m.Core()) != 2 {
		t.Errorf("%v (%v) with the core %v", outcome, err, m.Core())
	}
}

// A market split problem (Cornuéjols and Dawande, 1999) is small, and beyond branch and bound.
func TestGivesUpAndStaysUsable(t *testing.T) {
	const rows, columns = 5, 40
	r, m := rand.New(rand.NewPCG(1, 0)), newMirror(t)
	for range columns {
		m.newNumber(linear.Domain{Integer: true, Lower: linear.At(0), Upper: linear.At(1)})
	}
	hopeless := m.newLit()
	for range rows {
		var weights [columns]int64
		total := int64(0)
		for i := range weights {
			weights[i] = between(r, 0, 99)
			total += weights[i]
		}
		m.constrain(hopeless, sum(weights[:]...), linear.Equal, total/2)
	}
	if outcome, err := m.solve(t.Context(), t, hopeless); outcome != cnf.Unknown || !errors.Is(err, presburger.ErrBudget) {
		t.Errorf("%v (%v)", outcome, err)
	}
	if outcome, err := m.solve(t.Context(), t); outcome != cnf.Satisfiable {
		t.Errorf("afterwards: %v (%v)", outcome, err)
	}
}

func TestMinimise(t *testing.T) {
	for name, c := range map[string]struct {
		integer   [2]bool
		sum       linear.Sum
		relation  linear.Relation
		bound     int64
		objective linear.Sum
		want      string // empty if there is no minimum
	}{
		"rational":     {[2]bool{}, sum(3, 2), linear.GreaterOrEqual, 7, sum(1, 1), "7/3"},
		"integer":      {[2]bool{true, true}, sum(3, 2), linear.GreaterOrEqual, 7, sum(1, 1), "3"},
		"mixed":        {[2]bool{true, false}, sum(3, 2), linear.GreaterOrEqual, 7, sum(1, 1), "5/2"},
		"not attained": {[2]bool{true, false}, sum(3, 2), linear.Greater, 7, sum(1, 1), ""},
		"unbounded":    {[2]bool{true, true}, sum(3, -2), linear.Equal, 7, sum(-1, 0), ""},
		"beyond int64": {[2]bool{true, true}, sum(1, 1), linear.LessOrEqual, math.MaxInt64, sum(-4, 0), "-36893488147419103228"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMirror(t)
			for _, integer := range c.integer {
				m.newNumber(linear.Domain{Integer: integer, Lower: linear.At(0)})
			}
			m.constrain(0, c.sum, c.relation, c.bound)
			_, err := m.Minimise(t.Context(), c.objective)
			if c.want == "" {
				if !errors.Is(err, solvers.ErrNoMinimum) {
					t.Errorf("the error is %v", err)
				}
				return
			}
			must(t, err)
			if checkModel(t, m, &m.problem); c.objective.Value(m.Number).RatString() != c.want {
				t.Errorf("the minimum is %v, want %s", c.objective.Value(m.Number), c.want)
			}
		})
	}
}
