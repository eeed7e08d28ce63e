package logic

import (
	"math"
	"slices"

	"github.com/reachsat/reachsat/internal/arith"
	"github.com/reachsat/reachsat/internal/memory"
)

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
		return g.AtLeast(int(arith.CeilDiv(bound, kept[0])), open...)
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
