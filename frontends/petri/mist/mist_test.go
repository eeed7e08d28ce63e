package mist_test

import (
	"testing"

	"github.com/reachsat/reachsat/frontends/load/readertest"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/mist"
	"github.com/reachsat/reachsat/frontends/source"
)

func TestRead(t *testing.T) {
	// The part under test starts line 2.
	rules := func(text string) string { return "vars x y rules\n" + text + "\ninit x=0, y=0 target x>=1" }
	rest := func(text string) string { return "vars x y rules init\n" + text }
	readertest.Reader(func(file *source.File) (*petri.Net, []*source.Diagnostic, error) {
		net, _, warnings, err := mist.Read(file)
		return net, warnings, err
	}).Check(t, []readertest.Case{
		{Name: "plain", Text: rules("x >= 2 -> x' = x-2, y' = y + 1; # note\n true -> ;"), Want: "x y | r1: -x*2 +y | r2:"},
		{Name: "guard beyond the decrement", Text: rules("x>=3, y>=1 -> x'=x-1;"), Want: "x y | r1: -x ?x*3 ?y"},
		{Name: "unguarded decrement", Text: rules("x>=0 -> y'=y-2, x'=x+0;"), Want: "x y | r1: -y*2"},
		{Name: "zero test and interval", Text: rules("x=0, y in [2,5], y>=3 -> ;"), Want: "x y | r1: ?y*3 !x !y*6"},
		{Name: "transfer", Text: rules("y>=1 -> x'=x+y-1, y'=0;"), Want: "x y | r1: ?y x:=-1+x*1+y*1 y:=0"},
		{Name: "copy and constant", Text: rules("true -> x'=y+y, y'=7;"), Want: "x y | r1: x:=0+y*2 y:=7"},
		{Name: "two updates", Text: rules("true -> x'=y, x'=x+1;"), Want: "x y | r1: +x\n2:15: the rule updates \"x\" twice; the last update counts"},
		{Name: "open start", Text: rest("x>=1, y in [2,5], y>=3 target x=1"), Want: "x=1+any y=3+2"},
		{Name: "left out is free", Text: rest("x=4 target x=1 invariants x=1, y=2 y=1"), Want: "x=4 y+any"},
		{Name: "no start", Text: rest("x=1, x=2"), Want: `error 2:6: no initial value of "x" meets these conditions`},
		{Name: "missing comma", Text: rest("x=1 y=2 target x=1"), Want: `error 2:5: expected ',', 'target', 'invariants' or the end of the file, found "y"`},
		{Name: "empty target", Text: rest("x=1 target"), Want: "error 2:11: expected a variable, found the end of the file"},
		{Name: "undeclared", Text: rules("xx>=1 -> ;"), Want: `error 2:1: variable "xx" is not declared; did you mean "x"?`},
		{Name: "declared twice", Text: "vars x x rules", Want: `error 1:8: variable "x" is declared twice`},
		{Name: "other comparison", Text: rules("x<=1 -> ;"), Want: `error 2:2: expected '>=', '=' or 'in', found "<"`},
		{Name: "subtracted variable", Text: rules("true -> x'=x-y;"), Want: "error 2:14: a constant must be a whole number"},
		{Name: "huge", Text: rules("x>=4611686018427387904 -> ;"), Want: "error 2:4: a constant must be a whole number from 0 to 4611686018427387903"},
		{Name: "truncated", Text: "vars x rules x>=1 -> ;", Want: "error 1:23: expected a rule or 'init', found the end of the file"},
	})
}

func TestTarget(t *testing.T) {
	_, target, _, err := mist.Read(&source.File{Text: "vars x y rules init target x>=1, y=2 y in [3,4]"})
	if err != nil {
		t.Fatal(err)
	}
	if want := "AG (NOT (((x >= 1) AND (y = 2)) OR (((y >= 3) AND (y <= 4)))))"; target.ID != "target" || target.Text() != want {
		t.Errorf("got %s: %s, want %s", target.ID, target.Text(), want)
	}
}
