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

func netOf(names ...string) *petri.Net {
	b := petri.NewBuilder("")
	for _, name := range names {
		b.Transition(name)
	}
	net, _ := b.Build()
	return net
}

func TestRead(t *testing.T) {
	net := netOf("a+", "b-/1", "two words")
	for text, want := range map[string]string{
		"": "[[]]",
		"a+ b-/1,a+\r\n\r\n# a comment\n two words \n\"two words\" a+ # more": "[[0 1 0 2 2 0]]",
		"a+\n  b-/2": `t:2:3: there is no transition "b-/2"; did you mean "b-/1"?`,
		`{"traces":[{"steps":[]},{"steps":["a+",{"repeat":2,"steps":["b-/1",{"repeat":0,"steps":["a+"]},"a+"]}]}]}`:                                "[[] [0 1 0 1 0]]",
		`{"verdict":"holds"}` + "\n" + `{"traces":[{"steps":["a+"]}],"witnesses":[{"traces":[{"steps":["a+"]}]},{"traces":[{"steps":["b-/1"]}]}]}`: "[[0] [1]]",
		`{"verdict":"holds"}`: "t: none of the results has a trace",
		`{"verdict":"holds"}` + "\n" + `{"traces":[{"steps":["zzzzzz"]}]}`: `t:2:1: there is no transition "zzzzzz"`,
		`{"traces":[{"steps":[{"repeat":1000000000000,"steps":["a+"]}]}]}`: "t:1:1: the trace has more than 67108864 steps",
		`{"traces":[{"steps":[null]}]}`:                                    `t:1:1: a trace or a repetition has no "steps"`,
		`{"traces":[`:                                                      "t:1:1: not the result of a check: unexpected EOF",
	} {
		traces, err := trace.Read(&source.File{Name: "t", Text: text}, net)
		got := fmt.Sprint(traces)
		if err != nil {
			got, _, _ = strings.Cut(err.Error(), "\n")
		}
		if got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestAnyNamesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfNDistinct(rapid.StringOfN(rapid.RuneFrom([]rune("ab ,\"#{\\\né")), 0, 3, -1), 1, 6, rapid.ID).Draw(t, "names")
		net, want := netOf(names...), trace.Trace(rapid.SliceOf(rapid.Map(rapid.IntRange(0, len(names)-1), func(i int) petri.Transition {
			return petri.Transition(i)
		})).Draw(t, "steps"))
		var quoted []string
		for _, name := range want.Names(net) {
			quoted = append(quoted, trace.Quote(name))
		}
		steps, _ := json.Marshal(want.Names(net))
		for _, text := range []string{strings.Join(quoted, " "), fmt.Sprintf(`{"traces":[{"steps":%s}]}`, steps)} {
			if got, err := trace.Read(&source.File{Text: text}, net); err != nil || !slices.Equal(got[0], want) {
				t.Fatalf("%s gives %v, %v", text, got, err)
			}
		}
	})
}

func TestReplayNamesTheObstacle(t *testing.T) {
	b := petri.NewBuilder("")
	p := b.Place("p", 1)
	b.Arc(petri.In, b.Transition("take"), p, 1)
	b.Arc(petri.Read, b.Transition("read"), p, 2)
	b.Arc(petri.Inhibit, b.Transition("wait"), p, 1)
	net, _ := b.Build()
	for want, steps := range map[string]trace.Trace{
		"step 3, take, is not enabled: place p is empty":                          {0, 2, 0},
		"step 1, read, is not enabled: it needs 2 tokens on place p, which has 1": {1},
		"step 1, wait, is not enabled: place p inhibits it":                       {2},
	} {
		if run, err := trace.Replay(net, nil, steps); err == nil || err.Error() != want || len(run.Steps) != len(steps)-1 {
			t.Errorf("%v gives %v after %v", steps, err, run.Steps)
		}
	}
}
