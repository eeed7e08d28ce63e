package structure_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
	"github.com/reachsat/reachsat/internal/digraph"
)

// spelledNet has a transition for each text such as "ab>c", in which a letter is a place.
func spelledNet(transitions []string) *petri.Net {
	b, places := petri.NewBuilder(""), map[rune]petri.Place{}
	for i, text := range transitions {
		t, kind := b.Transition(fmt.Sprint("t", i)), petri.In
		for _, letter := range text {
			if letter == '>' {
				kind = petri.Out
				continue
			} else if _, known := places[letter]; !known {
				places[letter] = b.Place(string(letter), 0)
			}
			b.Arc(kind, t, places[letter], 1)
		}
	}
	net, _ := b.Build()
	return net
}

func TestClasses(t *testing.T) {
	for net, want := range map[string]string{
		"a>b b>a":       `["ordinary" "state machine" "marked graph" "free-choice" "extended free-choice" "conservative" "strongly connected"]`,
		"a>b a>c":       `["ordinary" "state machine" "free-choice" "extended free-choice" "conservative" "acyclic"]`,
		"a>bc bc>a":     `["ordinary" "marked graph" "free-choice" "extended free-choice" "strongly connected"]`,
		"ab>c ab>d":     `["ordinary" "extended free-choice" "acyclic"]`,
		"ab>c b>d d>b":  `["ordinary"]`,
		"aa>bb b>a":     `["conservative" "strongly connected"]`,
		">a a> a>a b>b": `["ordinary" "free-choice" "extended free-choice"]`,
	} {
		if got := fmt.Sprintf("%q", structure.Classes(spelledNet(strings.Fields(net)))); got != want {
			t.Errorf("%s: got %s, want %s", net, got, want)
		}
	}
}

func TestExtendedFreeChoiceFollowsItsDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		presets := rapid.SliceOfN(rapid.StringMatching("a?b?c?d?"), 1, 4).Draw(t, "presets")
		want := !slices.ContainsFunc(presets, func(a string) bool {
			return slices.ContainsFunc(presets, func(b string) bool { return a != b && strings.ContainsAny(a, b) })
		})
		if got := slices.Contains(structure.Classes(spelledNet(presets)), structure.ExtendedFreeChoice); got != want {
			t.Fatalf("got %v", got)
		}
	})
}

func TestCyclesAgreeWithComponents(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net := spelledNet(rapid.SliceOfN(rapid.StringMatching("[a-d]{0,2}>[a-d]{0,2}"), 0, 5).Draw(t, "transitions"))
		successors := make([][]int, len(net.Places)+len(net.Transitions))
		for p, place := range net.Places {
			for _, consumer := range place.Consumers {
				successors[p] = append(successors[p], len(net.Places)+int(consumer))
			}
			for _, producer := range place.Producers {
				successors[len(net.Places)+int(producer)] = append(successors[len(net.Places)+int(producer)], p)
			}
		}
		components, classes := len(slices.Compact(slices.Sorted(slices.Values(digraph.Components(successors))))), structure.Classes(net)
		if slices.Contains(classes, structure.Acyclic) != (components == len(successors)) || slices.Contains(classes, structure.StronglyConnected) != (components == 1) {
			t.Fatalf("%d components, and the classes %q", components, classes)
		}
	})
}
