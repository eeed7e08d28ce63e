package exact

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"
)

// drawRat favours the sizes at which words overflow.
func drawRat(t *rapid.T) (Rat, *big.Rat) {
	word := rapid.OneOf(rapid.Int64Range(-6, 6), rapid.Int64(), rapid.SampledFrom([]int64{math.MinInt64, math.MaxInt64, 1 << 62, 1 << 61, 1 << 32, 1 << 30, -1 << 30}))
	r := big.NewRat(word.Draw(t, "numerator"), 1)
	if d := word.Draw(t, "denominator"); d != 0 && rapid.Bool().Draw(t, "fraction") {
		r.Quo(r, big.NewRat(d, 1))
	}
	if rapid.IntRange(0, 5).Draw(t, "wide") == 5 {
		r.Mul(r, r)
	}
	return fromBig(r), r
}

func TestAgreesWithMathBig(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, x := drawRat(t)
		b, y := drawRat(t)
		c, z := drawRat(t)
		expect := func(operation string, got Rat, want *big.Rat) {
			if canonical := fromBig(want); got.String() != want.RatString() || got.num != canonical.num || got.den1 != canonical.den1 {
				t.Fatalf("%s of %v, %v, %v is %v, want %v", operation, a, b, c, got, want)
			}
		}
		expect("Add", a.Add(b), new(big.Rat).Add(x, y))
		expect("Sub", a.Sub(b), new(big.Rat).Sub(x, y))
		expect("Mul", a.Mul(b), new(big.Rat).Mul(x, y))
		expect("AddMul", a.AddMul(b, c), new(big.Rat).Add(x, new(big.Rat).Mul(y, z)))
		expect("Floor", a.Floor(), new(big.Rat).SetInt(new(big.Int).Div(x.Num(), x.Denom())))
		expect("Cmp", Int(int64(a.Cmp(b))), big.NewRat(int64(x.Cmp(y)), 1))
		if !b.IsZero() {
			expect("Div", a.Div(b), new(big.Rat).Quo(x, y))
			common := new(big.Int).GCD(nil, nil, new(big.Int).Mul(x.Num(), y.Denom()), new(big.Int).Mul(y.Num(), x.Denom()))
			expect("GCD", GCD(a, b), new(big.Rat).SetFrac(common, new(big.Int).Mul(x.Denom(), y.Denom())))
		}
	})
}
