package cnf

import (
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/internal/arith"
)

// maxVisits keeps propagation linear in the formula, and ends it where limits would creep for ever.
const maxVisits = 32

// intervals narrows the domains of numeric variables by the unconditional constraints of a formula.
// Every model of the formula stays within them, however the formula grows.
type intervals struct {
	domains       []linear.Domain
	contradictory bool // some domain is empty

	seen     int // constraints of the formula
	asserted map[logic.Term]bool
	rows     []row
	rowsOf   [][]int32 // by variable
	queue    []int32
	minima   []linear.Limit
}

// row says that sign times the sum is at most the bound.
type row struct {
	sum    linear.Sum
	sign   int64
	bound  linear.Limit
	visits uint8
	queued bool
}

const rowBytes = 64

// follow takes in what the formula has gained.
func (in *intervals) follow(f *logic.Formula, b *builder) {
	for _, domain := range f.Graph.Domains()[len(in.domains):] {
		in.domains, in.rowsOf = append(in.domains, domain), append(in.rowsOf, nil)
		in.contradictory = in.contradictory || isEmpty(domain)
	}
	for in.seen < f.Len() {
		if kind, terms := f.Constraint(in.seen); kind == logic.AtLeastOne && len(terms) == 1 {
			rows := len(in.rows)
			in.assert(f.Graph, terms[0])
			b.held += rowBytes * int64(len(in.rows)-rows)
		}
		in.seen++
		b.commit()
	}
	for len(in.queue) > 0 {
		r := &in.rows[in.queue[0]]
		in.queue, r.queued = in.queue[1:], false
		in.propagate(r)
		b.spend(len(r.sum))
	}
}

func isEmpty(d linear.Domain) bool {
	return d.Lower.Set && d.Upper.Set && d.Lower.Value > d.Upper.Value
}

func (in *intervals) assert(g *logic.Graph, t logic.Term) {
	switch {
	case g.Op(t) == logic.OpAnd && !t.Negated() && !in.asserted[t]:
		in.asserted[t] = true
		for _, o := range g.Operands(t) {
			in.assert(g, o)
		}
	case g.Op(t) == logic.OpLinear:
		if c, ok := comparisonOf(g, t); ok {
			in.addConstraint(c)
		}
	}
}

func (in *intervals) addConstraint(c linear.Constraint) {
	integral := !slices.ContainsFunc(c.Sum, func(m linear.Monomial) bool { return !in.domains[m.Var].Integer })
	for _, sign := range [...]int64{1, -1} {
		if c.Relation.Admits(int(sign)) {
			continue
		}
		bound := times(sign, linear.At(c.Bound))
		if integral && !c.Relation.Admits(0) {
			bound = plus(bound, linear.At(-1))
		}
		index := int32(len(in.rows))
		in.rows, in.queue = append(in.rows, row{sum: c.Sum, sign: sign, bound: bound, queued: true}), append(in.queue, index)
		for _, m := range c.Sum {
			in.rowsOf[m.Var] = append(in.rowsOf[m.Var], index)
		}
	}
}

// propagate limits each monomial to what the bound leaves when the others are least.
// A value that does not fit counts as unknown.
func (in *intervals) propagate(r *row) {
	r.visits++
	slack, unknown := r.bound, 0
	in.minima = in.minima[:0]
	for _, m := range r.sum {
		extreme := in.domains[m.Var].Upper
		if r.rises(m) {
			extreme = in.domains[m.Var].Lower
		}
		least := times(r.sign, times(m.Coefficient, extreme))
		if in.minima = append(in.minima, least); least.Set {
			slack = minus(slack, least)
		} else {
			unknown++
		}
	}
	for i, m := range r.sum {
		switch least := in.minima[i]; {
		case unknown == 0:
			in.limit(m, r.rises(m), plus(slack, least))
		case unknown == 1 && !least.Set:
			in.limit(m, r.rises(m), slack)
		}
	}
}

// rises reports whether the row's left side grows with the monomial's variable.
func (r *row) rises(m linear.Monomial) bool { return (m.Coefficient > 0) == (r.sign > 0) }

// limit applies that the variable, negated unless it rises, times the size of its coefficient is at most most.
func (in *intervals) limit(m linear.Monomial, rises bool, most linear.Limit) {
	domain, size := &in.domains[m.Var], int64(magnitude(m.Coefficient))
	if !most.Set || size <= 0 {
		return
	}
	if domain.Integer {
		most.Value = arith.FloorDiv(most.Value, size)
	} else {
		most.Value = arith.CeilDiv(most.Value, size) // a rational keeps the fraction
	}
	switch least := times(-1, most); {
	case rises && (!domain.Upper.Set || most.Value < domain.Upper.Value):
		domain.Upper = most
	case !rises && least.Set && (!domain.Lower.Set || least.Value > domain.Lower.Value):
		domain.Lower = least
	default:
		return
	}
	in.contradictory = in.contradictory || isEmpty(*domain)
	for _, index := range in.rowsOf[m.Var] {
		if r := &in.rows[index]; !r.queued && r.visits < maxVisits {
			in.queue, r.queued = append(in.queue, index), true
		}
	}
}
