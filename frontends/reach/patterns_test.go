package reach

import (
	"strings"
	"testing"
)

func TestPOSIX(t *testing.T) {
	for _, c := range []struct {
		syntax                regexpSyntax
		pattern, matches, not string
	}{
		{extendedSyntax, `a|ab`, "ab", "abb"},
		{extendedSyntax, `a+?b`, "b", "a"},
		{extendedSyntax, `[\w]`, `\`, "a"},
		{extendedSyntax, `[a\]+`, `a\`, "]"},
		{extendedSyntax, `[]a-]+`, "]a-", "b"},
		{extendedSyntax, `[^]]`, "\n", "]"},
		{extendedSyntax, `[+--]`, ",", "."},
		{extendedSyntax, `[[:digit:][.-.][=é=][]+`, "1-é[", "."},
		{extendedSyntax, `^a.c$`, "a\nc", "a\nc\n"},
		{extendedSyntax, `a{02,}b{,1}}`, "aaa}", "ab}"},
		{extendedSyntax, `\<a\+,b\->`, "<a+,b->", "<aa,b->"},
		{extendedSyntax, ``, "", "a"},
		{basicSyntax, `a+(b|c)?{}`, "a+(b|c)?{}", "ab"},
		{basicSyntax, `a\+\(b\|c\)\?d\{2\}`, "aacdd", "a+dd"},
		{basicSyntax, `*a*`, "*aa", "aa"},
		{basicSyntax, `^a^b$c$`, "a^b$c", "abc"},
		{basicSyntax, `\w\+`, "a_1", "a+"},
	} {
		expression := must(compilePOSIX(c.pattern, c.syntax))(t)
		if !expression.MatchString(c.matches) || expression.MatchString(c.not) {
			t.Errorf("%s became %s, which should match %q and not %q", c.pattern, expression, c.matches, c.not)
		}
	}
	for _, pattern := range []string{`(`, `a)(b`, `[a`, `[a-`, `[z-a]`, `[[:up:]]`, `[[:up`, `[[.ab.]]`, `a\`, `\w`, `\1`, `(?i)a`, `*`, `a{`, `a{x}`, `a{2,1}`, "\xff"} {
		if expression, err := compilePOSIX(pattern, extendedSyntax); err == nil {
			t.Errorf("%s became %s", pattern, expression)
		}
	}
}

func TestPatternReadings(t *testing.T) {
	const basic, nothing = "is read as the basic regular expression", "matches no"
	model := stg(t, handshake)
	for _, c := range []struct{ text, want, note string }{
		{`SS "[a-r]+"`, `{S "req", S "ack"}`, ""},
		{`SS "[a-r]\+"`, `{S "req", S "ack"}`, ""},
		{`PP ".*ed"`, `{P "asked", P "served", P "released"}`, ""},
		{`SS "[a-r]\\+"`, `{S "req", S "ack"}`, basic},
		{`TT ("ack" + "+")`, `{T "ack+"}`, basic},
		{`TT "a[a-z]\++\(/[0-9]\+\)\?"`, `{T "ack+"}`, basic},
		{`SS "ac"`, `{}`, nothing},
		{`gather s in SIGNALS { SS ("x" + (name s)[9]) }`, `{{}}`, nothing},
	} {
		got, notes, err := Evaluate(t.Context(), file(c.text), model)
		noted := len(notes) == 1 && strings.Contains(notes[0].Message, c.note)
		if err != nil || got != c.want || noted != (c.note != "") {
			t.Errorf("%s: got %s, %v, %v; want %s, %q", c.text, got, notes, err, c.want, c.note)
		}
	}
	wantErrors(t, expansionError(t, model), [][2]string{{`is_empty SS "a("`, `1:13: error in the regular expression "a(": missing closing )`}})
}

func TestNotesAreCapped(t *testing.T) {
	notes := expand(t, Model{Net: ring(t, 100)}, `forall p in PLACES { is_empty SS name p }`).Notes
	if len(notes) < 2 || len(notes) > 30 {
		t.Errorf("got %d notes", len(notes))
	}
}
