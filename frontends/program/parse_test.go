package program_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/internal/oracle/threaded"
)

func parse(text string) (*program.Program, error) {
	return program.Parse(&source.File{Name: "test", Text: text})
}

// inMain puts statements on line 3.
func inMain(body string) string {
	return "shared bool x := 0 shared int[-2..5] n := -1\ninit: spawn(main); f(bool a) { } main() {\n" + body + "\n}"
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "1:1: expected 'shared' or 'init', found the end",
		"shard bool x := 0":                     `1:1: expected 'shared' or 'init', found "shard"; did you mean "shared"?`,
		"shared int x := 0":                     "1:12: expected a range, as in int[0..3]",
		"shared int[3..1] x := 0":               "1:8: the range 3..1 is empty",
		"shared int[0..4294967296] x := 0":      "1:15: a bound must be a whole number",
		"shared bool x := 2":                    "1:18: 2 is outside the range 0..1 of x",
		"shared bool if := 0":                   "1:13: expected a variable's name",
		"shared bool x := 0 shared bool x := 0": `1:32: "x" is already declared`,
		"init: main();":                         "1:7: expected 'spawn'",
		"init: spawn(f, 2); f(bool a) {}":       "1:13: 2 is outside the range 0..1 of a",
		"init: spawn(f); f() {}\nf() {}":        `2:1: "f" is already defined, on line 1`,
		"init: spawn(f); f() { skip":            "1:21: this block is not closed",
		"init: spawn(f); shared bool x := 0":    "1:17: shared variables are declared before 'init'",
		"init: spawn(f); f(bool a, bool a) {}":  `1:32: "a" is already declared in this block`,

		inMain("x = 1"):                               "3:3: an assignment is written ':='",
		inMain("x == 1"):                              `3:1: "x" is followed by neither`,
		inMain("nn := 1"):                             `3:1: there is no variable "nn" here; did you mean "n"?`,
		inMain("mian()"):                              `3:1: there is no procedure "mian"; did you mean "main"?`,
		inMain("asert(x)"):                            `3:1: there is no procedure "asert"; did you mean "assert"?`,
		inMain("whle (x) { }"):                        `3:1: a block cannot follow the call of "whle", and procedures do not nest; did you mean "while"?`,
		inMain("f()"):                                 `3:1: wrong number of arguments: "f" takes 1, not 0`,
		inMain("spawn(main, 1)"):                      `3:7: wrong number of arguments: "main" takes 0, not 1`,
		inMain("spawn(f(1))"):                         "3:8: the arguments of a thread follow commas",
		inMain("f(*)"):                                "3:3: the free choice * can only be",
		inMain("if x { }"):                            "3:4: expected '*' or a condition in parentheses",
		inMain("bool y := 0"):                         "3:1: a local variable is declared with 'local'",
		inMain("if * { local bool y := 0 } x := y"):   `3:33: there is no variable "y"`,
		inMain("local bool y := y"):                   `3:17: there is no variable "y"`,
		inMain("local bool y := 0 local bool y := 0"): `3:30: "y" is already declared in this block`,
		inMain("atomic { if * { while * { } } }"):     "3:17: an atomic block cannot hold a loop",
		inMain("atomic { f(1) }"):                     "3:10: an atomic block cannot hold a call",
		inMain("atomic { atomic { } }"):               "3:10: an atomic block cannot hold another",
		inMain("atomic { skip await(x) }"):            "3:15: in an atomic block, await can only come first",
		inMain("atomic { if * { await(x) } }"):        "3:17: in an atomic block, await can only come first",
		inMain("n := n / 2"):                          `3:8: expected a statement, found "/"`,
		inMain("n := 4611686018427387903 + x"):        "3:26: the result could exceed 2^62",
		inMain("n := 4294967296 * 4294967296"):        "3:17: the result could exceed 2^62",
		inMain("n := 99999999999999999999"):           "3:6: a constant must be a whole number",
		inMain("n := " + strings.Repeat("(", 1e6)):    "3:205: this is nested more than 200 deep",
		inMain(strings.Repeat("if*{", 1e6)):           "3:800: this is nested more than 200 deep",
		inMain("n := 0" + strings.Repeat("+0", 1e3)):  "3:407: this expression is more than 200 operators deep",
	} {
		if _, err := parse(text); err == nil || !strings.HasPrefix(err.Error(), "test:"+want) {
			t.Errorf("%.200s\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestStatementsKeepTheirPlaceAndText(t *testing.T) {
	text := inMain("a1 if (x = 0) { b: spwn(f,  !x); } else if * { 7: return }\n\tatomic { // é\n await(x)\n local bool x := * } c f(x)")
	const want = "3:4 if (x = 0)|3:20 spwn(f, !x)|3:41 if *|3:51 return|4:2 atomic { await(x) local bool x := * }|5:2 await(x)|6:2 local bool x := *|6:24 f(x)"
	for _, lineBreak := range []string{"\n", "\r\n", "\r"} {
		var got []string
		for _, s := range source.Must(parse(strings.ReplaceAll(text, "\n", lineBreak))).Statements {
			got = append(got, fmt.Sprintf("%d:%d %s", s.Position.Line, s.Position.Column, s.Text))
		}
		if got := strings.Join(got, "|"); got != want {
			t.Errorf("with line break %q:\n got %s\nwant %s", lineBreak, got, want)
		}
	}
}

func TestExpressions(t *testing.T) {
	for expression, want := range map[string]program.Value{
		"1 + 2 * 3": 7, "(1 + 2) * 3": 9, "5 - 2 - 1": 2, "-n * -n": 1, "2 - -3": 5, "!5": 0, "!x + 1": 2, "2 && 3": 1,
		"1 || 0 && 0": 1, "1 < 2 = 1": 1, "3 > 2 > 1": 0, "n<-1": 0, "n <= -1 == true": 1, "n != false": 1, "1 + 1 >= 3": 0,
	} {
		p := source.Must(parse(strings.Replace(inMain(""), "spawn(main);", "spawn(g, "+expression+"); g(int[-9..9] v) { }", 1)))
		if got := p.Init[0].Arguments[0]; got != want {
			t.Errorf("%s is %d, not %d", expression, got, want)
		}
	}
}

func TestMutationsGiveAProgramOrADiagnostic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := oracle.Random(t)
		p, _ := threaded.Random(random, threaded.Shape{})
		text := p.File.Text
		for range 5 {
			at, from := random.IntN(len(text)+1), random.IntN(len(p.File.Text))
			piece := p.File.Text[from:min(from+random.IntN(12), len(p.File.Text))] + rapid.StringN(0, 1, 4).Draw(t, "noise")
			text = text[:at] + piece + text[min(at+random.IntN(12), len(text)):]
			if _, err := parse(text); err != nil {
				if d, ok := errors.AsType[*source.Diagnostic](err); !ok || d.Line == 0 {
					t.Fatalf("%s\n%v", text, err)
				}
			}
		}
	})
}
