package cnf_test

import (
	"context"
	"math/big"
	"slices"
	"testing"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/gini"
)

// tester is what testing.T and rapid.T share.
type tester interface {
	Context() context.Context
	Fatalf(format string, args ...any)
}

// harness moves what an encoder makes into a SAT solver.
type harness struct {
	*logic.Formula
	t       tester
	encoder *cnf.Encoder
	solver  solvers.SAT
}

func newHarness(t tester, options cnf.Options) *harness {
	solver, err := gini.Backend().New()
	if err != nil {
		t.Fatalf("%v", err)
	}
	f := logic.NewFormula()
	return &harness{f, t, cnf.NewEncoder(f, options), solver}
}

func variables(g *logic.Graph, n int) []logic.Term {
	vars := make([]logic.Term, n)
	for i := range vars {
		vars[i] = g.NewVar()
	}
	return vars
}

func (h *harness) encode() *cnf.Problem {
	if err := h.encoder.Encode(h.t.Context()); err != nil {
		h.t.Fatalf("%v", err)
	}
	return &h.encoder.Problem
}

func (h *harness) satisfiable(goals ...logic.Term) bool {
	assumptions := make([]cnf.Lit, len(goals))
	for i, goal := range goals {
		assumptions[i] = h.encoder.Implying(goal)
	}
	p := h.encode()
	h.solver.Declare(p.Vars)
	for clause := range p.Clauses() {
		h.solver.Add(clause)
	}
	for _, c := range p.Weighted {
		h.addWeighted(c)
	}
	p.Discard(p.Len())
	p.Weighted = nil
	outcome, err := h.solver.Solve(h.t.Context(), assumptions...)
	if err != nil {
		h.t.Fatalf("%v", err)
	}
	return outcome == cnf.Satisfiable
}

// addWeighted checks the invariants of a constraint, and forbids each set of literals to be false that
// weighs more than the constraint can spare.
func (h *harness) addWeighted(c cnf.Weighted) {
	total, seen := int64(0), map[cnf.Var]bool{}
	for i, l := range c.Lits {
		if total += c.Weights[i]; c.Weights[i] <= 0 || total < 0 || seen[l.Var()] {
			h.t.Fatalf("malformed: %v", c)
		}
		seen[l.Var()] = true
	}
	var forbid func(from int, spare, rest int64, clause []cnf.Lit)
	forbid = func(from int, spare, rest int64, clause []cnf.Lit) {
		if spare < 0 {
			h.solver.Add(clause)
			return
		}
		for i := from; rest > spare; i++ {
			rest -= c.Weights[i]
			forbid(i+1, spare-c.Weights[i], rest, append(clause, c.Lits[i]))
		}
	}
	forbid(0, total-c.Bound, total, nil)
}

func (h *harness) value(variable logic.Term) bool {
	l, mentioned := h.encoder.LitOf(variable)
	return mentioned && h.solver.Value(l)
}

func choose(t tester, settings ...string) cnf.Choices {
	var c encodings.Choices
	for _, setting := range settings {
		if _, err := c.Set(setting); err != nil {
			t.Fatalf("%v", err)
		}
	}
	return c.Clauses
}

func settingsOf(name string) (settings []string) {
	table := encodings.Table()
	for _, value := range table[slices.IndexFunc(table, func(k encodings.Key) bool { return k.Name == name })].Values {
		settings = append(settings, name+"="+value)
	}
	return settings
}

// forEachValue runs a test for each value of a key, for a target that takes weighted constraints.
func forEachValue(t *testing.T, key string, test func(*testing.T, cnf.Options)) {
	for _, setting := range settingsOf(key) {
		t.Run(setting, func(t *testing.T) { test(t, cnf.Options{Choices: choose(t, setting), Weighted: true}) })
	}
}

func (h *harness) number(v linear.Var) *big.Rat { return h.encoder.DigitsOf(v).Value(h.solver.Value) }

func (h *harness) model() *logic.Evaluator {
	model := logic.NewEvaluator(h.Graph, func(v logic.Var) bool { return h.value(h.Graph.VarTerm(v)) })
	model.Number = h.number
	return model
}

func integers(lower, upper int64) linear.Domain {
	return linear.Domain{Integer: true, Lower: linear.At(lower), Upper: linear.At(upper)}
}

func compare(h *harness, coefficient int64, x linear.Var, relation linear.Relation, bound int64) logic.Term {
	return h.Graph.Compare(linear.Sum{{Coefficient: coefficient, Var: x}}, relation, bound)
}

// sumOf gives the coefficients to the variables 0, 1 and so on.
func sumOf(coefficients ...int64) (sum linear.Sum) {
	for v, coefficient := range coefficients {
		sum = append(sum, linear.Monomial{Coefficient: coefficient, Var: linear.Var(v)})
	}
	return sum
}
