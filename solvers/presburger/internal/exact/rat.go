// Package exact has rational numbers that live in machine words until they outgrow them.
// It imports nothing of this module.
package exact

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// Rat is an immutable rational number in lowest terms. The zero value is 0. A number is in words
// whenever it fits, with a numerator other than math.MinInt64 so that negation is safe.
type Rat struct {
	num  int64    // the sign, if wide is set
	den1 int64    // the denominator less one; -1 if wide is set
	wide *big.Rat // never changed
}

// Int returns an integer.
func Int(n int64) Rat {
	if n == math.MinInt64 {
		return fromBig(big.NewRat(n, 1))
	}
	return Rat{num: n}
}

// One returns 1.
func One() Rat { return Rat{num: 1} }

func fromBig(r *big.Rat) Rat {
	if n := r.Num(); n.BitLen() < 64 {
		if r.IsInt() {
			return Rat{num: n.Int64()}
		}
		if d := r.Denom(); d.IsInt64() {
			return Rat{num: n.Int64(), den1: d.Int64() - 1}
		}
	}
	return Rat{num: int64(r.Sign()), den1: -1, wide: r}
}

func fromBigInt(n *big.Int) Rat { return fromBig(new(big.Rat).SetInt(n)) }

// Big returns the number in a form that must not be changed.
func (a Rat) Big() *big.Rat {
	if a.wide != nil {
		return a.wide
	}
	r := new(big.Rat).SetInt64(a.num)
	if a.den1 != 0 {
		r.Denom().SetInt64(a.den1 + 1) // spares the reduction
	}
	return r
}

// Int64 returns the number, and whether it is an integer in a word.
func (a Rat) Int64() (n int64, fits bool) { return a.num, a.den1 == 0 }

func (a Rat) String() string { return a.Big().RatString() }

// Sign returns -1, 0 or 1.
func (a Rat) Sign() int { return int(a.num>>63 | int64(uint64(-a.num)>>63)) }

// IsZero reports whether a is 0.
func (a Rat) IsZero() bool { return a.num == 0 }

// IsUnit reports whether a is 1 or -1.
func (a Rat) IsUnit() bool { return a.den1 == 0 && (a.num == 1 || a.num == -1) }

// IsInt reports whether a is an integer.
func (a Rat) IsInt() bool { return a.den1 == 0 || a.wide != nil && a.wide.IsInt() }

// Bits returns the length of the longer of the numerator and the denominator.
func (a Rat) Bits() int {
	if a.wide != nil {
		return max(a.wide.Num().BitLen(), a.wide.Denom().BitLen())
	}
	return bits.Len64(magnitude(a.num) | uint64(a.den1+1))
}

// Cost returns about how many nanoseconds an operation with the number takes.
func (a Rat) Cost() int {
	if a.den1 == 0 {
		return 4
	}
	return a.fractionCost()
}

func (a Rat) fractionCost() int {
	if a.wide == nil {
		return 20 + 3*a.Bits()
	}
	return 1200 + 20*a.Bits()
}

// Hash returns the same word for equal numbers.
func (a Rat) Hash() uint64 {
	if a.wide != nil {
		return uint64(a.wide.Num().Bits()[0])
	}
	return uint64(a.num) ^ uint64(a.den1)<<32
}

// Float approximates a. The result is finite, and zero only if a is.
func (a Rat) Float() float64 {
	if a.den1 == 0 {
		return float64(a.num)
	}
	return a.approximate()
}

func (a Rat) approximate() float64 {
	if a.wide == nil {
		return float64(a.num) / float64(a.den1+1)
	}
	const limit = 1e100 // leaves room to square and divide
	f, _ := a.wide.Float64()
	return float64(a.num) * min(max(math.Abs(f), 1/limit), limit)
}

// Neg returns -a.
func (a Rat) Neg() Rat {
	if a.num = -a.num; a.wide != nil {
		a.wide = new(big.Rat).Neg(a.wide)
	}
	return a
}

// Abs returns the magnitude of a.
func (a Rat) Abs() Rat {
	if a.num < 0 {
		return a.Neg()
	}
	return a
}

// Add returns a + b.
func (a Rat) Add(b Rat) Rat {
	switch {
	case a.den1|b.den1 == 0:
		if n, ok := add(a.num, b.num); ok {
			return Rat{num: n}
		}
	case a.num == 0:
		return b
	case b.num == 0:
		return a
	case a.den1|b.den1 > 0:
		if sum, ok := addFractions(a, b); ok {
			return sum
		}
	}
	if a.IsInt() && b.IsInt() {
		return fromBigInt(new(big.Int).Add(a.Big().Num(), b.Big().Num()))
	}
	return fromBig(new(big.Rat).Add(a.Big(), b.Big()))
}

// addFractions keeps the intermediate results small as in Knuth, TAOCP 4.5.1.
func addFractions(a, b Rat) (Rat, bool) {
	aRest, bRest, common := cancel(a.den1+1, b.den1+1)
	left, ok1 := multiply(a.num, bRest)
	right, ok2 := multiply(b.num, aRest)
	n, ok3 := add(left, right)
	if !ok1 || !ok2 || !ok3 || n == 0 {
		return Rat{}, ok1 && ok2 && ok3
	}
	n, common, _ = cancel(n, common)
	d, ok := multiply(aRest, bRest*common)
	return Rat{num: n, den1: d - 1}, ok
}

// Sub returns a - b.
func (a Rat) Sub(b Rat) Rat { return a.Add(b.Neg()) }

// Mul returns a * b.
func (a Rat) Mul(b Rat) Rat {
	switch {
	case a.den1|b.den1 == 0:
		if n, ok := multiply(a.num, b.num); ok {
			return Rat{num: n}
		}
	case a.num == 0 || b.num == 0:
		return Rat{}
	case a.den1|b.den1 > 0:
		aNum, bDen, _ := cancel(a.num, b.den1+1)
		bNum, aDen, _ := cancel(b.num, a.den1+1)
		n, ok1 := multiply(aNum, bNum)
		d, ok2 := multiply(aDen, bDen)
		if ok1 && ok2 {
			return Rat{num: n, den1: d - 1}
		}
	}
	return fromBig(new(big.Rat).Mul(a.Big(), b.Big()))
}

// AddMul returns a + b*c.
func (a Rat) AddMul(b, c Rat) Rat {
	const half = 1 << 30
	if a.den1|b.den1|c.den1 == 0 && uint64(b.num+half)|uint64(c.num+half)|uint64(a.num>>31+half) < 2*half {
		return Rat{num: a.num + b.num*c.num}
	}
	return a.Add(b.Mul(c))
}

// Inv returns 1/a, where a is not 0.
func (a Rat) Inv() Rat {
	if a.wide != nil {
		return fromBig(new(big.Rat).Inv(a.wide))
	}
	return Rat{num: int64(a.Sign()) * (a.den1 + 1), den1: int64(magnitude(a.num)) - 1}
}

// Div returns a / b, where b is not 0.
func (a Rat) Div(b Rat) Rat { return a.Mul(b.Inv()) }

// Cmp returns the sign of a - b.
func (a Rat) Cmp(b Rat) int {
	if a.den1 == b.den1 && a.wide == nil || a.num == 0 || b.num == 0 || a.num^b.num < 0 {
		return cmp.Compare(a.num, b.num)
	}
	if a.den1|b.den1 < 0 {
		return a.Big().Cmp(b.Big())
	}
	aHigh, aLow := bits.Mul64(magnitude(a.num), uint64(b.den1+1))
	bHigh, bLow := bits.Mul64(magnitude(b.num), uint64(a.den1+1))
	return a.Sign() * cmp.Or(cmp.Compare(aHigh, bHigh), cmp.Compare(aLow, bLow))
}

// Floor returns the greatest integer that is at most a.
func (a Rat) Floor() Rat {
	switch {
	case a.IsInt():
		return a
	case a.wide != nil:
		return fromBigInt(new(big.Int).Div(a.wide.Num(), a.wide.Denom()))
	}
	return Rat{num: a.num/(a.den1+1) + a.num>>63}
}

// Round returns an integer that is nearest to a.
func (a Rat) Round() Rat { return a.Add(Rat{num: 1, den1: 1}).Floor() }

// Fraction returns a less its floor.
func (a Rat) Fraction() Rat { return a.Sub(a.Floor()) }

// GCD returns the greatest number of which a and b are both whole multiples, or 0 if both are 0.
func GCD(a, b Rat) Rat {
	if a.den1|b.den1 == 0 {
		return Rat{num: int64(gcd(magnitude(a.num), magnitude(b.num)))}
	}
	if a.IsZero() {
		return b.Abs()
	}
	ratio := b.Div(a)
	if ratio.wide != nil {
		return a.Abs().Div(fromBigInt(ratio.wide.Denom()))
	}
	return a.Abs().Div(Rat{num: ratio.den1 + 1})
}
