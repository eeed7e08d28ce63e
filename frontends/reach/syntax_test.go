package reach

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/frontends/source"
)

func TestLexer(t *testing.T) {
	for _, c := range []struct {
		dialect    dialect
		text, want string
	}{
		{reachDialect, `P"a"Pa Ts`, `P "a" Pa Ts`},
		{reachDialect, `$$x@@@y'''z$ $`, `$$ x @@@ y ''' z $ $`},
		{reachDialect, `s s.t.t xs s..t`, `s s.t. t xs s .. t`},
		{reachDialect, `a<->b->c<-1<=2!=3`, `a <-> b -> c < - 1 <= 2 != 3`},
		{reachDialect, `|A|!=0||B|`, `| A | != 0 | | B |`},
		{reachDialect, "\uFEFFa // b\rc /* /* \n */ d/**/e/f", `a c d e / f`},
		{reachDialect, `"a\"//" "\\" 1..2`, `"a\"//" "\\" 1 .. 2`},
		{assertionDialect, `!top.a&&in||b==s.t.x`, `! top.a && in || b == s.t.x`},
	} {
		var got []string
		l := lexer{file: file(c.text), dialect: c.dialect}
		for next := l.next(); next.kind != tokenEnd; next = l.next() {
			got = append(got, next.text)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s\n got: %q\nwant: %s", c.text, got, c.want)
		}
	}
}

// dump spells a tree with every operator in parentheses.
func dump(spec *Spec, n *node) string {
	var words []string
	if len(n.operands) == 0 {
		return spellingAt(spec.file, n.at)
	}
	isChain := n.operands[len(n.operands)-1].joinedBy != tokenEnd
	if !isChain {
		words = append(words, spellingAt(spec.file, n.at))
	}
	for i, o := range n.operands {
		if isChain && i > 0 {
			words = append(words, symbols[reachDialect][o.joinedBy])
		}
		if i != 1 || len(n.binders) == 0 || o.op != opLiteral {
			words = append(words, dump(spec, o))
		}
	}
	return "(" + strings.Join(words, " ") + ")"
}

func TestPrecedence(t *testing.T) {
	for _, c := range [][2]string{
		{`1 <-> 2 -> 3 | 4 ^ 5 & 6 = 7 in 8 + 9 * 0`, `(1 <-> (2 -> (3 | (4 ^ (5 & (6 = (7 in (8 + (9 * 0)))))))))`},
		{`1 * 2 + 3 in 4 = 5 & 6 ^ 7 | 8 -> 9 <-> 0`, `(((((((((1 * 2) + 3) in 4) = 5) & 6) ^ 7) | 8) -> 9) <-> 0)`},
		{`1 + 2 - 3 \ 4 * 5 / 6 % 7`, `(1 + 2 - 3 \ (4 * 5 / 6 % 7))`},
		{`1 & 2 & (3 & 4)`, `(1 & 2 & (3 & 4))`},
		{`1 <-> 2 ? 3 ? 4 : 5 : 6 ? 7 : 8`, `(? (1 <-> 2) (? 3 4 5) (? 6 7 8))`},
		{`post pre 1 * 2`, `((post (pre 1)) * 2)`},
		{`~1 in 2`, `((~ 1) in 2)`},
		{`name S "a"[0][1]`, `(name (S ([ ([ "a" 0) 1)))`},
		{`3 -1 - -1`, `(3 - 1 - (- 1))`},
		{`~exists x in 1 {2} & 3`, `((~ (exists 2)) & 3)`},
		{`let a = 1 {a} + 1`, `((let a) + 1)`},
		{`|1 * 2| = 0 | |3| > 4`, `(((| (1 * 2)) = 0) | ((| 3) > 4))`},
		{`after T "a" {1} | because "b" + 2 {3}`, `((after 1 (T "a")) | (because 3 ("b" + 2)))`},
		{`tokens P "p" >= 1 + 1`, `((tokens (P "p")) >= (1 + 1))`},
	} {
		spec := &Spec{file: file(c[0])}
		if err := source.Attempt(func() { parse(spec) }); err != nil {
			t.Error(err)
		} else if got := dump(spec, spec.root); got != c[1] {
			t.Errorf("%s\n got: %s\nwant: %s", c[0], got, c[1])
		}
	}
}

func parseError(text string) error {
	_, err := Parse(file(text))
	return err
}

func TestSyntaxErrors(t *testing.T) {
	wantErrors(t, parseError, [][2]string{
		{"", "1:1: syntax error: unexpected end of the text; expected an expression"},
		{"true &\n\n", "1:7: syntax error: unexpected end of the text"},
		{"true\n  true", "2:3: syntax error: unexpected 'true'; expected an operator"},
		{`"a" "b"`, `1:5: syntax error: unexpected '"b"'`},
		{"(true", "1:6: syntax error: unexpected end of the text; expected ')'"},
		{"true && true", "1:6: syntax error: unexpected '&&'; write '&'"},
		{"true || true", "1:6: syntax error: unexpected '||'; write '|'"},
		{"!true", "1:1: syntax error: unexpected '!'; write '~'"},
		{"1 == 1", "1:3: syntax error: unexpected '=='; write '='"},
		{"true;", "1:5: syntax error: unexpected character ';'"},
		{`"é" é`, "1:5: syntax error: unexpected character 'é'"},
		{"0x10", `1:1: syntax error: "0x10" is neither`},
		{"9223372036854775808", "1:1: this number does not fit in 64 bits"},
		{"\"a\\\"\nb\"", "1:1: this string is not closed"},
		{"true /*/", "1:6: this comment is not closed"},
		{"1 in {1} in {true}", "1:10: syntax error: unexpected 'in'"},
		{"let S = 1 {true}", "1:5: syntax error: unexpected 'S'; expected the name of a variable, and this word is reserved"},
		{"let (a, b) = (1, 2) {true}", "1:5: syntax error: unexpected '('"},
		{"exists (a) in {1} {true}", "1:10: syntax error: unexpected ')'"},
		{"exists x in {1} s. t. true {true}", "1:17: syntax error: unexpected 's'; expected '{'"},
		{"gather x in {1}, y in {2} {x}", "1:18: syntax error: 'gather' ranges over one set only"},
		{"exists (x, (y, x)) in {1} {true}", `1:16: the identifiers within a tuple pattern must be unique, and "x"`},
		{"exists t in TRANSITION {@t}", `1:13: undeclared identifier "TRANSITION"; did you mean "TRANSITIONS"?`},
		{"let first = true {frist}", `did you mean "first"?`},
		{"foral x in {1} {true}", `did you mean "forall"?`},
		{"let a = true {a} & a", `1:20: undeclared identifier "a"; a place, transition or signal is written like P "a"`},
		{"dummies quiet: true", "1:9: syntax error: unexpected 'quiet'; expected 'direct', 'through' or 'settled'"},
		{strings.Repeat("$", 65) + `P "p"`, "1:1: a property can speak of at most 64 states"},
	})
}

func TestTypeErrors(t *testing.T) {
	wantErrors(t, parseError, [][2]string{
		{`{1}`, "1:1: type mismatch: the specification must be a Boolean expression, and this has type set of int"},
		{`true & (1, "a")`, "1:8: type mismatch in the operands of '&': expected bool, found (int, string)"},
		{`$ $P "p"`, "1:3: type mismatch in the operand of '$': expected place, signal, condition or event, found bool"},
		{`@@TRANSITIONS`, "1:3: type mismatch in the operand of '@@'"},
		{`is_empty sig PLACES`, "1:14: type mismatch in the operand of 'sig': expected int, string, transition or event, or a set of such, found set of place"},
		{`~1 in {1}`, "1:2: type mismatch in the operand of '~'"},
		{`1 in {"a"}`, "1:3: type mismatch in the operands of 'in': int and set of string"},
		{`P "a" = T "a"`, "1:7: type mismatch in the operands of '=': place and transition"},
		{`{1} - {1} = {1}`, "1:7: type mismatch in the operands of '-'"},
		{`is_empty {1, "a"}`, "1:14: type mismatch in a set"},
		{`is_empty {fail "a"}`, "1:11: type mismatch: a set or a tuple cannot hold a 'fail'"},
		{`forall x in 1 {true}`, "1:13: type mismatch in the range of 'forall': expected set, found int"},
		{`forall x in {1} {fail "a"}`, "1:18: type mismatch in the body of 'forall'"},
		{`"a" = string fail "a"`, "expected a value, found fail"},
		{`(true, 1)[0 + 0]`, "a tuple index must be a literal"},
		{`(true, 1)[0..1]`, "expected string, found (bool, int)"},
		{`forall (a, (b, c)) in {(1, 2)} {true}`, "1:12: the tuple pattern does not match the type int"},
		{`(true & ~$P "p") = true`, "1:10: constant expression expected"},
		{`let a = $P "p" { a in {true} }`, "1:18: constant expression expected"},
		{`(true, $P "p")[0]`, "1:8: constant expression expected"},
		{`is_empty gather p in PLACES s.t. $p {p}`, "1:34: constant expression expected"},
		{`string (exists p in PLACES s.t. $p {true}) = ""`, "1:33: constant expression expected"},
		{`(true ? true : $P "p") = true`, "1:16: constant expression expected"},
		{`[true](true)`, "1:2: type mismatch in the bound of '[k](...)'"},
		{`tokens P "p" * tokens P "q" > 2`, "1:16: both factors depend on the state"},
		{`tokens P "p" / 2 > 2`, "1:16: '/' cannot be applied to 'tokens'"},
		{`7 % tokens P "p" > 2`, "1:5: '%' cannot be applied to 'tokens'"},
		{`let n = tokens P "p" { n in {1} }`, "1:24: constant expression expected"},
		{`sum p in PLACES s.t. $p { 1 } > 1`, "1:22: constant expression expected"},
		{`sum p in PLACES { $p } > 1`, "1:19: type mismatch in the body of 'sum': expected int"},
		{`tokens P "p" = "a"`, "1:14: type mismatch in the operands of '='"},
		{`tokens PLACES > 1`, "1:8: type mismatch in the operand of 'tokens': expected place"},
		{`(tokens P "p" > 1) = true`, "1:2: constant expression expected"},
		{`after P "p" {true}`, "1:7: type mismatch in the operand of 'after': expected transition"},
		{`after T "t" {true} = true`, "1:1: constant expression expected"},
		{`after T "t" { after T "u" {true} }`, "1:15: 'after' cannot stand in the body of another 'after'"},
		{`after T "t" { @E 0 }`, "1:15: the body of 'after' cannot speak of the events and conditions"},
		{`because 1 {true}`, "1:9: type mismatch in the sentence of 'because'"},
		{"let a = (1, 1)" + strings.Repeat(", a = (a, a)", 60) + " {a = a}", "the type of this value has more than"},
	})
}

func TestNestingIsLimited(t *testing.T) {
	const deep = 20 * maxDepth
	for _, text := range []string{
		strings.Repeat("(", deep), strings.Repeat("~", deep), strings.Repeat("{", deep), strings.Repeat("|", deep),
		strings.Repeat("true ? true : ", deep), strings.Repeat("let a = 1 {", deep),
		`"a"` + strings.Repeat("[0]", deep), "exists " + strings.Repeat("(", deep),
		"exists " + strings.Repeat("p in PLACES, ", deep),
	} {
		wantDiagnostic(t, text, parseError(text), "levels deep")
	}
	const legal = maxDepth - 10
	wantValues(t, stg(t, handshake), [][2]string{{strings.Repeat("(1 + ", legal) + "0" + strings.Repeat(")", legal), fmt.Sprint(legal)}})
}

func TestLongChainsAreFlat(t *testing.T) {
	const length = 100_000
	var singletons strings.Builder
	for i := range length {
		fmt.Fprintf(&singletons, " + {%d}", length-i)
	}
	all := "{0}" + singletons.String()
	wantValues(t, stg(t, handshake), [][2]string{
		{strings.Repeat("true & ", length) + "false", "false"},
		{strings.Repeat("true -> ", length) + "false", "false"},
		{strings.Repeat("false <-> ", length) + "true", "true"},
		{strings.Repeat("1 + ", length) + "0", "100000"},
		{"len (" + strings.Repeat(`"a" + `, length) + `"")`, "100000"},
		{all + strings.ReplaceAll(singletons.String(), "+", `\`), "{0}"},
		{"let a = 0" + strings.Repeat(", a = a + 1", length) + " {a}", "100000"},
	})
}

func TestAssertions(t *testing.T) {
	model := stg(t, handshake)
	try := func(text string) (*Expansion, error) {
		spec, err := ParseAssertion(file(text))
		if err != nil {
			return nil, err
		}
		return spec.Expand(t.Context(), model)
	}
	for _, c := range [][2]string{
		{`true`, `false`},
		{`!req || "ack" // why`, `and(req ~ack)`},
		{`req -> ack -> busy`, `and(ack req ~busy)`},
		{`req || ack && busy`, `and(or(~ack ~busy) ~req)`},
		{`req == ack && busy`, `or(xor(ack req) ~busy)`},
		{`req != ack`, `~xor(ack req)`},
		{`req ^ ack && busy`, `or(~busy ~xor(ack req))`},
		{`req ? ack : (false)`, `or(~ack ~req)`},
	} {
		if got := show(must(try(c[0]))(t)); got != c[1] {
			t.Errorf("%s\n got: %s\nwant: %s", c[0], got, c[1])
		}
	}
	wantErrors(t, func(text string) error { _, err := try(text); return err }, [][2]string{
		{`req && akc`, `1:8: there is no signal S "akc"; did you mean "ack"?`},
		{`pre`, `there is no signal S "pre"`},
		{`req == 1`, "1:8: syntax error: unexpected '1'; expected the name of a signal"},
		{`~req`, "write '!'"},
		{`req | ack`, "write '||'"},
		{`req <-> ack`, "write '=='"},
		{`$req`, "unexpected character '$'"},
	})
}
