package gophersat

import (
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/solvers/solvertest"
)

func TestConformance(t *testing.T) { solvertest.RunAtMost(t, Backend(), 40) }

// randomWeighted returns a constraint that about four assignments in five meet.
func randomWeighted(random *rand.Rand, vars int) (c cnf.Weighted) {
	heaviest := []int64{1, 3, 20, 1 << 29, 1 << 58}[random.IntN(5)]
	for _, v := range random.Perm(vars)[:1+random.IntN(min(vars, 12))] {
		weight := 1 + random.Int64N(heaviest)
		c.Lits, c.Weights = append(c.Lits, cnf.Var(v+1).Lit()^cnf.Lit(random.IntN(2))), append(c.Weights, weight)
		if random.IntN(3) == 0 {
			c.Bound += weight
		}
	}
	c.Bound += random.Int64N(2)
	return c
}

func hasModel(p *cnf.Problem) bool {
	answer := &cnf.Answer{Values: make([]bool, p.Vars+1)}
	for truths := range 1 << p.Vars {
		for v := range p.Vars {
			answer.Values[v+1] = truths>>v&1 != 0
		}
		if p.Check(answer) == nil {
			return true
		}
	}
	return false
}

func solveHere(p *cnf.Problem) *cnf.Answer { return solve(unpackProblem(packProblem(p))) }

// Without a process for each, there is time for many problems, and for ones that need a search.
func TestWeightedProblemsAgainstBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const vars = 10
		random, p := oracle.Random(t), &cnf.Problem{Vars: vars}
		literal := func() cnf.Lit { return cnf.Lit(2 + random.IntN(2*vars)) }
		for range random.IntN(20) {
			p.Add(literal(), literal(), literal())
		}
		for range random.IntN(3) {
			p.Add(literal())
		}
		for range random.IntN(16) {
			p.Weighted = append(p.Weighted, randomWeighted(random, vars))
		}
		answer := solveHere(p)
		if answer.Outcome == cnf.Satisfiable && p.Check(answer) != nil || answer.Outcome != cnf.Satisfiable && hasModel(p) {
			t.Fatalf("%+v: got %+v", p, answer)
		}
	})
}

// Constraints that a hidden model only just meets lead to many conflicts, and a wrong lesson from one refutes them.
func TestTightProblemsAreNotRefuted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const vars = 24
		random, p, hidden := oracle.Random(t), &cnf.Problem{Vars: vars}, &cnf.Answer{Values: make([]bool, vars+1)}
		for v := range hidden.Values {
			hidden.Values[v] = random.IntN(2) == 0
		}
		for range vars {
			c := randomWeighted(random, vars)
			c.Bound = 0
			for i, l := range c.Lits {
				if hidden.Value(l) {
					c.Bound += c.Weights[i]
				}
			}
			p.Weighted = append(p.Weighted, c)
		}
		if answer := solveHere(p); answer.Outcome != cnf.Satisfiable || p.Check(answer) != nil {
			t.Fatalf("%+v: got %+v", p, answer)
		}
	})
}

func TestPanicIsAnError(t *testing.T) {
	undeclared := new(cnf.Problem)
	undeclared.Add(cnf.Var(7).Lit())
	if _, err := solveInChild(t.Context(), undeclared); err == nil || !strings.Contains(err.Error(), "index out of range") {
		t.Errorf("got %v", err)
	}
}
