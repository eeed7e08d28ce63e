package reach

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/unfold"
)

func TestValues(t *testing.T) {
	wantValues(t, stg(t, handshake), [][2]string{
		{`(9223372036854775807 + 1, (-9223372036854775807 - 1) / -1, 3000000000)`, `(-9223372036854775808, -9223372036854775808, 3000000000)`},
		{`("\x41\1011\x", "\400", "\n\\\"\1\377é")`, `("AA1x", " 0", "\n\\\"\001\377é")`},
		{`("abc"[..9223372036854775807], "abc"[9223372036854775807], "abc"[..-1])`, `("abc", "", "")`},
		{`({true, false, true}, {"b", "", "ab"}, {{2}, {1, 3}, {1} \ {1}}, {(2, "a"), (1, "b")})`,
			`({false, true}, {"", "ab", "b"}, {{}, {1, 3}, {2}}, {(1, "b"), (2, "a")})`},
		{`("a" < "b", (1, 2) >= (1, 3), false < true, {1, 3} > {3}, {1, 3} > {2})`, `(true, false, true, true, false)`},
		{`("" in {"", "a"}, {"a", "b"} * {"b", "c"}, {1} + {2} \ {1} + {1} \ {2})`, `(true, {"b"}, {1})`},
		{`(INPUTS, OUTPUTS, INTERNAL, DUMMY, LOCAL = OUTPUTS + INTERNAL)`, `({S "req"}, {S "ack"}, {S "busy"}, {}, true)`},
		{`(T S "busy", S {T "req+", T "req-"}, S TRANSITIONS = SIGNALS)`, `({T "busy~", T "busy~/1"}, {S "req"}, true)`},
		{`(pre T "ack+", post P "idle", pre pre {T "ack+"}, post post T "req+")`, `({P "asked"}, {T "req+"}, {T "req+"}, {T "ack+"})`},
		{`(P #P "done", T {#T "ack-"}, name S #S "ack")`, `(P "done", {T "ack-"}, "ack")`},
		{`gather t in TRANSITIONS s.t. is_plus t | is_minus t & is_input t {name t}`, `{"ack+", "req+", "req-"}`},
		{`(is_output S "ack", is_internal T "busy~", is_local S "req", is_dummy S "req")`, `(true, true, false, false)`},
		{`(is_init P "idle", is_init P "done", is_init T "req+", is_init T "ack+", is_init S "ack")`, `(true, false, true, false, false)`},
		{`gather x in {1, 2} { gather y in {10, 20} {x + y} }`, `{{11, 21}, {12, 22}}`},
		{`forall x in {1} \ {1} {1 / 0 = 0} & ~exists x in {1} \ {1} {true} & threshold[0] x in {1} \ {1} {true}`, `true`},
		{`(forall x in {0, 1} {1 / (1 - x) = 0}, exists x in {0, 1} {1 / (1 - x) = 1}, false -> 1 / 0 = 0)`, `(false, true, true)`},
		{`([9223372036854775807](true), [-9223372036854775807](false), [4294967297](true))`, `(false, true, false)`},
	})
}

func TestLargeSets(t *testing.T) {
	wantValues(t, Model{Net: ring(t, 1000)}, [][2]string{
		{`(post PLACES = TRANSITIONS, card (PLACES + pre TRANSITIONS))`, `(true, 1000)`},
		{`gather p in PLACES {(999 - #p) % 3 * 64}`, `{0, 64, 128}`},
		{`gather p in PLACES {1 - #p % 3}`, `{-1, 0, 1}`},
		{`gather p in PLACES {#p % 2 * 1000000}`, `{0, 1000000}`},
	})
}

func TestDialects(t *testing.T) {
	wantValues(t, stg(t, handshake), [][2]string{
		{`(|SIGNALS|, |{|LOCAL|}|=0||INPUTS|=1)`, `(3, true)`},
		{`(threshold[2](true, false, true), [2](true, false))`, `(true, false)`},
		{`let a = true, b = true { threshold[2](a, b) }`, `true`},
		{`threshold[2] (a, b) in {(1, 2), (3, 4)} {a < b}`, `true`},
		{`(sig T "ack+", tran sig T "ack+", pls cond P "idle", tran ev T "ack+")`, `(S "ack", {T "ack+", T "ack-"}, {P "idle"}, {T "ack+"})`},
		{`(let sig = sig T "ack+" {name sig}, sig T "req+")`, `("ack", S "req")`},
		{`sum x in {1, 2, 3}, y in {10, 20} s.t. x != 2 { x * y }`, `120`},
		{`let sum = 2 { sum + sum }`, `4`},
		{`let tran = 1, tokens = 2, after = 3, because = 4, dummies = 5 {tran + tokens + after + because + dummies}`, `15`},
	})
}

func TestPrefixValues(t *testing.T) {
	wantValues(t, stg(t, handshake), [][2]string{
		{`(card EVENTS, card CONDITIONS, T CUTOFFS, card S EVENTS, T EVENTS = TRANSITIONS)`, `(6, 7, {T "busy~/1"}, 3, true)`},
		{`(E T "req+", E S "ack", C P "idle", P C 1, S E 1)`, `({E 0}, {E 1, E 4}, {C 0, C 6}, P "asked", S "ack")`},
		{`(pre E 1, post E 1, pre C 0, pre C 6, post C 0, post C 6)`, `({C 1}, {C 2}, {}, {E 5}, {E 0}, {})`},
		{`(downclose E 2, downclose {E 0, E 1}, trig E 0, trig E 3)`, `({E 0, E 1, E 2}, {E 0, E 1}, {}, {E 2})`},
		{`(is_init E 0, is_init E 1, is_init C 0, is_init C 6, is_cutoff E 5, is_minus E 3)`, `(true, false, true, false, true, true)`},
	})
	// a+ gives c+ a token, but b+ always comes between them.
	wantValues(t, stg(t, ".outputs a b c\n.graph\np a+\na+ b+ c+\nb+ c+\n.marking {p}\n.end\n"), [][2]string{
		{`(T pre pre E T "c+", T trig pick E T "c+")`, `({T "a+", T "b+"}, {T "b+"})`},
	})
}

func TestPlainNets(t *testing.T) {
	model := weighted(t)
	wantValues(t, model, [][2]string{
		{`(SIGNALS, DUMMY, LOCAL, S (TRANSITIONS \ TRANSITIONS))`, `({}, {}, {}, {})`},
		{`exists t in TRANSITIONS {is_dummy t | is_input t | is_local t | is_plus t}`, `false`},
		{`(pre T "take", post T "take", pre T "refill")`, `({P "stock", P "key"}, {P "out", P "key"}, {})`},
	})
	wantErrors(t, expansionError(t, model), [][2]string{
		{`$S T "take"`, `1:2: T "take" has no signal: the net is not an STG`},
		{`$S "a"`, `there is no signal S "a": the net is not an STG`},
		{`@E 0`, "1:2: this needs a prefix"},
		{`sum x in {1, 4611686018427387903} { x } > 0`, "1:1: a sum can have numbers up to"},
		{`tokens P "out" * 4611686018427387903 * 2 > 0`, "1:16: a sum can have numbers up to"},
		{`tokens P "out" > 9223372036854775807`, "1:16: 'tokens' can be compared with numbers up to"},
	})
}

func expansionError(t *testing.T, model Model) func(string) error {
	return func(text string) error {
		_, err := must(Parse(file(text)))(t).Expand(t.Context(), model)
		return err
	}
}

func TestExpansionErrors(t *testing.T) {
	wantErrors(t, expansionError(t, stg(t, silent)), [][2]string{
		{"true &\n $P \"p11\"", `2:3: there is no place P "p11"; did you mean "p1"?`},
		{`@T "tua"`, `there is no transition T "tua"`},
		{`@T -1`, "there is no transition T -1; there are 5, numbered from 0"},
		{`$C 100`, "there is no condition C 100"},
		{`7 % 0 = 0`, "1:5: division by 0: 7 % 0"},
		{`pick ({1} \ {1}) = 0`, "1:1: the argument of 'pick' is not a singleton set: {}"},
		{`let unused = fail "100% sure" {true}`, "1:14: 100% sure"},
		{`true ? fail string LOCAL : true`, `1:8: {S "x"}`},
		{`'S "tau"`, `cannot refer to the state of a dummy signal: S "tau"`},
		{`is_init S "tau"`, "cannot refer to the initial state of a dummy signal"},
	})
}

func TestFormulas(t *testing.T) {
	wantTerms(t, stg(t, handshake), [][2]string{
		{`$P "idle" & ~$$P "idle" & $$$$S "ack"`, `and(ack''' idle ~idle')`},
		{`@S "ack"`, `or(asked released)`},
		{`''S "ack"`, `~xor(ack' and(~asked' ~released'))`},
		{`$S "req" -> $S "ack" -> $S "busy"`, `or(busy ~ack ~req)`},
		{`forall s in LOCAL s.t. $s {$$s}`, `and(or(ack' ~ack) or(busy' ~busy))`},
		{`threshold s in SIGNALS {$s}`, `atleast2(ack busy req)`},
		{`let a = $S "req" { [2](a, a, $S "ack") }`, `atleast2(ack req req)`},
		{`$E 0 & @E 5 & $$C 1`, `and(cut:1' enabled:5 fired:0)`},
		{`$E 5 | $C 6`, `false`},
		{`$C 0`, `cut:0`},
	})
}

func TestStatesCountsWhatIsWritten(t *testing.T) {
	for text, want := range map[string]int{`true`: 1, `$$S "ack"`: 2, `false & @@@S "ack"`: 3} {
		if got := expand(t, stg(t, handshake), text).Predicate.States; got != want {
			t.Errorf("%s has %d states, want %d", text, got, want)
		}
	}
}

func TestTokensAndAfter(t *testing.T) {
	wantTerms(t, weighted(t), [][2]string{
		{`tokens P "out" >= 2`, `out>=2`},
		{`2 < tokens P "out"`, `out>=3`},
		{`2 * tokens P "out" - tokens P "stock" * 4 > 1`, `~+2stock-1out>=0`},
		{`sum p in PLACES s.t. p != P "key" { tokens p } >= 3`, `+1stock+1out>=3`},
		{`let n = tokens P "stock" { after T "refill" { tokens P "stock" = n + 1 } }`, `~out>=3`},
		{`tokens P "out" = 0`, `~out`},
		{`tokens P "out" != 2`, `or(out>=3 ~out>=2)`},
		{`tokens P "out" <= -1`, `false`},
		{`after T "refill" { tokens P "stock" > -9223372036854775807 - 1 }`, `~out>=3`},
		{`after T "take" {true}`, `and(key stock>=2)`},
		{`after T "take" { $P "stock" & $$P "stock" }`, `and(and(key stock>=2) and(stock' stock>=3))`},
		{`let was = $P "stock" { after T "refill" { ~was & $P "stock" } }`, `and(~out>=3 ~stock)`},
		{`after T "take" { ~@T "refill" }`, `and(and(key stock>=2) out>=2)`},
		{`because name P "nowhere" { $P "out" }`, `out`},
	})
	wantTerms(t, stg(t, handshake), [][2]string{
		{`exists t in T S "ack" { after t { $S "ack" } }`, `or(and(asked ~ack) and(released ~ack))`},
		{`let was = $E 0 { after T "ack+" { was & $$E 0 } }`, `and(and(fired:0 fired:0') asked)`},
	})
}

func TestReadings(t *testing.T) {
	const text = `[2](@S "x", @@T "x+", @@@pick E T "x+")`
	const through = `atleast2(excited:2'' excited:x+' or(excited:x+ p4))`
	for _, c := range []struct {
		opening string
		dummies Reading
		want    string
		settled bool
	}{
		{"", Default, `atleast2(enabled:2'' or(excited:x+ p4) p2')`, false},
		{"", Direct, `atleast2(enabled:2'' or(p2 p4) p2')`, false},
		{"", Through, through, false},
		{"", Settled, through, true},
		{"dummies settled:", Default, through, true},
		{"dummies direct :", Through, through, false},
	} {
		model := stg(t, silent)
		model.Dummies = c.dummies
		if e := expand(t, model, c.opening+text); show(e) != c.want || e.Predicate.Settled != c.settled {
			t.Errorf("%q under %v: got %s, settled %t", c.opening, c.dummies, show(e), e.Predicate.Settled)
		}
	}
	if e := expand(t, stg(t, handshake), "dummies settled: @E 0"); show(e) != "enabled:0" || e.Predicate.Settled {
		t.Errorf("without dummies: got %s, settled %t", show(e), e.Predicate.Settled)
	}
}

func TestReadingNames(t *testing.T) {
	for text, want := range map[string]Reading{"direct": Direct, "-F": Direct, "fe": Through, "Through": Through, "-FS": Settled, "default": Default} {
		var got Reading
		if err := got.UnmarshalText([]byte(text)); err != nil || got != want {
			t.Errorf("%s: got %v, %v; want %v", text, got, err, want)
		}
	}
	if new(Reading).UnmarshalText([]byte("Fa")) == nil {
		t.Error("Fa was accepted")
	}
}

func TestModelIsAskedOnlyWhenNeeded(t *testing.T) {
	errPrefix, errCode := errors.New("no prefix"), errors.New("no code")
	b := petri.NewSTGBuilder("levels")
	b.Signal("declared", petri.Input, petri.High)
	b.Signal("open", petri.Input, petri.Unknown)
	try := expansionError(t, Model{
		Net:         must(b.Build())(t),
		Prefix:      func() (*unfold.Prefix, error) { return nil, errPrefix },
		InitialCode: func() (petri.Code, error) { return nil, errCode },
	})
	for text, want := range map[string]error{
		`is_init S "declared" | is_empty EVENTS`:          nil,
		`is_empty downclose E LOCAL & is_empty T E LOCAL`: nil,
		`forall s in LOCAL { is_empty EVENTS }`:           nil,
		`is_empty CUTOFFS`:                                errPrefix,
		`is_init S "open"`:                                errCode,
	} {
		if err := try(text); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", text, err, want)
		}
	}
	if expansionError(t, Model{})("true") == nil {
		t.Error("a model without a net was accepted")
	}
}

func TestMemoryLimit(t *testing.T) {
	try := expansionError(t, Model{Net: ring(t, 1000), Memory: 4 << 20})
	for text, want := range map[string]error{
		`exists p in PLACES, q in PLACES { $p & $$q }`:                             ErrTooLarge,
		`let a = "ab"` + strings.Repeat(", a = a + a", 60) + ` {a = ""}`:           ErrTooLarge,
		`let a = "\\"` + strings.Repeat(", a = string a", 60) + ` {a = ""}`:        ErrTooLarge,
		`is_empty gather p in PLACES { PLACES \ {p} }`:                             ErrTooLarge,
		`forall p in PLACES, q in PLACES \ {p} { p != q }`:                         nil,
		`is_empty gather p in PLACES s.t. card (PLACES \ {p}) > 0 { name p + "" }`: nil,
	} {
		if err := try(text); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", text, err, want)
		}
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	spec := must(Parse(file(`forall a in PLACES, b in PLACES, c in PLACES {true}`)))(t)
	if _, err := spec.Expand(ctx, Model{Net: ring(t, 1000)}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestHopelessNestingIsRefused(t *testing.T) {
	spec := must(Parse(file(`forall a in PLACES, b in PLACES, c in PLACES, d in PLACES {true}`)))(t)
	if _, err := spec.Expand(t.Context(), Model{Net: ring(t, 1000)}); err == nil || !strings.Contains(err.Error(), "1e+12 rounds") {
		t.Errorf("got %v", err)
	}
}

func TestSpecIsReusable(t *testing.T) {
	spec := must(Parse(file(`forall t in TRANSITIONS { ~@t | is_empty PLACES }`)))(t)
	var group sync.WaitGroup
	for size := 2; size < 10; size++ {
		model := Model{Net: ring(t, size)}
		group.Go(func() {
			if e, err := spec.Expand(t.Context(), model); err != nil || len(e.Predicate.Atoms) != size {
				t.Errorf("ring of %d: got %v, %v", size, e, err)
			}
		})
	}
	group.Wait()
}

func TestLoopsDeeperThanTheLastLevel(t *testing.T) {
	outer := strings.Repeat("gather x in {0} {", int(deepestLevel)-2)
	inner := "gather a in {1, 2} { gather b in {10, 20} { gather c in {100} { gather d in {0} { (a + 0) + (b + 0) + c } } } }"
	braces := func(brace string) string { return strings.Repeat(brace, int(deepestLevel)-2) }
	wantValues(t, stg(t, handshake), [][2]string{
		{outer + inner + braces("}"), braces("{") + "{{{{111}}, {{121}}}, {{{112}}, {{122}}}}" + braces("}")},
	})
}

// ring is an STG in which one token goes round: p0, s0~, p1, s1~ and so on.
func ring(tb testing.TB, size int) *petri.Net {
	b := petri.NewSTGBuilder("ring")
	for i := range size {
		s := b.Signal(fmt.Sprint("s", i), petri.Output, petri.Low)
		t := b.SignalTransition(fmt.Sprintf("s%d~", i), s, petri.Toggle)
		b.Arc(petri.In, t, b.Place(fmt.Sprint("p", i), 0), 1)
		b.Arc(petri.Out, t, petri.Place((i+1)%size), 1)
	}
	b.Mark(0, 1)
	return must(b.Build())(tb)
}
