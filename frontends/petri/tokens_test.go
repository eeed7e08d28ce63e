package petri_test

import (
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/oracle"
)

// number favours the values around which products and sums stop fitting.
var number = rapid.Custom(func(t *rapid.T) petri.Tokens {
	base := rapid.SampledFrom([]petri.Tokens{0, 1 << 31, 3037000499, 1 << 32, 1 << 61, petri.MaxTokens - 3}).Draw(t, "base")
	return (base + petri.Tokens(rapid.IntRange(0, 3).Draw(t, "offset"))) * rapid.SampledFrom([]petri.Tokens{1, -1}).Draw(t, "sign")
})

func exactly(sum petri.Sum, m petri.Marking, constant petri.Tokens) *big.Int {
	total := big.NewInt(int64(constant))
	for _, a := range sum {
		total.Add(total, new(big.Int).Mul(big.NewInt(int64(a.Weight)), big.NewInt(int64(m[a.Place]))))
	}
	return total
}

func drawSum(t *rapid.T, places int) (sum petri.Sum) {
	for _, weight := range rapid.SliceOfN(number, 0, 5).Draw(t, "weights") {
		sum = append(sum, petri.Arc{Place: petri.Place(rapid.IntRange(0, places-1).Draw(t, "place")), Weight: weight})
	}
	return sum
}

func TestMulAddIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, c := number.Draw(t, "a"), number.Draw(t, "b"), number.Draw(t, "c")
		want := exactly(petri.Sum{{Weight: a}}, petri.Marking{b}, c)
		if got, fits := petri.MulAdd(a, b, c); fits != (want.BitLen() <= 62) || fits && int64(got) != want.Int64() {
			t.Fatalf("got %d, %t; want %v", got, fits, want)
		}
	})
}

func TestSumsAreExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := rapid.SliceOfN(rapid.Map(number, func(n petri.Tokens) petri.Tokens { return max(n, -n) }), 3, 3).Draw(t, "marking")
		sum, bound := drawSum(t, len(m)), number.Draw(t, "bound")
		want := exactly(sum, m, -bound)
		if got, fits := sum.Plus(m, -bound); fits && big.NewInt(int64(got)).Cmp(want) != 0 || sum.AtLeast(m, bound) != (want.Sign() >= 0) {
			t.Fatalf("%v less %d is %v, but gives %d, %t", sum, bound, want, got, sum.AtLeast(m, bound))
		}
		normal, fits := slices.Clone(sum).Normal()
		for i, a := range normal {
			if a.Weight == 0 || i > 0 && normal[i-1].Place >= a.Place {
				t.Fatalf("%v is not normal", normal)
			}
		}
		if fits && exactly(normal, m, -bound).Cmp(want) != 0 {
			t.Fatalf("%v is not %v", normal, sum)
		}
	})
}

func TestBeforeUndoesAFiring(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net := oracle.CounterNet(t, petri.Features{Assignments: true})
		m := rapid.SliceOfN(rapid.SampledFrom([]petri.Tokens{3, 1, 0, 1 << 40}), len(net.Places), len(net.Places)).Draw(t, "marking")
		after := petri.Inequality{Sum: drawSum(t, len(m)), Bound: number.Draw(t, "bound")}
		for u, info := range net.Transitions {
			before, fits := net.Before(petri.Transition(u), after)
			if next := oracle.Fire(m, info); fits && next != nil && exactly(before.Sum, m, -before.Bound).Cmp(exactly(after.Sum, next, -after.Bound)) != 0 {
				t.Fatalf("before %s, %v is not %v", info.Name, after, before)
			}
		}
	})
}
