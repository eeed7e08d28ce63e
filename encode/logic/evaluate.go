package logic

import (
	"math/big"
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
)

// Evaluator computes terms under an assignment. It stops at the first operand that decides a
// conjunction, and asks for each variable at most once between calls of Reset.
// The graph may grow between calls.
type Evaluator struct {
	// Number reads the numeric variables, if the terms have any.
	Number func(linear.Var) *big.Rat

	graph *Graph
	value func(Var) bool
	memo  []uint64 // by node: twice the round of its last evaluation, plus the value
	round uint64
}

// NewEvaluator returns an evaluator that reads variables through value.
func NewEvaluator(g *Graph, value func(Var) bool) *Evaluator {
	return &Evaluator{graph: g, value: value, round: 1}
}

// Reset forgets all values, because the assignment has changed.
func (e *Evaluator) Reset() { e.round++ }

// Holds returns the value of a term.
func (e *Evaluator) Holds(t Term) bool {
	e.fit()
	return e.holds(t)
}

func (e *Evaluator) holds(t Term) bool {
	memo := &e.memo[t.Node()]
	if *memo>>1 != e.round {
		*memo = e.round << 1
		if e.compute(t) {
			*memo |= 1
		}
	}
	return Term(*memo&1) != t&1
}

func (e *Evaluator) compute(t Term) bool {
	g := e.graph
	switch g.Op(t) {
	case OpVar:
		return e.value(g.Var(t))
	case OpAnd:
		for _, o := range g.Operands(t) {
			if !e.holds(o) {
				return false
			}
		}
	case OpXor:
		return e.holds(g.Operands(t)[0]) != e.holds(g.Operands(t)[1])
	case OpAtLeast:
		count := 0
		for _, o := range g.Operands(t) {
			if e.holds(o) {
				count++
			}
		}
		return count >= g.Bound(t)
	case OpWeighted:
		weights, missing := g.Weights(t)
		for i, o := range g.Operands(t) {
			if e.holds(o) {
				missing -= weights[i]
			}
		}
		return missing <= 0
	case OpLinear:
		return g.Comparison(t).Holds(e.Number)
	}
	return true
}

// Assume gives a term a value until the next Reset, whatever its operands say.
func (e *Evaluator) Assume(t Term, value bool) {
	e.fit()
	e.memo[t.Node()] = e.round << 1
	if value != t.Negated() {
		e.memo[t.Node()] |= 1
	}
}

func (e *Evaluator) fit() {
	if missing := e.graph.Len() - len(e.memo); missing > 0 {
		e.memo = append(e.memo, make([]uint64, missing)...)
	}
}

// Support marks, by node, enough of a term to decide it: it keeps its value under any assignment that
// agrees with the given one on the marked variables and comparisons.
func (g *Graph) Support(root Term, value func(Term) bool) []bool {
	marked := make([]bool, g.Len())
	marked[root.Node()] = true
	for t := root.Positive(); t != True; t -= 2 {
		if !marked[t.Node()] {
			continue
		}
		operands := g.Operands(t)
		if g.Op(t) == OpAnd && !value(t) {
			operands = operands[slices.IndexFunc(operands, func(o Term) bool { return !value(o) }):][:1]
		}
		for _, o := range operands {
			marked[o.Node()] = true
		}
	}
	return marked
}
