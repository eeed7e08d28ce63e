package trace_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
)

// netOf has the named transitions, and the places x and y with one token each.
func netOf(names ...string) *petri.Net {
	b := petri.NewBuilder("")
	b.Place("x", 1)
	b.Place("y", 1)
	for _, name := range names {
		b.Transition(name)
	}
	net, _ := b.Build()
	return net
}

func TestRead(t *testing.T) {
	net := netOf("a+", "b-/1", "two words", "f(1)")
	result := func(trace string) string { return `{"traces":[` + trace + `]}` }
	for text, want := range map[string]string{
		"": "(empty)",
		"a+ b-/1,a+\r\n\r\n# a comment\n two words \n\"two words\" a+ # more": `a+ b-/1 a+ "two words" "two words" a+`,
		"a+\n  b-/2": `t:2:3: there is no transition "b-/2"; did you mean "b-/1"?`,

		"((a+)*2 f(1))*9223372036854775807 f(1)":          "((a+)*2 f(1))*9223372036854775807 f(1)",
		"( a+\n\"two words\" )*3 (a+)*0 (a+ f(1))*1 ()*4": `(a+ "two words")*3 a+ f(1)`,
		"  initial: y=5\n  trace:   (empty)":              "[1 5] (empty)",
		"initial: (empty)\ntrace: a+":                     "[1 1] a+",
		"a+\ninitial: x":                                  "t:2:1: the initial marking is given once, before the steps",
		"initial: xx=2":                                   `t:1:10: there is no place "xx"; did you mean "x"?`,
		"a+ (a+ a+":                                       "t:1:4: this repetition is not closed; write it like (a b)*10",
		"(a+)*-1":                                         `t:1:6: the number of rounds must be a whole number from 0 to 9223372036854775807, not "-1"`,
		"a+ )*2":                                          `t:1:4: there is no transition ")*2"`,
		strings.Repeat("(", 2000):                         "t:1:1001: repetitions are nested more than 1000 deep",

		result(`{"steps":[]},{"steps":["a+",{"repeat":2,"steps":["b-/1",{"repeat":0,"steps":["a+"]},"a+"]}]}`):                                     "(empty); a+ (b-/1 a+)*2",
		`{"verdict":"holds"}` + "\n" + `{"traces":[{"steps":["a+"]}],"witnesses":[{"traces":[{"steps":["a+"]}]},{"traces":[{"steps":["b-/1"]}]}]}`: "a+; b-/1",

		result(`{"initial":{"x":0},"steps":[{"repeat":9223372036854775807,"steps":["a+"]}]}`): "[0 1] (a+)*9223372036854775807",
		result(`{"steps":[{"repeat":-1,"steps":["a+"]}]}`):                                    `t:1:1: "repeat" must not be negative`,
		`{"verdict":"holds"}`: "t: none of the results has a trace",
		`{"verdict":"holds"}` + "\n" + result(`{"steps":["zzzzzz"]}`): `t:2:1: there is no transition "zzzzzz"`,
		result(`{"steps":[null]}`):                                    `t:1:1: a step must be a name or {"repeat": N, "steps": [...]}`,
		`{"traces":[`:                                                 "t:1:1: not the result of a check: unexpected EOF",
	} {
		scripts, err := trace.Read(&source.File{Name: "t", Text: text}, net)
		var spelled []string
		for _, s := range scripts {
			spelled = append(spelled, strings.TrimPrefix(fmt.Sprint(s.Start, " ", s.Steps.Text(net)), "[] "))
		}
		got := strings.Join(spelled, "; ")
		if err != nil {
			got, _, _ = strings.Cut(err.Error(), "\n")
		}
		if got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestNamesOutrankTheSyntax(t *testing.T) {
	names := []string{"initial:", "trace:", "(empty)", "(a", "a)*2", "("}
	scripts, err := trace.Read(&source.File{Text: strings.Join(names, " ")}, netOf(names...))
	if err != nil || !slices.Equal(scripts[0].Steps.Flat(), trace.Trace{0, 1, 2, 3, 4, 5}) {
		t.Errorf("got %v, %v", scripts, err)
	}
}

func TestAnyNamesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfNDistinct(rapid.StringOfN(rapid.RuneFrom([]rune("a ,\"#{\\\né()*2")), 0, 3, -1), 1, 6, rapid.ID).Draw(t, "names")
		net := netOf(names...)
		want := drawSteps(t, len(names), 3, 2)
		flat, _ := json.Marshal(want.Flat().Names(net))
		for _, text := range []string{"trace: " + want.Text(net), fmt.Sprintf(`{"traces":[{"steps":%s}]}`, flat)} {
			if got, err := trace.Read(&source.File{Text: text}, net); err != nil || !slices.Equal(got[0].Steps.Flat(), want.Flat()) {
				t.Fatalf("%s gives %v, %v", text, got, err)
			}
		}
	})
}
