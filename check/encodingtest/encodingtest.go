// Package encodingtest is the conformance test of encodings. It uses the embedded solver, and no model.
package encodingtest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/registry"
)

// Run fails a test if [Check] finds a fault in an encoding.
func Run(t testing.TB, encoding encodings.Value) {
	t.Helper()
	if err := Check(t.Context(), encoding); err != nil {
		t.Fatal(err)
	}
}

const (
	exhaustive = 7  // up to so many literals, every assignment is tried
	longest    = 40 // beyond, some at and around the bound
	samples    = 12
)

// Check compares an encoding with counting, and returns the first assignment on which they differ.
// It tries constraints of up to 40 literals, with mixed signs and repeats, asserted and under a condition.
func Check(ctx context.Context, encoding encodings.Value) error {
	var choices encodings.Choices
	if err := encoding.Validate(); err != nil {
		return err
	} else if _, err := choices.Set(encoding.String(), encoding); err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 1))
	for n := 2; n <= longest; n += 1 + n/12 {
		for _, c := range constraints(random, choices.Clauses, n) {
			if err := c.check(ctx, random, choices); err != nil {
				return fmt.Errorf("%v: %w", encoding, err)
			}
		}
	}
	return nil
}

// constraint says that the weights of the true literals add up to at most the limit.
type constraint struct {
	variables int
	lits      []int // v for variable v-1, and -v for its negation
	weights   []int64
	limit     int64
	guarded   bool
}

// constraints returns some of n literals, of the kind whose encoding was chosen.
func constraints(random *rand.Rand, choices cnf.Choices, n int) (all []constraint) {
	for round := range 2 * min(n, exhaustive) {
		c := constraint{variables: n, limit: 1, guarded: choices.AtMostOne == nil && round%2 == 1}
		total := int64(0)
		for v := 1; v <= n; v++ {
			weight := int64(1)
			if choices.PseudoBoolean != nil {
				weight += random.Int64N(1 << (1 + round/2))
			}
			c.lits, c.weights, total = append(c.lits, v*(1-2*random.IntN(2))), append(c.weights, weight), total+weight
		}
		if round%3 == 2 { // the first variable occurs twice, with either sign
			c.lits[n-1] = 1 - 2*random.IntN(2)
		}
		if choices.Cardinality != nil && n <= exhaustive {
			c.limit = int64(round / 2)
		} else if choices.AtMostOne == nil {
			c.limit = random.Int64N(total)
		}
		all = append(all, c)
	}
	return all
}

func (c constraint) check(ctx context.Context, random *rand.Rand, choices encodings.Choices) error {
	f := logic.NewFormula()
	variables, terms := make([]logic.Term, c.variables), make([]logic.Term, len(c.lits))
	for v := range variables {
		variables[v] = f.Graph.NewVar()
	}
	for i, l := range c.lits {
		terms[i] = variables[max(l, -l)-1].NotIf(l < 0)
	}
	within := f.Graph.Weighted(c.limit+1, terms, c.weights).Not()
	if choices.Clauses.AtMostOne != nil {
		f.Add(logic.AtMostOne, terms...)
	} else if !c.guarded {
		f.Add(logic.AtLeastOne, within)
	}
	session := solvers.Open(f, solvers.Options{Choices: choices}, registry.Default(false))
	defer session.Close()
	for _, values := range c.assignments(random) {
		meets := c.total(values) <= c.limit
		goals := make([]logic.Term, 0, len(values)+1)
		for v, value := range values {
			goals = append(goals, variables[v].NotIf(!value))
		}
		if c.guarded {
			goals = append(goals, within)
		}
		outcome, err := session.Solve(ctx, goals...)
		if err != nil || (outcome == cnf.Satisfiable) != meets {
			return c.fault(values, outcome, err)
		}
	}
	return nil
}

func (c constraint) fault(values []bool, outcome cnf.Outcome, err error) error {
	said := fmt.Sprintf("at most %d of the literals %v with weights %v, where the variables are %v", c.limit, c.lits, c.weights, values)
	if err != nil {
		return fmt.Errorf("%s: %w", said, err)
	}
	return fmt.Errorf("%s: the true ones weigh %d, and the clauses are %v", said, c.total(values), outcome)
}

func (c constraint) total(values []bool) (total int64) {
	for i, l := range c.lits {
		if values[max(l, -l)-1] == (l > 0) {
			total += c.weights[i]
		}
	}
	return total
}

// assignments returns all of a few variables, and of more the last within the limit and the first beyond it,
// as literals turn true in random orders.
func (c constraint) assignments(random *rand.Rand) (all [][]bool) {
	if c.variables <= exhaustive {
		for bits := range 1 << c.variables {
			values := make([]bool, c.variables)
			for v := range values {
				values[v] = bits>>v&1 != 0
			}
			all = append(all, values)
		}
		return all
	}
	for range samples {
		values := make([]bool, c.variables)
		for _, l := range c.lits {
			values[max(l, -l)-1] = l < 0
		}
		var before []bool
		for _, i := range random.Perm(len(c.lits)) {
			before = append(before[:0], values...)
			if values[max(c.lits[i], -c.lits[i])-1] = c.lits[i] > 0; c.total(values) > c.limit {
				break
			}
		}
		all = append(all, before, values)
	}
	return all
}
