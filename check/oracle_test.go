package check_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/internal/oracle"
)

// meaning is a property as the oracle decides it.
type meaning struct {
	states  int
	settled bool
	bad     func(states []*oracle.State) bool
}

// solutions returns the least total depth of each bad tuple of states.
func (m meaning) solutions(g *oracle.Graph) map[string]int {
	found := map[string]int{}
	var extend func(tuple []*oracle.State, key string, depth int)
	extend = func(tuple []*oracle.State, key string, depth int) {
		if len(tuple) == m.states {
			if m.bad(tuple) {
				found[key] = depth
			}
			return
		}
		for i, s := range g.States {
			if more := map[bool]int{false: s.Depth, true: s.SettledDepth}[m.settled]; more >= 0 {
				extend(append(tuple, s), fmt.Sprint(key, " ", i), depth+more)
			}
		}
	}
	extend(nil, "", 0)
	return found
}

// compare requires the verdict, the states and the lengths that brute force gives.
func compare(t *rapid.T, g *oracle.Graph, r check.Result, m meaning, options check.Options) {
	want := m.solutions(g)
	if r.Verdict == check.Unknown || len(r.Witnesses) != min(len(want), max(options.Witnesses, 1)) || (r.Verdict == check.Holds) != (len(want) == 0) {
		t.Fatalf("%s, %+v: %v (%s) with %d witnesses, want %d", r.Property.Name, options, r.Verdict, r.Reason, len(r.Witnesses), len(want))
	}
	for _, w := range r.Witnesses {
		key := ""
		for _, run := range w.Runs {
			key = fmt.Sprint(key, " ", slices.Index(g.States, g.Follow(run.Steps.Flat())))
		}
		if _, ok := want[key]; !ok {
			t.Fatalf("%s, %+v: the states%s are not bad, or are listed twice", r.Property.Name, options, key)
		}
		for _, depth := range want {
			if options.Shortest && depth < steps(w) {
				t.Fatalf("%s, %+v: %d steps, but %d would do", r.Property.Name, options, steps(w), depth)
			}
		}
		delete(want, key)
	}
}

func drawGraph(t *rapid.T, shape oracle.Shape, limit int) *oracle.Graph {
	for range 20 {
		if g := oracle.Explore(oracle.Net(t, shape), limit); g.Complete {
			return g
		}
	}
	t.Skip("too many states")
	return nil
}

func drawOptions(r *rand.Rand, g *oracle.Graph) []check.Options {
	options := check.Options{Shortest: r.IntN(2) == 0, Witnesses: []int{0, 0, 3, 40}[r.IntN(4)], Threads: 1 + r.IntN(2)}
	engines := []string{"explicit", "auto"}
	if g.Safe() && !slices.ContainsFunc(g.Net.Transitions, func(t petri.TransitionInfo) bool { return t.Inhibit != nil }) {
		engines[1] = "prefix"
	}
	var all []check.Options
	for _, options.Engine = range engines {
		all = append(all, options)
	}
	if options.Engine == "prefix" {
		all[1].Encodings = drawEncodings(r, "prefix")
	}
	// It gets all that is not on tokens by way of a flat net.
	all = append(all, check.Options{Engine: "pdr", Shortest: r.IntN(8) == 0, Threads: options.Threads})
	all = append(all, check.Options{Engine: "simulation", Threads: 1})
	// With gini the equation is spelled in bits.
	options.Engine, options.Solvers = "state-equation", [][]string{nil, nil, nil, {"gini"}}[r.IntN(4)]
	options.Encodings, options.Bound = drawEncodings(r, "state-equation"), 3
	return append(all, options)
}

// drawEncodings leaves half of the keys at their defaults.
func drawEncodings(r *rand.Rand, engine string) (settings []string) {
	for _, key := range encodings.Table() {
		if r.IntN(2) == 0 && (key.Engine == "" || key.Engine == engine) {
			settings = append(settings, key.Name+"="+key.Values[r.IntN(len(key.Values))])
		}
	}
	return settings
}

// mayGiveUp reports whether a result is the unknown that an incomplete engine is allowed.
func mayGiveUp(r check.Result, options check.Options) bool {
	incomplete := slices.Contains([]string{"state-equation", "pdr", "simulation"}, options.Engine)
	return incomplete && r.Verdict == check.Unknown && !strings.Contains(r.Reason, "does not satisfy")
}

func drawShape(t *rapid.T, stg bool) oracle.Shape {
	kind := rapid.IntRange(0, 5).Draw(t, "kind")
	return oracle.Shape{STG: stg, Wild: kind >= 4, Inhibitors: kind == 5}
}

// standardMeanings spells the textbook definitions on the state graph.
func standardMeanings(g *oracle.Graph) map[string]meaning {
	net := g.Net
	type excitation struct {
		state  *oracle.State
		signal petri.Signal
	}
	memo := map[excitation]bool{}
	excited := func(s *oracle.State, signal petri.Signal) bool {
		key := excitation{s, signal}
		if _, ok := memo[key]; !ok {
			memo[key] = g.SignalExcited(s, signal)
		}
		return memo[key]
	}
	someSignal := func(test func(petri.Signal, petri.SignalKind) bool) bool {
		for s, info := range net.Signals {
			if test(petri.Signal(s), info.Kind) {
				return true
			}
		}
		return false
	}
	someStep := func(test func(by petri.Signal, signal petri.Signal, kind petri.SignalKind, before, after bool) bool) meaning {
		return meaning{states: 1, bad: func(in []*oracle.State) bool {
			for t, next := range in[0].Next {
				if someSignal(func(s petri.Signal, kind petri.SignalKind) bool {
					return test(net.Transitions[t].Signal, s, kind, excited(in[0], s), excited(next, s))
				}) {
					return true
				}
			}
			return false
		}}
	}
	meanings := map[string]meaning{
		"safeness":          {states: 1, bad: func(in []*oracle.State) bool { return !in[0].Safe() }},
		"deadlock-freeness": {states: 1, bad: func(in []*oracle.State) bool { return len(in[0].Next) == 0 }},
	}
	if !net.STG {
		return meanings
	}
	meanings["consistency"] = meaning{states: 1, bad: func([]*oracle.State) bool { return false }}
	meanings["output-persistency"] = someStep(func(by, s petri.Signal, kind petri.SignalKind, before, after bool) bool {
		return kind.Local() && by != s && before && !after
	})
	meanings["input-properness"] = someStep(func(by, _ petri.Signal, kind petri.SignalKind, before, after bool) bool {
		return kind == petri.Input && (net.Signals[by].Kind == petri.Internal && !before && after || net.Signals[by].Kind.Local() && before && !after)
	})
	meanings["csc"] = meaning{states: 2, settled: true, bad: func(in []*oracle.State) bool {
		return slices.Equal(in[0].Inverted, in[1].Inverted) && someSignal(func(s petri.Signal, kind petri.SignalKind) bool {
			return kind.Local() && excited(in[0], s) != excited(in[1], s)
		})
	}}
	meanings["usc"] = meaning{states: 2, settled: true, bad: func(in []*oracle.State) bool {
		return slices.Equal(in[0].Inverted, in[1].Inverted) && in[0] != in[1]
	}}
	return meanings
}

func TestStandardPropertiesAgainstOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGraph(t, drawShape(t, rapid.IntRange(0, 4).Draw(t, "stg") < 4), 200)
		meanings := standardMeanings(g)
		_, consistent := g.InitialLevels()
		var properties []check.Property
		for _, s := range check.Standards() {
			if _, defined := meanings[s.Name]; defined {
				properties = append(properties, named(t, s.Name))
			}
		}
		random := oracle.Random(t)
		random.Shuffle(len(properties), func(i, j int) { properties[i], properties[j] = properties[j], properties[i] })
		inconsistentAfter := -1
		for _, options := range drawOptions(random, g) {
			options.Witnesses = 0
			results, err := check.All(t.Context(), g.Net, properties, options)
			if err != nil {
				t.Fatal(err)
			}
			for _, r := range results {
				switch name := r.Property.Name; {
				case mayGiveUp(r, options):
				case name == "consistency" && !consistent:
					if r.Verdict != check.Violated || options.Shortest && inconsistentAfter >= 0 && steps(r.Witnesses[0]) != inconsistentAfter {
						t.Fatalf("%+v: consistency is %v, and another engine took %d steps", options, r.Verdict, inconsistentAfter)
					}
					if options.Shortest {
						inconsistentAfter = steps(r.Witnesses[0])
					}
				case name != "safeness" && name != "deadlock-freeness" && !consistent:
					if r.Verdict != check.Unknown || !strings.Contains(r.Reason, "inconsistent") {
						t.Fatalf("%s of an inconsistent STG is %v (%s)", name, r.Verdict, r.Reason)
					}
				case name == "usc" && !g.Safe():
					if r.Verdict == check.Holds || r.Verdict == check.Violated && len(meanings[name].solutions(g)) == 0 {
						t.Fatalf("usc of an unsafe STG is %v", r.Verdict)
					}
				default:
					compare(t, g, r, meanings[name], options)
				}
				if r.Verdict == check.Violated && len(r.Witnesses[0].Why) == 0 {
					t.Fatalf("%s has no explanation", r.Property.Name)
				}
			}
		}
	})
}

// formulas draws Reach texts together with their meanings.
type formulas struct {
	*rand.Rand
	g       *oracle.Graph
	high    []bool // nil if signals must not be read
	reading reach.Reading
	states  int
	events  bool // may say "some event of t" for t
}

type truth func([]*oracle.State) bool

func (f *formulas) atom() (string, truth) {
	net, state := f.g.Net, f.IntN(f.states)
	dollars, ats := strings.Repeat("$", state+1), strings.Repeat("@", state+1)
	p, t := f.IntN(len(net.Places)), petri.Transition(f.IntN(len(net.Transitions)))
	enabled := func(s *oracle.State, t petri.Transition, through bool) bool {
		return s.Next[t] != nil || through && f.g.Excited(s, t)
	}
	signal := net.Transitions[t].Signal
	switch kind := f.IntN(7); {
	case kind < 2 && f.high != nil && !net.IsDummy(t):
		return fmt.Sprintf(`%sS T"t%d"`, dollars, t), func(in []*oracle.State) bool { return f.high[signal] != in[state].Inverted[signal] }
	case kind < 4 && net.STG && !net.IsDummy(t):
		return fmt.Sprintf(`%sS T"t%d"`, ats, t), func(in []*oracle.State) bool {
			return slices.ContainsFunc(net.Signals[signal].Transitions, func(t petri.Transition) bool { return enabled(in[state], t, f.reading != reach.Direct) })
		}
	case kind%2 == 0 && kind < 6:
		text := fmt.Sprintf(`%sT"t%d"`, ats, t)
		if f.events && f.IntN(2) == 0 {
			text = fmt.Sprintf(`exists e in E T"t%d" { %se }`, t, ats)
		}
		return text, func(in []*oracle.State) bool { return enabled(in[state], t, f.reading >= reach.Through) }
	case kind == 6 && !f.g.Safe():
		return fmt.Sprintf(`(tokens P"p%d" >= 2)`, p), func(in []*oracle.State) bool { return in[0].Marking[p] >= 2 }
	}
	text := fmt.Sprintf(`%sP"p%d"`, dollars, p)
	if f.events && f.IntN(4) == 0 {
		text = fmt.Sprintf(`exists c in C P"p%d" { %sc }`, p, dollars)
	}
	return text, func(in []*oracle.State) bool { return in[state].Marking[p] > 0 }
}

func (f *formulas) formula(depth int) (string, truth) {
	if depth == 0 {
		text, value := f.atom()
		if f.IntN(3) == 0 {
			return "~" + text, func(in []*oracle.State) bool { return !value(in) }
		}
		return text, value
	}
	a, x := f.formula(depth - 1)
	b, y := f.formula(f.IntN(depth))
	switch f.IntN(9) {
	case 0:
		return fmt.Sprintf("(%s | %s)", a, b), func(in []*oracle.State) bool { return x(in) || y(in) }
	case 1:
		return fmt.Sprintf("(%s ^ %s)", a, b), func(in []*oracle.State) bool { return x(in) != y(in) }
	case 2:
		return fmt.Sprintf("(%s <-> %s)", a, b), func(in []*oracle.State) bool { return x(in) == y(in) }
	case 3:
		return fmt.Sprintf("~(%s -> %s)", a, b), func(in []*oracle.State) bool { return x(in) && !y(in) }
	case 4:
		c, z := f.formula(0)
		return fmt.Sprintf("[2](%s, %s, %s)", a, b, c), func(in []*oracle.State) bool { return x(in) && y(in) || z(in) && (x(in) || y(in)) }
	}
	return fmt.Sprintf("(%s & %s)", a, b), func(in []*oracle.State) bool { return x(in) && y(in) }
}

func TestReachPredicatesAgainstOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		states := rapid.SampledFrom([]int{1, 1, 2, 2, 3}).Draw(t, "states")
		g := drawGraph(t, drawShape(t, rapid.IntRange(0, 3).Draw(t, "stg") < 3), []int{1: 500, 2: 60, 3: 16}[states])
		f := &formulas{Rand: oracle.Random(t), g: g, states: states}
		f.high, _ = g.InitialLevels()
		f.reading = reach.Reading(f.IntN(4))
		for _, options := range drawOptions(f.Rand, g) {
			options.Dummies, f.events = f.reading, options.Engine == "prefix"
			var properties []check.Property
			var meanings []meaning
			for range 4 {
				text, bad := f.formula(f.IntN(4))
				// Naming the last state fixes their number.
				text += fmt.Sprintf(` & (true | %sP"p0")`, strings.Repeat("$", states))
				properties = append(properties, reachText(t, text))
				meanings = append(meanings, meaning{states, f.reading == reach.Settled, bad})
			}
			results, err := check.All(t.Context(), g.Net, properties, options)
			if err != nil {
				t.Fatal(err)
			}
			for i, r := range results {
				if !mayGiveUp(r, options) {
					compare(t, g, r, meanings[i], options)
				}
			}
		}
	})
}
