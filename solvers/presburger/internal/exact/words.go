package exact

import (
	"math"
	"math/bits"
)

func magnitude(n int64) uint64 { return uint64((n ^ n>>63) - n>>63) }

// add reports false if the sum overflows or is math.MinInt64.
func add(a, b int64) (int64, bool) {
	sum := a + b
	return sum, (a^sum)&(b^sum) >= 0 && sum != math.MinInt64
}

// multiply reports false if the product overflows or is math.MinInt64.
func multiply(a, b int64) (int64, bool) {
	high, low := bits.Mul64(magnitude(a), magnitude(b))
	return a * b, high|low>>63 == 0
}

// cancel divides n and a positive d by their greatest common divisor.
func cancel(n, d int64) (nRest, dRest, common int64) {
	switch {
	case d == 1 || n == 1 || n == -1:
		return n, d, 1
	case n == d:
		return 1, 1, d
	}
	if common = int64(gcd(magnitude(n), uint64(d))); common == 1 {
		return n, d, 1
	}
	return n / common, d / common, common
}

// gcd is Stein's binary algorithm.
func gcd(a, b uint64) uint64 {
	if a == 0 || b == 0 {
		return a | b
	}
	twos := bits.TrailingZeros64(a | b)
	a >>= bits.TrailingZeros64(a)
	for b != 0 && a != 1 {
		b >>= bits.TrailingZeros64(b)
		a, b = min(a, b), max(a, b)-min(a, b)
	}
	return a << twos
}
