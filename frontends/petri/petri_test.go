package petri_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/oracle"
)

func TestParallelArcsMerge(t *testing.T) {
	b := petri.NewBuilder("")
	p, q, tr := b.Place("p", 0), b.Place("q", 0), b.Transition("t")
	for _, weight := range []petri.Tokens{2, 3} {
		b.Arc(petri.Out, tr, q, weight)
		b.Arc(petri.In, tr, p, 1)
		b.Arc(petri.Read, tr, p, weight)
		b.Arc(petri.Inhibit, tr, q, weight)
	}
	net, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	info := net.Transitions[tr]
	got := fmt.Sprint(info.In, info.Out, info.Read, info.Inhibit, info.Pre, info.Post, net.Places[p].Producers, net.Places[q].Consumers)
	if want := "[{0 2}] [{1 5}] [{0 3}] [{1 2}] [{0 3}] [{0 1} {1 5}] [0] []"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBuildRefusesFaults(t *testing.T) {
	for want, spoil := range map[string]func(*petri.Builder){
		`two places are named "p"`:    func(b *petri.Builder) { b.Place("p", 0) },
		"starts with -1 tokens":       func(b *petri.Builder) { b.Mark(0, -1) },
		"has weight 0":                func(b *petri.Builder) { b.Arc(petri.Out, 0, 0, 0) },
		"has weight 2147483648":       func(b *petri.Builder) { b.Arc(petri.In, 0, 0, petri.MaxSTGTokens) },
		"that the net does not have":  func(b *petri.Builder) { b.Arc(petri.In, 0, 1, 1) },
		"labels every transition":     func(b *petri.Builder) { b.Transition("bare") },
		"a signal needs an edge":      func(b *petri.Builder) { b.SignalTransition("a", 0, petri.NoEdge) },
		"an STG has no inhibitor arc": func(b *petri.Builder) { b.Arc(petri.Inhibit, 0, 0, 1) },
	} {
		b := petri.NewSTGBuilder("")
		b.Arc(petri.In, b.SignalTransition("a+", b.Signal("a", petri.Input, petri.Unknown), petri.Rise), b.Place("p", 1), 1)
		spoil(b)
		if _, err := b.Build(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTokenGameAgainstOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net := oracle.Net(t, oracle.Shape{STG: rapid.Bool().Draw(t, "stg"), Wild: true, Inhibitors: true})
		g, search := oracle.Explore(net, 300), petri.NewSilentSearch(net)
		for _, s := range g.States {
			for tr := range petri.Transition(len(net.Transitions)) {
				m, next := petri.Marking(slices.Clone(s.Marking)), s.Next[tr]
				if s.Next != nil && net.Enabled(m, tr) != (next != nil) {
					t.Fatalf("t%d in %v: enabled should be %v", tr, m, next != nil)
				}
				if g.Complete {
					excited, err := search.ExcitedAfter(t.Context(), m, petri.NoTransition, tr)
					if err != nil || excited != g.Excited(s, tr) || excited && next == nil && !net.FollowsDummy(tr) {
						t.Fatalf("t%d in %v: excited is %v, %v", tr, m, excited, err)
					}
				}
				if next != nil {
					if net.Fire(m, tr); !slices.Equal(m, next.Marking) {
						t.Fatalf("t%d in %v leads to %v", tr, s.Marking, m)
					}
				}
			}
		}
	})
}

func TestSilentSearchEndsWhereDummiesMakeTokensForEver(t *testing.T) {
	b := petri.NewSTGBuilder("")
	heap := b.Place("heap", 0)
	b.Arc(petri.Out, b.SignalTransition("e", b.Signal("e", petri.Dummy, petri.Unknown), petri.NoEdge), heap, 1)
	goal := b.SignalTransition("a+", b.Signal("a", petri.Input, petri.Unknown), petri.Rise)
	b.Arc(petri.In, goal, heap, petri.MaxSTGTokens)
	net, _ := b.Build()
	m := net.InitialMarking()
	if _, err := petri.NewSilentSearch(net).ExcitedAfter(t.Context(), m, petri.NoTransition, goal); !errors.Is(err, petri.ErrSilentLimit) || m[heap] != 0 {
		t.Errorf("got %v, and the marking %v", err, m)
	}
}
