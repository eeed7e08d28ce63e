package trace_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
)

func TestFoldFindsTheLoops(t *testing.T) {
	net := netOf("a", "b", "c")
	for _, text := range []string{
		"a a a b a b", "(a)*1000", "c (a b)*50 c", "(a a b b)*40", "((a)*100 b)*50", "(a)*20 (b)*30 (c a b)*9", "(((a)*40 b)*30 c)*20",
	} {
		scripts, err := trace.Read(&source.File{Text: text}, net)
		if err != nil {
			t.Fatal(err)
		}
		if got := trace.Fold(scripts[0].Steps.Flat().Steps()).Text(net); got != text {
			t.Errorf("%s folds to %s", text, got)
		}
	}
}

func TestFoldJoinsNeighbours(t *testing.T) {
	net := netOf("a", "b", "c")
	scripts, err := trace.Read(&source.File{Text: "(a)*2 a (a)*3 b c (b c)*97 b c b"}, net)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := trace.Fold(scripts[0].Steps).Text(net), "(a)*6 (b c)*99 b"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFoldKeepsTheFirings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		steps := drawSteps(t, 3, 20, 2)
		pump := trace.Step{Loop: &trace.Loop{Times: 2, Body: make(trace.Steps, 40), Pump: true}}
		pumps := slices.Repeat(trace.Steps{pump}, rapid.IntRange(0, 30).Draw(t, "pumps"))
		steps = slices.Concat(steps, steps.Flat().Steps(), pumps)
		folded := trace.Fold(steps)
		if !slices.Equal(folded.Flat(), steps.Flat()) || len(folded) > len(steps) || !slices.Equal(folded[len(folded)-len(pumps):], pumps) {
			t.Fatalf("%v folds to %v", steps, folded)
		}
	})
}

func BenchmarkFold(b *testing.B) {
	random, steps := rand.New(rand.NewPCG(1, 2)), make(trace.Steps, 1<<20)
	for i := range steps {
		steps[i].Transition = petri.Transition(random.IntN(3))
	}
	for b.Loop() {
		trace.Fold(steps)
	}
}
