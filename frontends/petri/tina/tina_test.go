package tina_test

import (
	"testing"

	"github.com/reachsat/reachsat/frontends/load/readertest"
	"github.com/reachsat/reachsat/frontends/petri/tina"
)

func TestRead(t *testing.T) {
	readertest.Reader(tina.Read).Check(t, []readertest.Case{
		{Name: "usual", Text: "# note\nnet n\ntr t : {a label} [0,w[ p*2 q -> r\npl p : l (2K)\nnt n0 1 {text}\nlb t x", Want: "p=2000 q r | t: -p*2 -q +r"},
		{Name: "test and inhibitor", Text: "tr t p?2 q?-1M ->", Want: "p q | t: ?p*2 !q*1000000"},
		{Name: "declarations add up", Text: "pl p (1) t*2 -> u v?-3\npl p (1)\ntr u p -> p\ntr w", Want: "p=2 | t: +p*2 | u: -p*2 +p | v: !p*3 | w:"},
		{Name: "names", Text: `tr {tr} {a\}\\ #} p' -> 1K`, Want: `a}\ # p' 1K | tr: -a}\ # -p' +1K`},
		{Name: "interval", Text: "tr t [2,5] p -> q", Want: `error 1:6: timed nets are not supported (interval "[2,5]")`},
		{Name: "open interval", Text: "tr t ]0,w[ p -> q", Want: "error 1:6: timed nets are not supported"},
		{Name: "stopwatch", Text: "tr t p!-1 -> q", Want: "error 1:7: timed nets are not supported (stopwatch arc)"},
		{Name: "priority", Text: "tr t\npr t > u", Want: "error 2:1: transition priorities are not supported"},
		{Name: "test on an output", Text: "tr t -> p?1", Want: `error 1:10: expected a declaration, such as 'tr' or 'pl', found "?"`},
		{Name: "no arrow", Text: "tr t p\ntr u", Want: `error 2:1: expected '->', found "tr"`},
		{Name: "huge", Text: "pl p (5E)", Want: "error 1:7: a token count must be a whole number from 0 to"},
		{Name: "open name", Text: `pl {p\}`, Want: "error 1:4: this name is not closed by '}'"},
		{Name: "accent", Text: "pl é", Want: `error 1:4: expected a place, found "é"`},
		{Name: "empty", Text: "", Want: "error 1:1: expected a declaration"},
	})
}
