package lola_test

import (
	"testing"

	"github.com/reachsat/reachsat/frontends/load/readertest"
	"github.com/reachsat/reachsat/frontends/petri/lola"
)

func TestRead(t *testing.T) {
	// The part under test starts line 2.
	net := func(text string) string { return "PLACE p, q; MARKING;\n" + text }
	readertest.Reader(lola.Read).Check(t, []readertest.Case{
		{Name: "defaults and sums", Text: "PLACE p; SAFE 3: 7, a.<b|c>; SAFE: r; MARKING p: 2, 7, p;\nTRANSITION 1 CONSUME p, p:2, r:0; PRODUCE a.<b|c>:3,;",
			Want: "p=3 7=1 a.<b|c> r | 1: -p*3 +a.<b|c>*3"},
		{Name: "fairness", Text: net("TRANSITION t WEAK FAIR CONSUME; PRODUCE; TRANSITION u STRONG FAIR CONSUME; PRODUCE;"), Want: "p q | t: | u:"},
		{Name: "comments", Text: net("/* a\n} */ TRANSITION t {x = {1}}\nCONSUME { b\n} p; PRODUCE;"), Want: "p q | t: -p"},
		{Name: "SAFE does not restrict", Text: "PLACE SAFE: p; MARKING p:2; TRANSITION t CONSUME; PRODUCE p;",
			Want: "p=2 | t: +p\n1:24: this place starts with 2 tokens, but is declared SAFE 1"},
		{Name: "open comment", Text: net("/*/"), Want: "error 2:1: this comment is not closed by '*/'"},
		{Name: "undeclared", Text: net("TRANSITION t CONSUME pp;"), Want: `error 2:22: place "pp" is not declared; did you mean "p"?`},
		{Name: "place twice", Text: "PLACE p; p;", Want: `error 1:10: place "p" is declared twice`},
		{Name: "transition twice", Text: net("TRANSITION t CONSUME; PRODUCE; TRANSITION t"), Want: `error 2:43: transition "t" is declared twice`},
		{Name: "missing comma", Text: net("TRANSITION t CONSUME p q;"), Want: `error 2:24: expected ',' or ';', found "q"`},
		{Name: "truncated", Text: net("TRANSITION t CONSUME p;"), Want: "error 2:24: expected 'PRODUCE', found the end of the file"},
		{Name: "overflow", Text: "PLACE p; MARKING p:4611686018427387903, p;", Want: "error 1:41: a number of tokens goes beyond 2^62"},
		{Name: "high-level net", Text: "SORT s = [1,3];", Want: `error 1:1: coloured nets are not supported (SORT)`},
	})
}
