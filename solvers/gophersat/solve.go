package gophersat

import (
	"slices"

	"github.com/crillab/gophersat/solver"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/internal/arith"
)

// solve changes the problem, and must not run twice at once in a process.
func solve(p *cnf.Problem) *cnf.Answer {
	b := builder{vars: p.Vars}
	for clause := range p.Clauses() {
		b.addClause(slices.Clone(clause))
	}
	for _, c := range p.Weighted {
		b.addWeighted(c)
	}
	units, contradictory := distinct(b.units)
	if b.refuted || contradictory {
		return &cnf.Answer{Outcome: cnf.Unsatisfiable}
	}
	s := solver.New(&solver.Problem{NbVars: int(b.vars), Clauses: b.constraints, Model: make(solver.Model, b.vars)})
	// Assume forgets the problem's unit clauses. Here it is given all of them, and nothing else propagates them.
	if s.Assume(convert(units)) == solver.Unsat || s.Solve() == solver.Unsat {
		return &cnf.Answer{Outcome: cnf.Unsatisfiable}
	}
	return &cnf.Answer{Outcome: cnf.Satisfiable, Values: append([]bool{false}, s.Model()[:p.Vars]...)}
}

// builder puts constraints in the form that gophersat's search relies on. The library's own parsers
// take quadratic time over units and long clauses, and treat every clause beside a weighted constraint as one.
type builder struct {
	vars        cnf.Var
	constraints []*solver.Clause
	units       []cnf.Lit
	refuted     bool
}

func (b *builder) addClause(clause []cnf.Lit) {
	switch clause, tautology := distinct(clause); {
	case tautology:
	case len(clause) == 0:
		b.refuted = true
	case len(clause) == 1:
		b.units = append(b.units, clause[0])
	default:
		b.constraints = append(b.constraints, solver.NewClause(convert(clause)))
	}
}

// maxBound is the largest that gophersat can store: it silently drops the bits beyond 30.
const maxBound = 1 << 30

func (b *builder) addWeighted(c cnf.Weighted) {
	if c.Bound <= 0 {
		return
	}
	total := int64(0)
	for i := range c.Weights {
		c.Weights[i] = min(c.Weights[i], c.Bound)
		total += c.Weights[i]
	}
	if total < c.Bound {
		b.refuted = true
		return
	}
	if weight := c.Weights[0]; slices.Min(c.Weights) == slices.Max(c.Weights) {
		b.addCardinality(c.Lits, int(arith.CeilDiv(c.Bound, weight)))
		return
	}
	if c.Bound > maxBound {
		b.addByDigits(c)
		return
	}
	weights := make([]int, len(c.Weights))
	for i, weight := range c.Weights {
		weights[i] = int(weight)
	}
	b.constraints = append(b.constraints, solver.NewPBClause(convert(c.Lits), weights, int(c.Bound)))
}

func (b *builder) addCardinality(lits []cnf.Lit, least int) {
	switch least {
	case len(lits):
		b.units = append(b.units, lits...)
	case 1:
		b.addClause(lits)
	default:
		b.constraints = append(b.constraints, solver.NewCardClause(convert(lits), least))
	}
}

// addByDigits splits a constraint as in long addition. With the bound rounded up to a multiple of the base,
// the last digits of the weights and that padding must cover a carry, which counts with the other digits.
func (b *builder) addByDigits(c cnf.Weighted) {
	const base = 16
	padding := (base - c.Bound%base) % base
	last, others := cnf.Weighted{Bound: -padding}, cnf.Weighted{Bound: arith.CeilDiv(c.Bound, base)}
	include := func(in *cnf.Weighted, l cnf.Lit, weight int64) {
		if weight > 0 {
			in.Lits, in.Weights = append(in.Lits, l), append(in.Weights, weight)
		}
	}
	mostCarried := padding
	for i, l := range c.Lits {
		include(&last, l, c.Weights[i]%base)
		include(&others, l, c.Weights[i]/base)
		mostCarried += c.Weights[i] % base
	}
	for bit := int64(1); bit*base <= mostCarried; bit *= 2 {
		b.vars++
		include(&others, b.vars.Lit(), bit)
		include(&last, b.vars.Lit().Not(), bit*base)
		last.Bound += bit * base
	}
	b.addWeighted(last)
	b.addWeighted(others)
}

// distinct sorts literals in place, drops repeats, and reports whether a variable has both signs.
func distinct(lits []cnf.Lit) (_ []cnf.Lit, bothSigns bool) {
	slices.Sort(lits)
	lits = slices.Compact(lits)
	for i := 1; i < len(lits); i++ {
		bothSigns = bothSigns || lits[i] == lits[i-1].Not()
	}
	return lits, bothSigns
}

func convert(lits []cnf.Lit) []solver.Lit {
	converted := make([]solver.Lit, len(lits))
	for i, l := range lits {
		converted[i] = solver.Var(l.Var() - 1).SignedLit(l.Negated())
	}
	return converted
}
