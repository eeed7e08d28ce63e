package structure_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
	"github.com/reachsat/reachsat/internal/oracle"
)

func draw(t *rapid.T) *oracle.Graph {
	return oracle.Explore(oracle.CounterNet(t, petri.Features{OpenStart: true, Inhibitors: true, Assignments: true}), 200)
}

func placesOf(net *petri.Net) (places []petri.Place) {
	for p := range net.Places {
		places = append(places, petri.Place(p))
	}
	return places
}

func TestSignsAndPairsAllowWhatHappens(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := draw(t)
		most := g.Net.InitialMarking()
		for p, info := range g.Net.Places {
			most[p] = petri.Saturated(1, info.Extra, info.Initial)
		}
		live := structure.NewSigns(g.Net, structure.All(g.Net), structure.Forwards).Fireable(most)
		pairs := structure.NewPairs(g.Net, placesOf(g.Net), live)
		for complete := false; !complete; {
			_, complete = pairs.Advance()
		}
		for _, s := range g.States {
			for step := range s.Next {
				if !slices.Contains(live, step) || !pairs.Fires(step) {
					t.Fatalf("transition %d fires in %v", step, s.Marking)
				}
			}
			for _, p := range pairs.Places {
				for _, q := range pairs.Places {
					if m := s.Marking; m[p] > 0 && (!pairs.Markable(p) || m[q] > 0 && (p != q || m[p] > 1) && pairs.Exclusive(p, q)) {
						t.Fatalf("it rules out places %d and %d of %v", p, q, m)
					}
				}
			}
		}
	})
}

func TestTrapsStayMarkedWhateverWasAskedBefore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, r := draw(t), oracle.Random(t)
		search := structure.NewTraps(g.Net, structure.All(g.Net))
		for range 4 {
			places := slices.DeleteFunc(placesOf(g.Net), func(petri.Place) bool { return r.IntN(4) == 0 })
			traps := slices.Collect(search.Within(places))
			fresh := slices.Collect(structure.NewTraps(g.Net, structure.All(g.Net)).Within(places))
			if !slices.EqualFunc(traps, fresh, func(a, b petri.Inequality) bool { return slices.Equal(a.Sum, b.Sum) }) {
				t.Fatalf("it finds %v, and afresh %v", traps, fresh)
			}
			for _, trap := range traps {
				if i := slices.IndexFunc(g.States, func(s *oracle.State) bool { return !trap.Sum.AtLeast(s.Marking, trap.Bound) }); i >= 0 {
					t.Fatalf("%v is false in %v", trap, g.States[i].Marking)
				}
			}
		}
	})
}

func TestTouchesSayWhereASequenceFiresAndLeads(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net, r := oracle.CounterNet(t, petri.Features{Inhibitors: true}), oracle.Random(t)
		var sequence []petri.Transition
		m, fires := net.InitialMarking(), true
		for fires && len(sequence) < min(6, 6*len(net.Transitions)) {
			step := petri.Transition(r.IntN(len(net.Transitions)))
			sequence, fires = append(sequence, step), net.Enabled(m, step) && net.Fire(m, step)
		}
		touches, fits := structure.Touches(net, sequence...)
		end, allowed := net.InitialMarking(), fits
		for _, touch := range touches {
			allowed = allowed && touch.Need <= end[touch.Place] && end[touch.Place] < touch.Limit
			end[touch.Place] += touch.Effect
		}
		if allowed != fires || fires && !slices.Equal(end, m) {
			t.Fatalf("%v fires: %v, to %v, but is summed up as %v", sequence, fires, m, touches)
		}
	})
}
