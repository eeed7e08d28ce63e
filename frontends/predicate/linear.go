package predicate

import (
	"encoding/binary"
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/arith"
)

// AtLeast returns the term for "the sum is at least the bound". The sum may be in any order, and is not kept.
// If a number goes beyond [petri.MaxTokens], the term means nothing and [Builder.Err] says so.
func (b *Builder) AtLeast(at Moment, sum petri.Sum, bound petri.Tokens) logic.Term {
	sum, fits := slices.Clone(sum).Normal()
	fits = fits && -petri.MaxTokens <= bound && bound <= petri.MaxTokens
	if fits && at.After != petri.NoTransition {
		var before petri.Inequality
		before, fits = b.net.Before(at.After, petri.Inequality{Sum: sum, Bound: bound})
		sum, bound = before.Sum, before.Bound
	}
	switch {
	case !fits:
		return b.overflow()
	case len(sum) == 0:
		return logic.Constant(bound <= 0)
	}
	// A comparison and its negation share an atom.
	negate := sum[0].Weight < 0
	if negate {
		sum, bound = sum.Negated(), 1-bound
	}
	bound = divideOut(sum, bound)
	switch {
	case bound <= 0 && !slices.ContainsFunc(sum, func(a petri.Arc) bool { return a.Weight < 0 }):
		return logic.True.NotIf(negate)
	case bound > petri.MaxTokens || 1-bound > petri.MaxTokens: // the bound of the negation must fit too
		return b.overflow()
	case len(sum) == 1:
		return b.Marked(In(at.State), sum[0].Place, bound).NotIf(negate)
	}
	return b.Atom(Atom{Kind: Linear, State: at.State, Sum: &sum, Tokens: bound}).NotIf(negate)
}

// divideOut divides the weights by their greatest common divisor, and returns the bound to match.
func divideOut(sum petri.Sum, bound petri.Tokens) petri.Tokens {
	var divisor petri.Tokens
	for _, a := range sum {
		divisor = arith.GCD(max(a.Weight, -a.Weight), divisor)
	}
	for i := range sum {
		sum[i].Weight /= divisor
	}
	return arith.CeilDiv(bound, divisor)
}

func (b *Builder) intern(sum petri.Sum) *petri.Sum {
	var key []byte
	for _, a := range sum {
		key = binary.AppendVarint(binary.AppendUvarint(key, uint64(a.Place)), int64(a.Weight))
	}
	if b.sums[string(key)] == nil {
		b.sums[string(key)] = &sum
	}
	return b.sums[string(key)]
}

func (b *Builder) overflow() logic.Term {
	b.err = petri.ErrOverflow
	return logic.False
}

// Err returns [petri.ErrOverflow] if some term could not be built. No term of the builder may then be used.
func (b *Builder) Err() error { return b.err }
