// Package arith has the arithmetic on integers that the standard library lacks. It imports nothing.
package arith

// GCD returns the greatest common divisor of two numbers that are not negative. That of 0 and n is n.
func GCD[N ~int64](a, b N) N {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// FloorDiv divides by a positive number, and rounds down.
func FloorDiv[N ~int64](n, divisor N) N {
	if n%divisor < 0 {
		return n/divisor - 1
	}
	return n / divisor
}

// CeilDiv divides by a positive number, and rounds up.
func CeilDiv[N ~int64](n, divisor N) N {
	if n%divisor > 0 {
		return n/divisor + 1
	}
	return n / divisor
}
