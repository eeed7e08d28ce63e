package game_test

import (
	"context"
	"math"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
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

func TestGaugeOfAWideGate(t *testing.T) {
	const places = 5000
	for _, need := range []int{1, places} {
		c, m, all := &predicate.Condition{}, make(petri.Marking, places), predicate.Node{Need: need}
		for p := range petri.Place(places) {
			c.Nodes = append(c.Nodes, predicate.Node{Inequality: petri.Inequality{Sum: petri.Sum{{Place: p, Weight: 1}}, Bound: places}})
			all.Parts = append(all.Parts, predicate.NodeID(p))
		}
		c.Nodes = append(c.Nodes, all)
		g := game.NewGauge(c, m)
		want := g.Distance()
		g.Work()
		for p := range petri.Place(places) {
			if m[p] = petri.Tokens(p); need == 1 {
				want = places - int64(p)
			} else {
				want -= int64(p)
			}
			g.Update(m, []petri.Place{p})
			if got, work := g.Distance(), g.Work(); got != want || work > 300 {
				t.Fatalf("need %d, place %d: distance %d for %d, after work %d", need, p, got, want, work)
			}
		}
	}
}

func TestBannedTransitionsCountAsDisabled(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, net := oracle.Random(t), oracle.CounterNet(t, everything)
		s, banned := game.New(net).Start(nil), make([]bool, len(net.Transitions))
		for range 20 * len(banned) {
			switch u := petri.Transition(r.IntN(len(banned))); r.IntN(4) {
			case 0:
				s.Ban(u)
				banned[u] = true
			case 1:
				s.Allow(u)
				banned[u] = false
			default:
				s.Set(petri.Place(r.IntN(len(net.Places))), petri.Tokens(r.IntN(4)))
			}
			for u := range petri.Transition(len(banned)) {
				if want := !banned[u] && net.Enabled(s.Marking(), u); s.IsEnabled(u) != want || slices.Contains(s.Enabled(), u) != want {
					t.Fatalf("in %v with %v banned, %v are enabled", s.Marking(), banned, s.Enabled())
				}
			}
		}
	})
}

func TestCycleRepeatsAsOftenAsItSays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, net := oracle.Random(t), oracle.CounterNet(t, petri.Features{Inhibitors: true})
		g := game.New(net)
		s, cycle := g.Start(nil), g.NewCycle()
		var steps trace.Steps
		for len(steps) < 6 && len(s.Enabled()) > 0 && s.MaxTimes(s.Enabled()[0]) > 0 {
			u := s.Enabled()[r.IntN(len(s.Enabled()))]
			times := min(s.MaxTimes(u), 1+r.Int64N(3))
			s.Shift(g.Effect(u), times)
			steps = steps.Repeat(times, trace.Step{Transition: u})
		}
		fires := func(more trace.Steps, times int64) bool {
			_, err := trace.Play(context.Background(), net, nil, trace.Script{Steps: slices.Clone(steps).Repeat(times, more...)})
			return err == nil
		}
		for i, step := range slices.Backward(steps) {
			cycle.Prepend(step)
			if times := cycle.MaxTimes(s.Marking()); !fires(steps[i:], times) || times < math.MaxInt64 && fires(steps[i:], times+1) {
				t.Fatalf("the steps from %d of %v do not repeat just %d times", i, steps.Flat(), times)
			}
		}
	})
}

// BenchmarkFire walks where two control places have many consumers each, which must not matter.
func BenchmarkFire(b *testing.B) {
	for _, size := range []int{10, 10000} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			builder := petri.NewBuilder("ring")
			for i := range size + 2 {
				builder.Place(strconv.Itoa(i), petri.Tokens(max(1-i%size, 0)))
			}
			for i := range petri.Place(size) {
				t, control := builder.Transition(strconv.Itoa(int(i))), petri.Place(size)
				builder.Arc(petri.In, t, i, 1)
				builder.Arc(petri.In, t, control+i%2, 1)
				builder.Arc(petri.Out, t, (i+1)%control, 1)
				builder.Arc(petri.Out, t, control+1-i%2, 1)
			}
			net, err := builder.Build()
			if err != nil {
				b.Fatal(err)
			}
			s := game.New(net).Start(nil)
			for b.Loop() {
				s.Fire(s.Enabled()[0])
			}
		})
	}
}
