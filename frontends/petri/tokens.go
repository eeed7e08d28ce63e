package petri

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// Tokens counts tokens.
type Tokens int64

// Limits on numbers of tokens.
const (
	// MaxTokens limits every count and weight, so that adding or subtracting two never wraps.
	MaxTokens Tokens = 1<<62 - 1

	// MaxSTGTokens limits the initial counts and weights of an STG, which keeps it far from MaxTokens
	// in any search through dummies.
	MaxSTGTokens Tokens = math.MaxInt32

	// Unlimited stands for "any number".
	Unlimited Tokens = math.MaxInt64
)

// ErrOverflow says that work stopped at a number beyond [MaxTokens].
var ErrOverflow = errors.New("a number of tokens goes beyond 2^62")

// MulAdd returns a*b + c, and whether that is within ±MaxTokens, as the operands must be.
func MulAdd(a, b, c Tokens) (Tokens, bool) {
	high, low := bits.Mul64(uint64(max(a, -a)), uint64(max(b, -b)))
	if high != 0 || low > math.MaxInt64 {
		return 0, false
	}
	// A sum that wraps comes out beyond the range at the other end.
	total := a*b + c
	return total, -MaxTokens <= total && total <= MaxTokens
}

// Saturated is [MulAdd] for factors that are not negative, with Unlimited for each number that is too large.
func Saturated(a, b, c Tokens) Tokens {
	if a == 0 || b == 0 {
		return c
	}
	if total, fits := MulAdd(a, b, c); fits && max(a, b, c) <= MaxTokens {
		return total
	}
	return Unlimited
}

// Sum adds up multiples of the tokens of places. Unlike those of arcs, its weights may be negative.
type Sum []Arc

// Normal returns the sum sorted by place, with each place once and no weight of 0, and whether its weights
// are within ±MaxTokens. It reuses the space.
func (s Sum) Normal() (normal Sum, fits bool) {
	slices.SortFunc(s, func(a, b Arc) int { return cmp.Compare(a.Place, b.Place) })
	normal = s[:0]
	for _, a := range s {
		if last := len(normal) - 1; last >= 0 && normal[last].Place == a.Place {
			a.Weight, normal = a.Weight+normal[last].Weight, normal[:last]
		}
		if a.Weight > MaxTokens || a.Weight < -MaxTokens {
			return nil, false
		}
		if a.Weight != 0 {
			normal = append(normal, a)
		}
	}
	return normal, true
}

// Negated returns a new sum with the opposite weights.
func (s Sum) Negated() Sum {
	negated := make(Sum, len(s))
	for i, a := range s {
		negated[i] = Arc{a.Place, -a.Weight}
	}
	return negated
}

// Plus returns the value of the sum plus a constant, and whether each partial sum is within ±MaxTokens.
func (s Sum) Plus(m Marking, constant Tokens) (total Tokens, fits bool) {
	total = constant
	for _, a := range s {
		if total, fits = MulAdd(a.Weight, m[a.Place], total); !fits {
			return 0, false
		}
	}
	return total, true
}

// AtLeast compares the value of the sum with a bound, exactly, however large the value is.
func (s Sum) AtLeast(m Marking, bound Tokens) bool {
	if value, fits := s.Plus(m, 0); fits {
		return value >= bound
	}
	var total, term big.Int
	for _, a := range s {
		total.Add(&total, term.Mul(big.NewInt(int64(a.Weight)), big.NewInt(int64(m[a.Place]))))
	}
	return total.Cmp(big.NewInt(int64(bound))) >= 0
}

// Inequality says that a sum is at least a bound.
type Inequality struct {
	Sum   Sum
	Bound Tokens
}

// Before returns what must hold before t fires for the inequality to hold afterwards, and whether its
// numbers are within ±MaxTokens. It does not ask that t be enabled.
func (n *Net) Before(t Transition, after Inequality) (before Inequality, fits bool) {
	before.Bound, fits = after.Bound, true
	mulAdd := func(a, b, c Tokens) Tokens {
		total, ok := MulAdd(a, b, c)
		fits = fits && ok
		return total
	}
	for _, a := range after.Sum {
		assigned := n.Transitions[t].AssignmentTo(a.Place)
		if assigned == nil {
			before.Sum, before.Bound = append(before.Sum, a), mulAdd(-a.Weight, n.Effect(t, a.Place), before.Bound)
			continue
		}
		before.Bound = mulAdd(-a.Weight, assigned.Constant, before.Bound)
		for _, source := range assigned.Sum {
			before.Sum = append(before.Sum, Arc{source.Place, mulAdd(a.Weight, source.Weight, 0)})
		}
	}
	if fits {
		before.Sum, fits = before.Sum.Normal()
	}
	return before, fits
}
