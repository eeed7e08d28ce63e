package logic

import (
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/internal/memory"
)

// NewNumber returns a fresh numeric variable.
func (g *Graph) NewNumber(domain linear.Domain) linear.Var {
	g.domains = append(memory.Reserve(g.meter, g.domains, 1), domain)
	return linear.Var(len(g.domains) - 1)
}

// Domains returns the domain of each numeric variable. They must not be changed.
func (g *Graph) Domains() []linear.Domain { return g.domains }

// Compare returns the term for a linear constraint. It copies the sum.
func (g *Graph) Compare(sum linear.Sum, relation linear.Relation, bound int64) Term {
	sum = slices.DeleteFunc(slices.Clone(sum), func(m linear.Monomial) bool { return m.Coefficient == 0 })
	if len(sum) == 0 {
		return Constant(relation.Admits(-int(min(max(bound, -1), 1))))
	}
	// A constraint and its negation share a node.
	negate := relation > linear.Equal
	if negate {
		relation = relation.Negation()
	}
	hash := mix(mix(uint64(OpLinear), uint64(relation)), uint64(bound))
	for _, m := range sum {
		hash = mix(mix(hash, uint64(m.Coefficient)), uint64(m.Var))
	}
	t, added := g.intern(hash, OpLinear, int32(len(g.comparisons)), nil, func(t Term) bool {
		known := g.Comparison(t)
		return known.Relation == relation && known.Bound == bound && slices.Equal(known.Sum, sum)
	})
	if added {
		g.meter.Charge(16 * int64(len(sum)))
		g.comparisons = append(memory.Reserve(g.meter, g.comparisons, 1), linear.Constraint{Sum: sum, Relation: relation, Bound: bound})
	}
	return t.NotIf(negate)
}

// Comparison returns the constraint of an OpLinear node, whatever the sign of the term. Its relation
// is Less, LessOrEqual or Equal. It must not be changed.
func (g *Graph) Comparison(t Term) linear.Constraint { return g.comparisons[g.nodes[t.Node()].param] }

// Congruent returns a term for "the sum is the remainder plus a multiple of the modulus", where the
// modulus is positive and the variables are integers. It defines a quotient and a residue of the sum.
func (f *Formula) Congruent(sum linear.Sum, remainder, modulus int64) Term {
	g := f.Graph
	quotient := g.NewNumber(linear.Domain{Integer: true})
	residue := g.NewNumber(linear.Domain{Integer: true, Lower: linear.At(0), Upper: linear.At(modulus - 1)})
	division := append(slices.Clone(sum), linear.Monomial{Coefficient: -modulus, Var: quotient}, linear.Monomial{Coefficient: -1, Var: residue})
	f.Add(AtLeastOne, g.Compare(division, linear.Equal, 0))
	if remainder %= modulus; remainder < 0 {
		remainder += modulus
	}
	// At the ends of the range an inequality will do, and its negation needs no case split.
	relation := linear.Equal
	switch remainder {
	case 0:
		relation = linear.LessOrEqual
	case modulus - 1:
		relation = linear.GreaterOrEqual
	}
	return g.Compare(linear.Sum{{Coefficient: 1, Var: residue}}, relation, remainder)
}
