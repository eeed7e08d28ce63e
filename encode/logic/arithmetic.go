package logic

import (
	"math"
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

// MaxTotalWeight limits the sum of the weights of one constraint, so that no encoding of it overflows.
const MaxTotalWeight = math.MaxInt64 / 4

// Weighted returns a term that is true when the weights of the true terms add up to at least bound.
// The weights are not negative, and add up to at most MaxTotalWeight.
func (g *Graph) Weighted(bound int64, terms []Term, weights []int64) Term {
	bound = max(bound, 0)
	var open []Term
	var kept []int64
	total := int64(0)
	for i, t := range terms {
		if t == True {
			bound -= weights[i]
		} else if t != False && weights[i] > 0 {
			open, kept, total = append(open, t), append(kept, weights[i]), total+weights[i]
		}
	}
	switch {
	case bound <= 0 || bound > total:
		return Constant(bound <= 0)
	case slices.Min(kept) == slices.Max(kept):
		return g.AtLeast(int((bound+kept[0]-1)/kept[0]), open...)
	}
	hash := mix(uint64(OpWeighted), uint64(bound))
	for i, t := range open {
		hash = mix(mix(hash, uint64(t)), uint64(kept[i]))
	}
	t, added := g.intern(hash, OpWeighted, int32(len(g.weightings)), open, func(t Term) bool {
		weights, known := g.Weights(t)
		return known == bound && slices.Equal(weights, kept)
	})
	if added {
		g.meter.Charge(8 * int64(len(kept)))
		g.weightings = append(memory.Reserve(g.meter, g.weightings, 1), weighting{kept, bound})
	}
	return t
}

type weighting struct {
	weights []int64
	bound   int64
}

// Weights returns the weight of each operand of an OpWeighted node, and its bound. They must not be changed.
func (g *Graph) Weights(t Term) (weights []int64, bound int64) {
	w := g.weightings[g.nodes[t.Node()].param]
	return w.weights, w.bound
}
