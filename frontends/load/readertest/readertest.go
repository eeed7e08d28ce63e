// Package readertest holds the checks that every reader of nets must pass. Only tests import it.
package readertest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// Reader is the Read function of a format's package.
type Reader func(*source.File) (*petri.Net, []*source.Diagnostic, error)

// Outcome reads a text and describes the result: the [Dump] of the net and a line for each
// warning, or the error. A message has the form LINE:COLUMN: CAUSE.
func (read Reader) Outcome(text string) string {
	brief := func(d *source.Diagnostic) string { return fmt.Sprintf("%d:%d: %s", d.Line, d.Column, d.Message) }
	net, warnings, err := read(&source.File{Name: "test", Text: text})
	if d, ok := errors.AsType[*source.Diagnostic](err); ok {
		return "error " + brief(d)
	} else if err != nil {
		return "no diagnostic: " + err.Error()
	}
	lines := []string{Dump(net)}
	for _, w := range warnings {
		lines = append(lines, brief(w))
	}
	return strings.Join(lines, "\n")
}

// Case is a text and its outcome. For an error, the start of the outcome is enough.
type Case struct{ Name, Text, Want string }

// Check runs each case with every kind of line break, and then mutations of the cases,
// which must give a net or a diagnostic.
func (read Reader) Check(t *testing.T, cases []Case) {
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			for _, lineBreak := range []string{"\n", "\r\n", "\r"} {
				got := read.Outcome(strings.ReplaceAll(c.Text, "\n", lineBreak))
				if matches := got == c.Want || strings.HasPrefix(c.Want, "error ") && strings.HasPrefix(got, c.Want); !matches {
					t.Fatalf("with line break %q:\n got %s\nwant %s", lineBreak, got, c.Want)
				}
			}
		})
	}
	t.Run("mutations", rapid.MakeCheck(func(t *rapid.T) {
		sample := rapid.SampledFrom(cases)
		text := sample.Draw(t, "original").Text
		for range rapid.IntRange(1, 8).Draw(t, "edits") {
			from, to := span(t, text)
			donor := rapid.OneOf(rapid.Just(sample.Draw(t, "donor").Text), rapid.String()).Draw(t, "text")
			start, end := span(t, donor)
			text = text[:from] + donor[start:end] + text[to:]
			if got := read.Outcome(text); strings.HasPrefix(got, "no diagnostic") {
				t.Fatal(got)
			}
		}
	}))
}

// span favours the end of a text, so that edits get past its header.
func span(t *rapid.T, text string) (from, to int) {
	to = len(text) - rapid.IntRange(0, len(text)).Draw(t, "tail")
	return to - rapid.IntRange(0, to).Draw(t, "length"), to
}

// Dump describes a net on one line, in its own order: the places, then each transition with the
// places that it takes from (-), adds to (+), reads (?) and is inhibited by (!) and its assignments, then the signals.
func Dump(net *petri.Net) string {
	var places []string
	for _, p := range net.Places {
		if p.Initial != 0 {
			p.Name += fmt.Sprintf("=%d", p.Initial)
		}
		if p.Extra == petri.Unlimited {
			p.Name += "+any"
		} else if p.Extra > 0 {
			p.Name += fmt.Sprint("+", p.Extra)
		}
		places = append(places, p.Name)
	}
	var text strings.Builder
	text.WriteString(strings.Join(places, " "))
	for _, t := range net.Transitions {
		fmt.Fprintf(&text, " | %s:", t.Name)
		for kind, arcs := range Arcs(t) {
			for _, a := range arcs {
				fmt.Fprintf(&text, " %c%s", "-+?!"[kind], net.Places[a.Place].Name)
				if a.Weight != 1 {
					fmt.Fprintf(&text, "*%d", a.Weight)
				}
			}
		}
		for _, assignment := range t.Assign {
			fmt.Fprintf(&text, " %s:=%d", net.Places[assignment.Place].Name, assignment.Constant)
			for _, a := range assignment.Sum {
				fmt.Fprintf(&text, "+%s*%d", net.Places[a.Place].Name, a.Weight)
			}
		}
	}
	for _, s := range net.Signals {
		fmt.Fprintf(&text, " | %v %s%s", s.Kind, s.Name, [...]string{"", "=0", "=1"}[s.Declared])
		for _, t := range s.Transitions {
			text.WriteString([...]string{" silent", " rise", " fall", " toggle"}[net.Transitions[t].Edge])
		}
	}
	return text.String()
}

// Arcs returns the arcs of a transition, indexed by kind.
func Arcs(t petri.TransitionInfo) [][]petri.Arc { return [][]petri.Arc{t.In, t.Out, t.Read, t.Inhibit} }

// RandomNet draws a plain net with the kinds of arc up to last.
func RandomNet(t *rapid.T, last petri.ArcKind) *petri.Net {
	b := petri.NewBuilder("")
	places := rapid.IntRange(1, 6).Draw(t, "places")
	for p := range places {
		b.Place(fmt.Sprint("p", p), petri.Tokens(rapid.Int32Min(0).Draw(t, "tokens")))
	}
	for i := range rapid.IntRange(0, 6).Draw(t, "transitions") {
		transition := b.Transition(fmt.Sprint("t", i))
		for kind := range last + 1 {
			weights := rapid.MapOfN(rapid.IntRange(0, places-1), rapid.Int32Min(1), 0, places).Draw(t, "arcs")
			for _, p := range slices.Sorted(maps.Keys(weights)) {
				b.Arc(kind, transition, petri.Place(p), petri.Tokens(weights[p]))
			}
		}
	}
	return Build(t, b)
}

// Build returns the builder's net or fails the test.
func Build(t *rapid.T, b *petri.Builder) *petri.Net {
	net, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	return net
}

// RoundTrip fails the test unless a text reads as the net, without warnings.
func (read Reader) RoundTrip(t *rapid.T, net *petri.Net, text string) {
	if got, want := read.Outcome(text), Dump(net); got != want {
		t.Fatalf("%s\n got %s\nwant %s", text, got, want)
	}
}

// Pick draws one of several spellings.
func Pick(t *rapid.T, spellings ...string) string {
	return rapid.SampledFrom(spellings).Draw(t, "spelling")
}
