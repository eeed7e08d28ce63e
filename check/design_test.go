package check_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/oracle"
)

// design is a consistent STG with the definitions that speak of its signals.
type design struct {
	*oracle.Graph
	high []bool
}

func (d design) value(s *oracle.State, signal petri.Signal) bool {
	return d.high[signal] != s.Inverted[signal]
}

func (d design) next(s *oracle.State, signal petri.Signal) bool {
	return d.value(s, signal) != d.SignalExcited(s, signal)
}

func (d design) excepted(from petri.Waivable, a, b petri.Signal) bool {
	return slices.ContainsFunc(d.Net.Exceptions, func(e petri.Exception) bool {
		return e.From == from && slices.Contains(e.Signals, a) && slices.Contains(e.Signals, b)
	})
}

// someStep is violated by a step of one signal and what it does to the excitation of another.
func (d design) someStep(bad func(by, s petri.Signal, before, after bool) bool) meaning {
	return meaning{states: 1, bad: func(in []*oracle.State) bool {
		for t, next := range in[0].Next {
			for s := range petri.Signal(len(d.Net.Signals)) {
				if bad(d.Net.Transitions[t].Signal, s, d.SignalExcited(in[0], s), d.SignalExcited(next, s)) {
					return true
				}
			}
		}
		return false
	}}
}

func (d design) triggerMeanings() map[string]meaning {
	kind := func(s petri.Signal) petri.SignalKind { return d.Net.Signals[s].Kind }
	return map[string]meaning{
		"di-interface": d.someStep(func(by, s petri.Signal, before, after bool) bool {
			return kind(by) == petri.Input && kind(s) == petri.Input && after && (by == s || !before) && !d.excepted(petri.DIInterface, by, s)
		}),
		"no-local-self-triggering": d.someStep(func(by, s petri.Signal, _, after bool) bool {
			return by == s && kind(s).Local() && after && !d.excepted(petri.NoLocalSelfTriggering, s, s)
		}),
		"input-properness": d.someStep(func(by, s petri.Signal, before, after bool) bool {
			return kind(s) == petri.Input && !d.excepted(petri.InputProperness, s, s) &&
				(kind(by) == petri.Internal && !before && after || kind(by).Local() && before && !after)
		}),
	}
}

func drawDesign(t *rapid.T, limit int) design {
	g := drawGraph(t, drawShape(t, true), limit)
	high, consistent := g.InitialLevels()
	if !consistent {
		t.Skip("inconsistent")
	}
	return design{g, high}
}

// compareAll is like compare with several engines.
func compareAll(t *rapid.T, g *oracle.Graph, meanings map[string]meaning) {
	for _, options := range drawOptions(oracle.Random(t), g) {
		for _, name := range slices.Sorted(maps.Keys(meanings)) {
			if r := one(t, g.Net, named(t, name), options); !mayGiveUp(r, options) {
				if compare(t, g, r, meanings[name], options); r.Reachable && len(r.Witnesses[0].Why) == 0 {
					t.Fatalf("%s has no explanation", name)
				}
			}
		}
	}
}

func TestTriggersAndExceptionsAgainstOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, r := drawDesign(t, 100), oracle.Random(t)
		var intent petri.Intent
		for range r.IntN(5) {
			group := []petri.Signal{petri.Signal(r.IntN(len(d.Net.Signals))), petri.Signal(r.IntN(len(d.Net.Signals)))}
			intent.Exceptions = append(intent.Exceptions, petri.Exception{From: petri.Waivables()[r.IntN(3)], Signals: group})
		}
		d.Net = d.Net.With(intent)
		compareAll(t, d.Graph, d.triggerMeanings())
	})
}

// goesTo reports whether the code does not fall between two states, while the next value of a signal changes to a level.
func (d design) goesTo(level bool, signal petri.Signal, from, to *oracle.State) bool {
	for s := range petri.Signal(len(d.Net.Signals)) {
		if d.value(from, s) && !d.value(to, s) {
			return false
		}
	}
	return from.SettledDepth >= 0 && to.SettledDepth >= 0 && d.next(from, signal) != level && d.next(to, signal) == level
}

func TestNormalcyAgainstOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawDesign(t, 24)
		somePair := func(level bool, s petri.Signal) bool {
			return slices.ContainsFunc(d.States, func(from *oracle.State) bool {
				return slices.ContainsFunc(d.States, func(to *oracle.State) bool { return d.goesTo(level, s, from, to) })
			})
		}
		var abnormal []petri.Signal
		for s := range petri.Signal(len(d.Net.Signals)) {
			if d.Net.Signals[s].Kind.Local() && somePair(false, s) && somePair(true, s) {
				abnormal = append(abnormal, s)
			}
		}
		r := one(t, d.Net, named(t, "normalcy"), check.Options{Threads: 1})
		if r.Verdict == check.Unknown || r.Reachable != (abnormal != nil) {
			t.Fatalf("normalcy is %v (%s), and the abnormal signals are %v", r.Verdict, r.Reason, abnormal)
		}
		for _, w := range r.Witnesses {
			end := func(i int) *oracle.State { return d.Follow(w.Runs[i].Steps.Flat()) }
			if !slices.ContainsFunc(abnormal, func(s petri.Signal) bool {
				return d.goesTo(false, s, end(0), end(1)) && d.goesTo(true, s, end(2), end(3)) && strings.Contains(w.Why[0], d.Net.Signals[s].Name)
			}) {
				t.Fatalf("the witness does not show %q", w.Why)
			}
		}
	})
}

// drawArbiter varies where the clients start, when they give the mutex back, and what they wait for in between.
func drawArbiter(r *rand.Rand) string {
	var arcs, marking []string
	held := false
	for i := range 2 {
		cycle := []string{fmt.Sprint("r", i, "+"), fmt.Sprint("g", i, "+"), fmt.Sprint("r", i, "-"), fmt.Sprint("g", i, "-")}
		if r.IntN(8) == 0 {
			cycle[0], cycle[2] = cycle[2], cycle[0]
		}
		if r.IntN(3) == 0 {
			cycle = slices.Insert(cycle, 2+r.IntN(3), fmt.Sprint([]string{"x/", "e/"}[r.IntN(2)], i))
		}
		start, release := []int{0, 0, 0, r.IntN(len(cycle))}[r.IntN(4)], len(cycle)-1-r.IntN(2)
		for j, step := range cycle {
			arcs = append(arcs, fmt.Sprintf("c%d_%d %s;%s c%d_%d", i, j, step, step, i, (j+1)%len(cycle)))
		}
		arcs = append(arcs, "me "+cycle[1], cycle[release]+" me")
		marking, held = append(marking, fmt.Sprintf("c%d_%d", i, start)), held || 1 < start && start <= release
	}
	if !held {
		marking = append(marking, "me")
	}
	return fmt.Sprintf(".inputs r0 r1;.outputs g0 g1 x;.dummy e;.graph;%s;.marking {%s}", strings.Join(arcs, ";"), strings.Join(marking, " "))
}

func TestMutexesAgainstOracle(t *testing.T) {
	const r0, r1, g0, g1 = 0, 1, 2, 3
	rapid.Check(t, func(t *rapid.T) {
		text, protocol := drawArbiter(oracle.Random(t)), rapid.SampledFrom([]string{"early", "late"}).Draw(t, "protocol")
		t.Log(text)
		net, err := check.Declarations{Mutexes: []string{"me=" + protocol}}.Apply(stg(t, text))
		if err != nil {
			t.Fatal(err)
		}
		d := design{Graph: oracle.Explore(net, 1000)}
		d.high, _ = d.InitialLevels()
		breaks := func(s *oracle.State, r, g, otherR, otherG petri.Signal) bool {
			taken := d.value(s, otherR) && d.value(s, otherG)
			if protocol == "early" {
				return d.next(s, g) != (d.value(s, r) && !taken)
			}
			return d.next(s, g) && (!d.value(s, r) || taken) || !d.next(s, g) && d.value(s, r) && !d.value(s, otherG)
		}
		unfitStart := func(s *oracle.State) [3]bool {
			return [3]bool{d.value(s, r0) != d.value(s, g0), d.value(s, r1) != d.value(s, g1), d.value(s, r0) && d.value(s, r1)}
		}
		compareAll(t, d.Graph, map[string]meaning{
			"mutex-protocol": {states: 1, settled: true, bad: func(in []*oracle.State) bool {
				// A fault of the start shows in each state that has it too.
				for i, fault := range unfitStart(d.States[0]) {
					if fault && unfitStart(in[0])[i] {
						return true
					}
				}
				return breaks(in[0], r0, g0, r1, g1) || breaks(in[0], r1, g1, r0, g0)
			}},
			"output-persistency": d.someStep(func(by, s petri.Signal, before, after bool) bool {
				return net.Signals[s].Kind.Local() && by != s && before && !after && (min(by, s) != g0 || max(by, s) != g1)
			}),
		})
	})
}

func TestDeadTransitionsAgainstOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGraph(t, drawShape(t, true), 50)
		var got, want []petri.Transition
		for u := range petri.Transition(len(g.Net.Transitions)) {
			if !slices.ContainsFunc(g.States, func(s *oracle.State) bool { return s.Next[u] != nil }) {
				want = append(want, u)
			}
		}
		options := check.Options{Engine: rapid.SampledFrom([]string{"prefix", "explicit"}).Draw(t, "engine"), Threads: 1}
		if !g.Safe() {
			options.Engine = "explicit"
		}
		options.Dead = func(dead check.Dead) {
			got = dead.Transitions
			for _, s := range dead.Signals {
				got = append(got, g.Net.Signals[s].Transitions...)
			}
		}
		one(t, g.Net, named(t, "deadlock-freeness"), options)
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("the dead transitions are %v, want %v", got, want)
		}
	})
}

func TestExportsRememberDeclarations(t *testing.T) {
	net := stg(t, ".inputs r0 r1;.outputs g0 g1;.graph;me g0+ g1+;r0+ g0+;g0+ r0-;r0- g0-;g0- r0+ me;r1+ g1+;g1+ r1-;r1- g1-;g1- r1+ me;"+
		".marking {me <g0-,r0+> <g1-,r1+>}")
	for _, c := range []struct {
		property, mutex string
		want            check.Verdict
	}{
		{"mutex-protocol", "me", check.Violated},
		{"mutex-protocol", "me=late", check.Holds},
		{"output-persistency", "me", check.Holds},
		{"normalcy", "me", check.Violated},
	} {
		declared, err := check.Declarations{Mutexes: []string{c.mutex}, Exceptions: []string{"r0,g0"}}.Apply(net)
		if err != nil {
			t.Fatal(err)
		}
		var problem strings.Builder
		if _, err := check.Export(t.Context(), &problem, "cnf", declared, check.Origin{}, named(t, c.property), check.Options{}); err != nil {
			t.Fatal(err)
		}
		if r, err := decode(t, net, check.Origin{}, problem.String(), solveDIMACS(t, problem.String())); err != nil || r.Verdict != c.want {
			t.Errorf("%+v: %v, %v", c, r.Verdict, err)
		}
	}
}
