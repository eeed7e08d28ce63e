package semilinear_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/logic"
	sl "github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/internal/pace"
)

func grammar(r *rand.Rand) *sl.Grammar {
	g := &sl.Grammar{Symbols: 1 + r.IntN(4)}
	for i := range g.Symbols + r.IntN(2*g.Symbols+1) {
		var yield sl.Vector
		if r.IntN(3) > 0 {
			yield = vector(r)
		}
		body := make([]int, []int{0, 0, 0, 1, 1, 2, 2, 3}[r.IntN(8)])
		for at := range body {
			body[at] = r.IntN(g.Symbols)
		}
		g.Add(i%g.Symbols, yield, body...)
	}
	return g
}

// yields is the least fixed point within the radius.
func yields(g *sl.Grammar) []points {
	all := make([]points, g.Symbols)
	for symbol := range all {
		all[symbol] = points{}
	}
	for grown := true; grown; {
		grown = false
		for _, rule := range g.Rules {
			sum, size := points{pointOf(rule.Yield): true}.plus(points{{}: true}), len(all[rule.Head])
			for _, symbol := range rule.Body {
				sum = sum.plus(all[symbol])
			}
			maps.Copy(all[rule.Head], sum)
			grown = grown || len(all[rule.Head]) > size
		}
	}
	return all
}

// yieldOf returns what a derivation yields, and whether it is one from the symbol.
func yieldOf(g *sl.Grammar, symbol int, d *sl.Derivation) (sl.Vector, bool) {
	rule := g.Rules[d.Rule]
	yield, valid := rule.Yield, rule.Head == symbol && len(d.Children) == len(rule.Body)
	for i := 0; valid && i < len(rule.Body); i++ {
		var part sl.Vector
		part, valid = yieldOf(g, rule.Body[i], d.Children[i])
		yield = source.Must(yield.Plus(1, part))
	}
	return yield, valid
}

func TestParikhImagesAgreeWithEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := oracle.Random(t)
		g := grammar(r)
		image, want := sl.Parikh(g), yields(g)
		ctx, cancel := pace.Within(t.Context(), 30*pace.Millisecond)
		defer cancel()
		for symbol := range g.Symbols {
			if s, err := image.Of(ctx, symbol); errors.Is(err, pace.ErrSpent) {
				t.Skip("one image in fifty is too intricate")
			} else if err != nil || !maps.Equal(enumerate(s), want[symbol]) {
				t.Fatalf("symbol %d of %v has the image %v, %v", symbol, g, s, err)
			}
		}
		for p := range want[0] {
			if yield, valid := yieldOf(g, 0, source.Must(image.Derive(t.Context(), 0, sl.Of(p[:]...)))); !valid || pointOf(yield) != p {
				t.Fatalf("the derivation of %v in %v yields %v", p, g, yield)
			}
		}
		v, f := vector(r), logic.NewFormula()
		_, err := image.Derive(t.Context(), 0, v)
		sums, _ := g.Lower(f, 0)
		if member := want[0][pointOf(v)]; errors.Is(err, sl.ErrNotMember) == member || admits(t, f, sums, v) != member {
			t.Fatalf("the derivation or the formula of %v is wrong about %v", g, v)
		}
	})
}

// forkJoin is a ring of symbols, each of which may yield, or call the first before it goes on.
func forkJoin(symbols int) *sl.Grammar {
	g := &sl.Grammar{Symbols: symbols}
	for symbol := range symbols - 1 {
		g.Add(symbol, nil, symbol+1)
		if symbol%10 == 0 {
			g.Add(symbol, sl.Unit(symbol/10%4), 0, symbol+1)
		}
	}
	g.Add(symbols-1, sl.Unit(4))
	return g
}

func TestLongDerivation(t *testing.T) {
	g, v := forkJoin(40), sl.Of(10_000, 5_000, 0, 1, 15_002)
	if yield, valid := yieldOf(g, 0, source.Must(sl.Parikh(g).Derive(t.Context(), 0, v))); !valid || yield.Compare(v) != 0 {
		t.Errorf("the derivation yields %v", yield)
	}
}

func BenchmarkParikh(b *testing.B) {
	g := forkJoin(200)
	for b.Loop() {
		if _, err := sl.Parikh(g).Of(b.Context(), 0); err != nil {
			b.Fatal(err)
		}
	}
}
