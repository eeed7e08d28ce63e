package load_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/load/readertest"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/corpus"
	"github.com/reachsat/reachsat/internal/oracle"
)

// converted returns the model that a conversion reads back as, or the refusal.
func converted(t rapid.TB, m *load.Model, format string) (*load.Model, []string, error) {
	conversion, err := m.Convert(context.Background(), "out", format)
	if err != nil {
		return nil, nil, err
	}
	var text strings.Builder
	if err := conversion.Write(&text); err != nil {
		t.Fatal(err)
	}
	again, err := load.Read(strings.NewReader(text.String()), "out", format)
	if err != nil || len(again.Warnings) > len(m.Warnings) {
		t.Fatalf("%s\ndoes not read back cleanly: %v", &text, err)
	}
	return again, conversion.Warnings, nil
}

// misname gives some nodes names that one format or another cannot spell.
func misname(t *rapid.T, net *petri.Net) {
	odd := strings.Split("|a|a_2|_|_net|7|in|tr|PLACE|a b|a+|a\n|<a,b>|{\\}|\"|'|é|/*|#|a&|%", "|")
	for p, name := range rapid.Permutation(odd).Draw(t, "places")[:min(len(odd), len(net.Places))] {
		net.Places[p].Name = name
	}
	for u, name := range rapid.Permutation(odd).Draw(t, "transitions")[:min(len(odd), len(net.Transitions))] {
		net.Transitions[u].Name = name
	}
}

func TestConversionsFireAlike(t *testing.T) {
	all := petri.Features{OpenStart: true, Inhibitors: true, Assignments: true}
	for format, allowed := range map[string]petri.Features{"spec": all, "pnml": {Inhibitors: true}, "net": {Inhibitors: true}, "lola": {}, "ll_net": {}} {
		t.Run(format, rapid.MakeCheck(func(t *rapid.T) {
			net, random := oracle.CounterNet(t, all), oracle.Random(t)
			if random.IntN(2) == 0 {
				misname(t, net)
			}
			m, warnings, err := converted(t, &load.Model{Net: net}, format)
			if beyond := net.OpenStart && !allowed.OpenStart || net.Inhibitors && !allowed.Inhibitors || net.Assignments && !allowed.Assignments; beyond != (err != nil) {
				t.Fatalf("features %+v give the error %v", net.Features, err)
			} else if beyond {
				return
			}
			again := m.Net
			if renamed := !slices.Equal(net.PlaceNames(), again.PlaceNames()) || !slices.Equal(net.TransitionNames(), again.TransitionNames()); renamed != slices.ContainsFunc(warnings, func(w string) bool {
				return strings.Contains(w, "name")
			}) {
				t.Fatalf("the names are %s, and the warnings %q", readertest.Dump(again), warnings)
			}
			alike := len(net.Transitions) == len(again.Transitions) &&
				slices.EqualFunc(net.Places, again.Places, func(a, b petri.PlaceInfo) bool { return a.Initial == b.Initial && a.Extra == b.Extra })
			for i, marking := 0, net.InitialMarking(); i < 200 && alike && len(net.Transitions) > 0; i++ {
				marking[random.IntN(len(marking))] = petri.Tokens(random.IntN(5))
				u := random.IntN(len(net.Transitions))
				alike = slices.Equal(oracle.Fire(marking, net.Transitions[u]), oracle.Fire(marking, again.Transitions[u]))
			}
			if !alike {
				t.Fatalf("%s\nreads back as\n%s", readertest.Dump(net), readertest.Dump(again))
			}
		}))
	}
}

// unordered lists what a dump says of each node, since the order of nodes in a .g file follows its arcs.
func unordered(net *petri.Net) (parts []string) {
	for part := range strings.SplitSeq(readertest.Dump(net), " | ") {
		parts = append(parts, strings.Join(slices.Sorted(strings.FieldsSeq(part)), " "))
	}
	slices.Sort(parts)
	return parts
}

func checkRewrite(t *testing.T, name string, m *load.Model, format string) {
	t.Helper()
	again, warnings, err := converted(t, m, format)
	if err != nil || len(warnings) > 0 || !slices.Equal(unordered(m.Net), unordered(again.Net)) || m.Target != nil && m.Target.Text() != again.Target.Text() {
		t.Errorf("%s changes: warnings %q, error %v", name, warnings, err)
	}
}

func TestSignalsAndTargetsSurvive(t *testing.T) {
	for format, text := range map[string]string{
		"g":    ".inputs a\n.dummy e\n.inputs b\n.initial state !a b\n.graph\na+ a-/1 p(2)\np b(3) e\nlone\ne/1\n.marking {<a+,a-/1>=2 lone}\n.end",
		"spec": "vars x y rules x>=1 -> y'=x+y-1, x'=0; init x>=1, y in [1,2] target x=0, y>=3 x in [2,4], y=1",
	} {
		m, err := load.Read(strings.NewReader(text), "in", format)
		if err != nil {
			t.Fatal(err)
		}
		checkRewrite(t, text, m, format)
	}
}

func TestCorpusRewrites(t *testing.T) {
	for _, format := range []string{"g", "spec"} {
		for _, name := range corpusFiles(t, "."+format) {
			if m, err := load.File(corpus.Path(t, name), ""); err == nil {
				checkRewrite(t, name, m, format)
			} else if format == "spec" {
				t.Error(err)
			}
		}
	}
}

func TestEachFormatIsWrittenOrRefused(t *testing.T) {
	model, err := load.File("../../examples/vme.g", "")
	if err != nil {
		t.Fatal(err)
	}
	for _, format := range load.Formats() {
		conversion, err := model.Convert(t.Context(), "out", format.Name)
		if err == nil {
			err = conversion.Write(&strings.Builder{})
		}
		if err != nil && !strings.Contains(err.Error(), "the format "+format.Name) {
			t.Errorf("%s: %v", format.Name, err)
		}
	}
}
