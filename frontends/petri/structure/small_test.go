package structure_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
	"github.com/reachsat/reachsat/internal/oracle"
)

func TestTransitionsThatAlternateNeverFireSideBySide(t *testing.T) {
	found := 0
	rapid.Check(t, func(t *rapid.T) {
		net := oracle.Net(t, oracle.Shape{Wild: rapid.Bool().Draw(t, "wild")})
		states := oracle.Explore(net, 300).States
		for a := range petri.Transition(len(net.Transitions)) {
			for b := range a {
				if !structure.Alternate(net, a, b) {
					continue
				}
				found++
				for _, state := range states {
					left := slices.Clone(state.Marking)
					for _, arc := range slices.Concat(net.Transitions[a].Pre, net.Transitions[b].Pre) {
						left[arc.Place] -= arc.Weight
					}
					if slices.Min(left) >= 0 {
						t.Fatalf("%v has tokens for both %d and %d", state.Marking, a, b)
					}
				}
			}
		}
	})
	if found == 0 {
		t.Error("no two transitions alternate in any net")
	}
}

func TestEdgesOfAPipelineAlternate(t *testing.T) {
	net := generate.MullerPipeline(6)
	for _, s := range net.Signals {
		if rise, fall := s.Transitions[0], s.Transitions[1]; !structure.Alternate(net, rise, fall) || !structure.Alternate(net, fall, rise) {
			t.Errorf("the edges of %s are not seen to alternate", s.Name)
		}
	}
}
