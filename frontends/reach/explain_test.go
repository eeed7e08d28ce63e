package reach

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/frontends/predicate"
)

func TestExplain(t *testing.T) {
	model := stg(t, handshake)
	// After req+ and ack+, with a token in `served`.
	holds := atomValues(t, model.Net, reachableStates(model.Net)[2], reachableStates(model.Net)[0])
	for _, c := range [][2]string{
		{`false`, ``},
		{`$S "ack" & ~$$S "ack"`, `$S "ack" is true; $$S "ack" is false`},
		{`$S "busy" | @S "busy" | $S "req"`, `@S "busy" is true`},
		{`~($S "req" -> $S "busy")`, `$S "req" is true; $S "busy" is false`},
		{`$S "busy" ? false : $S "req" ^ $P "idle"`, `$S "busy" is false; $S "req" is true; $P "idle" is false`},
		{`[2]($S "req", $S "busy", 1 <= tokens P "served")`, `$S "req" is true; tokens P "served" >= 1 is true`},
		{`let was = $S "busy" { after T "busy~" { ~was & $S "busy" } }`, `$S "busy" is false; $S "busy" is true after T "busy~"`},
		{`~after T "req+" {true}`, `T "req+" is not enabled`},
		{`forall s in INPUTS {$s}`, ``},
		{`exists s in SIGNALS {$s} & $P "served"`, `s = S "req"`},
		{`~forall s in SIGNALS {$s}`, `s = S "busy"`},
		{`exists t in TRANSITIONS, p in pre t { $p & exists (, n) in {(0, 7)} {true} }`, `t = T "busy~", p = P "served", n = 7`},
		{`exists k in {2} { threshold[k] s in SIGNALS {$s} }`, `k = 2, s = S "req"; k = 2, s = S "ack"`},
		{`xorsum s in LOCAL {$s}`, `s = S "ack"`},
		{`let some = exists s in LOCAL {@s} { exists x in {1} {some & some} }`, `x = 1, s = S "busy"`},
		{`exists s in LOCAL { because name s + " is high" { exists x in {1} {$s} } }`, `ack is high`},
		{`exists s in LOCAL { because "high" {$s} & exists x in {1} {true} }`, `high; x = 1`},
		{`because "a" {$S "busy"} | because "b" {$S "ack"} | because "c" {true}`, `b`},
		{`~because "a" {$S "busy"}`, `$S "busy" is false`},
		{`because string {1, 1 / 0} {true} & because "next" {true}`, `division by 0: 1 / 0; next`},
		{`let a = $S "ack"` + strings.Repeat(", a = a & a", 50_000) + ` {a & $S "req"}`, `$S "req" is true`},
	} {
		e := expand(t, model, c[0])
		nodes := e.Predicate.Graph.Len()
		if got := strings.Join(e.Explain(t.Context(), holds), "; "); got != c[1] {
			t.Errorf("%s\n got: %s\nwant: %s", shorten(c[0], maxQuoted), got, c[1])
		}
		if e.Predicate.Graph.Len() != nodes {
			t.Errorf("%s: explaining changed the graph", c[0])
		}
	}
	e := must(must(ParseAssertion(file(`ack && req -> busy || ack && busy`)))(t).Expand(t.Context(), model))(t)
	if got := e.Explain(t.Context(), holds); !slices.Equal(got, []string{"ack = 1, req = 1, busy = 0"}) {
		t.Errorf("assertion: got %q", got)
	}
}

func TestExplanationsAreShort(t *testing.T) {
	always := func(predicate.Atom) bool { return true }
	e := expand(t, Model{Net: ring(t, 5000)}, `because string PLACES {true} & threshold p in PLACES {$p}`)
	if lines := e.Explain(t.Context(), always); len(lines) != maxLines+1 || len(lines[0]) > 2*maxLineLength {
		t.Errorf("got %d lines: %q", len(lines), lines)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if lines := e.Explain(ctx, always); len(lines) != 0 {
		t.Errorf("after cancellation: got %q", lines)
	}
}
