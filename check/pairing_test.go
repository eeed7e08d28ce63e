package check_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/oracle"
)

// couple is two state graphs that make the visible edges of equal names together.
type couple struct {
	graphs           [2]*oracle.Graph
	visible, offered []petri.SignalKind
}

type statePair [2]*oracle.State

func (c couple) signal(side int, t petri.Transition) petri.SignalInfo {
	return c.graphs[side].Net.Signals[c.graphs[side].Net.Transitions[t].Signal]
}

func (c couple) shared(side int, t petri.Transition) bool {
	own := c.signal(side, t)
	return slices.Contains(c.visible, own.Kind) && slices.ContainsFunc(c.graphs[1-side].Net.Signals, func(s petri.SignalInfo) bool {
		return s.Name == own.Name && slices.Contains(c.visible, s.Kind)
	})
}

func (c couple) match(t, u petri.Transition) bool {
	edges := []petri.Edge{c.graphs[0].Net.Transitions[t].Edge, c.graphs[1].Net.Transitions[u].Edge}
	return c.shared(0, t) && c.signal(0, t).Name == c.signal(1, u).Name && (!slices.Contains(edges, petri.Rise) || !slices.Contains(edges, petri.Fall))
}

func (c couple) follows(t petri.Transition, s *oracle.State, seen map[*oracle.State]bool) bool {
	seen[s] = true
	for u, next := range s.Next {
		if c.match(t, u) || !slices.Contains(c.visible, c.signal(1, u).Kind) && !seen[next] && c.follows(t, next, seen) {
			return true
		}
	}
	return false
}

// refusals returns the reachable pairs in which the first offers an edge that the second cannot follow.
func (c couple) refusals() map[statePair]bool {
	bad, seen := map[statePair]bool{}, map[statePair]bool{}
	var visit func(statePair)
	visit = func(at statePair) {
		if seen[at] {
			return
		}
		seen[at] = true
		for u, next := range at[1].Next {
			if !c.shared(1, u) {
				visit(statePair{at[0], next})
			}
		}
		for t, next := range at[0].Next {
			if !c.shared(0, t) {
				visit(statePair{next, at[1]})
			} else if slices.Contains(c.offered, c.signal(0, t).Kind) && !c.follows(t, at[1], map[*oracle.State]bool{}) {
				bad[at] = true
			}
			for u, other := range at[1].Next {
				if c.match(t, u) {
					visit(statePair{next, other})
				}
			}
		}
	}
	visit(statePair{c.graphs[0].States[0], c.graphs[1].States[0]})
	return bad
}

func (c couple) compare(t *rapid.T, property check.Property) {
	want := c.refusals()
	for _, engine := range []string{"auto", "explicit"} {
		options := check.Options{Engine: engine, Threads: 1, Shortest: rapid.Bool().Draw(t, "shortest"), Witnesses: rapid.IntRange(1, 3).Draw(t, "witnesses")}
		r := one(t, c.graphs[0].Net, property, options)
		if r.Verdict == check.Unknown || (r.Verdict == check.Violated) != (len(want) > 0) || r.Reachable != (r.Witnesses != nil) {
			t.Fatalf("%s: %v (%s), and %d pairs of states are bad", engine, r.Verdict, r.Reason, len(want))
		}
		for _, w := range r.Witnesses {
			runs := append(slices.Clone(w.Runs), w.Environment)
			if !want[statePair{c.graphs[0].Follow(runs[0].Steps.Flat()), c.graphs[1].Follow(runs[1].Steps.Flat())}] || len(w.Why) == 0 {
				t.Fatalf("%s: the witness for %q does not end in a bad pair", engine, w.Why)
			}
		}
	}
}

func TestOutputDeterminacyAgainstOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, local := drawGraph(t, drawShape(t, true), 30), []petri.SignalKind{petri.Output, petri.Internal}
		couple{[2]*oracle.Graph{g, g}, append(local, petri.Input), local}.compare(t, named(t, "output-determinacy"))
	})
}

func TestConformationAgainstOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		device, environment := drawGraph(t, drawShape(t, true), 30), drawGraph(t, drawShape(t, true), 30)
		for s := range environment.Net.Signals {
			environment.Net.Signals[s].Declared = petri.Unknown
		}
		c := couple{[2]*oracle.Graph{device, environment}, []petri.SignalKind{petri.Input, petri.Output}, []petri.SignalKind{petri.Output}}
		c.compare(t, named(t, "conformation").Against(environment.Net, "environment"))
	})
}
