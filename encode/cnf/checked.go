package cnf

import (
	"math"
	"math/bits"

	"github.com/reachsat/reachsat/encode/linear"
)

// plus is unset if an operand is, or if the sum does not fit.
func plus(a, b linear.Limit) linear.Limit {
	sum := a.Value + b.Value
	if !a.Set || !b.Set || (sum > a.Value) != (b.Value > 0) {
		return linear.Limit{}
	}
	return linear.At(sum)
}

// times is unset if the limit is, or if the magnitude of the product does not fit.
func times(factor int64, a linear.Limit) linear.Limit {
	high, low := bits.Mul64(magnitude(factor), magnitude(a.Value))
	if !a.Set || high != 0 || low > math.MaxInt64 {
		return linear.Limit{}
	}
	return linear.At(factor * a.Value)
}

func minus(a, b linear.Limit) linear.Limit { return plus(a, times(-1, b)) }

func magnitude(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}

func valueOr(a linear.Limit, otherwise int64) int64 {
	if a.Set {
		return a.Value
	}
	return otherwise
}
