package check_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/oracle"
)

func TestSumsOnAPrefixAgreeWithOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, r := drawGraph(t, oracle.Shape{}, 300), oracle.Random(t)
		if !g.Safe() {
			t.Skip("not safe")
		}
		weights, text := make([]petri.Tokens, len(g.Net.Places)), "0"
		for p := range weights {
			weights[p] = petri.Tokens(r.IntN(7) - 3)
			text += fmt.Sprintf(" + %d * tokens P %d", weights[p], p)
		}
		value := func(s *oracle.State) (sum petri.Tokens) {
			for p, tokens := range s.Marking {
				sum += weights[p] * tokens
			}
			return sum
		}
		goal := value(g.States[r.IntN(len(g.States))]) + petri.Tokens(r.IntN(2))
		options := check.Options{Engine: "prefix", Encodings: drawEncodings(r, "prefix"), Witnesses: 2 * r.IntN(2), Threads: 1}
		result := one(t, g.Net, reachText(t, fmt.Sprint(text, " = ", goal)), options)
		compare(t, g, result, meaning{states: 1, bad: func(s []*oracle.State) bool { return value(s[0]) == goal }}, options)
	})
}

func TestPrefixDeclinesHugeWeights(t *testing.T) {
	net := stg(t, ".dummy t u;.graph;p t;t q;q u;u p;.marking {p}")
	heavy := reachText(t, `4611686018427387900 * tokens P "p" - 4611686018427387899 * tokens P "q" = 5`)
	if r := one(t, net, heavy, check.Options{Engine: "prefix"}); r.Verdict != check.Unknown || !strings.Contains(r.Reason, "weights") {
		t.Errorf("got %v (%s)", r.Verdict, r.Reason)
	}
}
