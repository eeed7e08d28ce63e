package game_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/oracle"
)

var everything = petri.Features{Inhibitors: true, Assignments: true}

func expect(t rapid.TB, net *petri.Net, s *game.State, m petri.Marking) {
	t.Helper()
	var enabled []petri.Transition
	for u := range petri.Transition(len(net.Transitions)) {
		if net.Enabled(m, u) {
			enabled = append(enabled, u)
		}
		if s.IsEnabled(u) != net.Enabled(m, u) {
			t.Fatalf("in %v, transition %d is enabled: %v", m, u, s.IsEnabled(u))
		}
	}
	if !slices.Equal(s.Marking(), m) || !slices.Equal(slices.Sorted(slices.Values(s.Enabled())), enabled) {
		t.Fatalf("got %v enabling %v, want %v enabling %v", s.Marking(), s.Enabled(), m, enabled)
	}
}

func TestStateFollowsTheNet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, net := oracle.Random(t), oracle.CounterNet(t, everything)
		s, m, base := game.New(net).Start(nil), net.InitialMarking(), net.InitialMarking()
		for range 60 {
			expect(t, net, s, m)
			switch kind := r.IntN(12); {
			case kind == 0:
				s.Reset()
				copy(m, base)
			case kind == 1:
				s.Rebase()
				copy(base, m)
			case kind == 2 || len(s.Enabled()) == 0:
				m[r.IntN(len(m))] = []petri.Tokens{0, 1, 2, 3, 7, petri.MaxTokens - 1}[r.IntN(6)]
				s.MoveTo(m)
			default:
				u, before := s.Enabled()[r.IntN(len(s.Enabled()))], slices.Clone(m)
				most := s.MaxTimes(u)
				times, fits := max(min(most, 1+r.Int64N(5)), 1), true
				for range times {
					fits = net.Enabled(m, u) && net.Fire(m, u)
				}
				if fits && times == most && net.Transitions[u].Assign == nil && net.Enabled(m, u) && net.Fire(slices.Clone(m), u) {
					t.Fatalf("transition %d fires more than %d times in %v", u, most, before)
				}
				if s.FireTimes(u, times) != fits {
					t.Fatalf("firing %d in %v fits: %v", u, before, fits)
				}
				if !fits {
					m = before
				} else if expect(t, net, s, m); kind == 3 {
					s.UndoTimes(u, times)
					m = before
				}
			}
		}
	})
}

func TestMonitorAndGaugeFollowThePredicates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, net := oracle.Random(t), oracle.CounterNet(t, everything)
		graph, m := oracle.Explore(net, 20), net.InitialMarking()
		var predicates []*predicate.Predicate
		var conditions []*predicate.Condition
		var gauges []*game.Gauge
		for range 1 + r.IntN(5) {
			p := enginetest.Draw(r, graph, false).Predicate
			c, err := p.Condition()
			if err != nil {
				t.Fatal(err)
			}
			predicates, conditions, gauges = append(predicates, p), append(conditions, c), append(gauges, game.NewGauge(c, m))
		}
		monitor := game.NewMonitor(conditions, m)
		for range 40 {
			before, places := slices.Clone(m), []petri.Place{petri.Place(r.IntN(len(m))), petri.Place(r.IntN(len(m)))}
			for _, p := range places {
				m[p] = []petri.Tokens{0, 0, 0, 1, 1, 2, 3, 5, petri.MaxTokens}[r.IntN(9)]
			}
			risen := monitor.Update(m, places)
			for i, p := range predicates {
				holds, reported := p.HoldsIn(m), slices.Contains(risen, i)
				if monitor.Holds(i) != holds || reported && !holds || holds && !reported && !p.HoldsIn(before) {
					t.Fatalf("condition %d in %v: holds %v, monitored %v, reported %v", i, m, holds, monitor.Holds(i), reported)
				}
				if gauges[i].Update(m, places); r.IntN(2) == 0 {
					if got, want := gauges[i].Distance(), game.NewGauge(conditions[i], m).Distance(); got != want || holds != (got == 0) {
						t.Fatalf("condition %d in %v: holds %v, distance %d, afresh %d", i, m, holds, got, want)
					}
				}
			}
		}
	})
}
