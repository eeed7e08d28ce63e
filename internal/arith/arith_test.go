package arith_test

import (
	"math"
	"math/big"
	"testing"

	"github.com/reachsat/reachsat/internal/arith"
)

func TestAgreesWithBigIntegers(t *testing.T) {
	values := []int64{math.MinInt64, math.MinInt64 + 1, -12, -7, -1, 0, 1, 2, 7, 12, 18, math.MaxInt64 - 1, math.MaxInt64}
	for _, a := range values {
		for _, b := range values {
			x, y := big.NewInt(a), big.NewInt(b)
			if want := new(big.Int).GCD(nil, nil, x, y); a >= 0 && b >= 0 && arith.GCD(a, b) != want.Int64() {
				t.Errorf("GCD(%d, %d) = %d, want %v", a, b, arith.GCD(a, b), want)
			}
			if b <= 0 {
				continue
			}
			floor, rest := new(big.Int).DivMod(x, y, new(big.Int))
			if got, want := [2]int64{arith.FloorDiv(a, b), arith.CeilDiv(a, b)}, [2]int64{floor.Int64(), floor.Int64() + int64(rest.Sign())}; got != want {
				t.Errorf("%d/%d rounds to %v, want %v", a, b, got, want)
			}
		}
	}
}
