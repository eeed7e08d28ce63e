package reach

import (
	"fmt"
	"strings"
	"testing"
)

func BenchmarkParse(b *testing.B) {
	var text strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&text, "~$P\"p%d\" & ", i)
	}
	chain := file(text.String() + "true")
	b.SetBytes(int64(len(chain.Text)))
	for b.Loop() {
		must(Parse(chain))(b)
	}
}

func BenchmarkExpand(b *testing.B) {
	for _, c := range []struct {
		name string
		size int
		text string
	}{
		{"small", 10, `forall t in TRANSITIONS { ~@t }`},
		{"deadlock", 100_000, `forall t in TRANSITIONS { ~@t }`},
		{"coding", 100_000, `forall s in SIGNALS { $s <-> $$s } & exists s in LOCAL { @s ^ @@s }`},
		{"pairs", 1000, `exists p in PLACES, q in PLACES s.t. #p < #q { $p & $q }`},
		{"sets", 1000, `exists t in TRANSITIONS, u in TRANSITIONS s.t. S t != S u & |pre t * (pre u \ post u)| != 0 { @t & @u }`},
		{"after", 1000, `exists t in TRANSITIONS, s in LOCAL s.t. s != S t { let was = @s { after t { was & ~@s } } }`},
	} {
		b.Run(c.name, func(b *testing.B) {
			spec, model := must(Parse(file(c.text)))(b), Model{Net: ring(b, c.size), Memory: 1 << 32}
			for b.Loop() {
				must(spec.Expand(b.Context(), model))(b)
			}
		})
	}
}
