package unfold_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/corpus"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/internal/pace"
)

type tester interface {
	Helper()
	Fatal(...any)
	Fatalf(string, ...any)
	Context() context.Context
}

func build(t tester, net *petri.Net, threads int) *unfold.Prefix {
	t.Helper()
	p, err := unfold.Build(t.Context(), net, unfold.Options{Threads: threads})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func mci(t tester, p *unfold.Prefix) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := p.WriteMCI(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// configuration is a set of events without cut-offs, with its cut and the state that it reaches.
type configuration struct {
	events []petri.Event
	cut    []petri.Condition
	state  *oracle.State
}

// configurations lists them all by playing the token game on the prefix and on the net at once.
// It fails unless the two enable the same transitions, and gives nil if there are too many.
func configurations(t tester, p *unfold.Prefix, g *oracle.Graph) []configuration {
	all := []configuration{{cut: slices.Collect(p.Postset(petri.NoEvent)), state: g.States[0]}}
	seen := map[string]bool{}
	for i := 0; i < len(all); i++ {
		if len(all) > 3000 {
			return nil
		}
		c, enabled := all[i], map[petri.Transition]int{}
		for e := range petri.Event(p.Events()) {
			if slices.ContainsFunc(p.Preset(e), func(b petri.Condition) bool { return !slices.Contains(c.cut, b) }) {
				continue
			}
			enabled[p.Transition(e)]++
			next := configuration{events: slices.Sorted(slices.Values(append(slices.Clone(c.events), e))), state: c.state.Next[p.Transition(e)]}
			if next.state == nil {
				t.Fatalf("after %v, event %d is enabled and its transition is not", c.events, e)
			}
			if key := fmt.Sprint(next.events); !p.IsCutoff(e) && !slices.Contains(c.events, e) && !seen[key] {
				seen[key] = true
				next.cut = slices.DeleteFunc(slices.Clone(c.cut), func(b petri.Condition) bool { return slices.Contains(p.Preset(e), b) })
				next.cut = slices.AppendSeq(next.cut, p.Postset(e))
				all = append(all, next)
			}
		}
		for tr := range c.state.Next {
			if enabled[tr] != 1 {
				t.Fatalf("after %v, transition %d has %d enabled events", c.events, tr, enabled[tr])
			}
		}
	}
	return all
}

// requireComplete checks that each state is reached, and by a configuration of the least size.
func requireComplete(t tester, p *unfold.Prefix, g *oracle.Graph) {
	all := configurations(t, p, g)
	for _, s := range g.States {
		if all != nil && !slices.ContainsFunc(all, func(c configuration) bool { return c.state == s && len(c.events) == s.Depth }) {
			t.Fatalf("no configuration of size %d reaches %s", s.Depth, s.Key())
		}
	}
}

func safeNet(t *rapid.T) (*petri.Net, *oracle.Graph) {
	net := oracle.Net(t, oracle.Shape{STG: rapid.Bool().Draw(t, "stg")})
	g := oracle.Explore(net, 1000)
	if !g.Complete {
		t.Skip("too many states")
	}
	return net, g
}

func TestPrefixIsComplete(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net, g := safeNet(t)
		p := build(t, net, 1)
		requireComplete(t, p, g)
		if high, consistent := g.InitialLevels(); consistent {
			for s, level := range p.InitialCode() {
				if (level == petri.High) != high[s] || (level == petri.Unknown) != (net.Signals[s].Kind == petri.Dummy) {
					t.Fatalf("signal %d starts at level %d", s, level)
				}
			}
		}
	})
}

func TestIndexesAgreeWithArcs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net := oracle.Net(t, oracle.Shape{})
		p := build(t, net, 1)
		consumers, conditions := map[petri.Condition][]petri.Event{}, 0
		for e := petri.NoEvent; int(e) < p.Events(); e++ {
			for i, c := range slices.Collect(p.Postset(e)) {
				if conditions++; p.Producer(c) != e || e != petri.NoEvent && p.Place(c) != net.Transitions[p.Transition(e)].Post[i].Place {
					t.Fatalf("condition %d of event %d has producer %d and place %d", c, e, p.Producer(c), p.Place(c))
				}
			}
			if e == petri.NoEvent {
				continue
			}
			for _, c := range p.Preset(e) {
				consumers[c] = append(consumers[c], e)
			}
			if !slices.Contains(p.Occurrences(p.Transition(e)), e) {
				t.Fatalf("event %d is no occurrence of its transition", e)
			}
		}
		for c := range petri.Condition(p.Conditions()) {
			if !slices.Equal(p.Consumers(c), consumers[c]) || conditions != p.Conditions() {
				t.Fatalf("condition %d of %d has consumers %v, want %v", c, conditions, p.Consumers(c), consumers[c])
			}
		}
	})
}

func TestConcurrencyOfPlacesIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net, g := safeNet(t)
		pairs, err := build(t, net, 1).PlacePairs(t.Context(), 0)
		if err != nil {
			t.Fatal(err)
		}
		for a := range petri.Place(len(net.Places)) {
			for b := range petri.Place(len(net.Places)) {
				want := a != b && slices.ContainsFunc(g.States, func(s *oracle.State) bool { return s.Marking[a]+s.Marking[b] == 2 })
				if pairs.Together(a, b) != want {
					t.Fatalf("p%d and p%d together: want %v", a, b, want)
				}
			}
		}
	})
}

func TestSecondTokenIsAlwaysFound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net := oracle.Net(t, oracle.Shape{Wild: true})
		g, options := oracle.Explore(net, 2000), unfold.Options{ShortestUnsafe: rapid.Bool().Draw(t, "shortest")}
		p, err := unfold.Build(t.Context(), net, options)
		unsafe, isUnsafe := errors.AsType[*unfold.UnsafeError](err)
		if !isUnsafe {
			if err != nil || g.FirstUnsafe() != nil {
				t.Fatalf("got %v, and the first unsafe state is %v", err, g.FirstUnsafe())
			}
			if g.Complete {
				requireComplete(t, p, g)
			}
			return
		}
		m := net.InitialMarking()
		for _, step := range unsafe.Trace {
			if !net.Enabled(m, step) {
				t.Fatalf("the trace %v does not fire", unsafe.Trace)
			}
			net.Fire(m, step)
		}
		if m[unsafe.Place] < 2 || options.ShortestUnsafe && !unsafe.Shortest {
			t.Fatalf("%+v ends in %v", unsafe, m)
		}
		if nearest := g.FirstUnsafe(); unsafe.Shortest && nearest != nil && nearest.Depth != len(unsafe.Trace) {
			t.Fatalf("the trace %v is longer than %d", unsafe.Trace, nearest.Depth)
		}
	})
}

func TestThreadsDoNotChangeTheResult(t *testing.T) {
	outcome := func(t tester, net *petri.Net, threads int) string {
		p, err := unfold.Build(t.Context(), net, unfold.Options{Threads: threads})
		if unsafe, ok := errors.AsType[*unfold.UnsafeError](err); ok {
			return fmt.Sprint(unsafe.Trace)
		} else if err != nil {
			t.Fatal(err)
		}
		return string(mci(t, p))
	}
	rapid.Check(t, func(t *rapid.T) {
		net := oracle.Net(t, oracle.Shape{Extra: 3, Wild: rapid.Bool().Draw(t, "wild")})
		if threads := rapid.IntRange(2, 5).Draw(t, "threads"); outcome(t, net, threads) != outcome(t, net, 1) {
			t.Fatal("the results differ")
		}
	})
	net := generate.SharedFlags(9)
	for _, threads := range []int{2, 3, 8, 1000} {
		if outcome(t, net, threads) != outcome(t, net, 1) {
			t.Errorf("%d threads give another prefix", threads)
		}
	}
}

func TestLimits(t *testing.T) {
	net := generate.SharedFlags(40)
	for _, threads := range []int{1, 3} {
		if _, err := unfold.Build(t.Context(), net, unfold.Options{Threads: threads, Memory: 4 << 20}); !errors.Is(err, memory.ErrLimit) {
			t.Errorf("with little memory: %v", err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		if _, err := unfold.Build(ctx, net, unfold.Options{Threads: threads}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("with little time: %v", err)
		}
		cancel()
	}
}

func TestInhibitorArcsAreRefused(t *testing.T) {
	b := petri.NewBuilder("")
	b.Arc(petri.Inhibit, b.Transition("t"), b.Place("p", 1), 1)
	net, _ := b.Build()
	if _, err := unfold.Build(t.Context(), net, unfold.Options{}); !errors.Is(err, unfold.ErrInhibitor) {
		t.Errorf("got %v", err)
	}
}

func TestDOTKeepsNamesAsText(t *testing.T) {
	b := petri.NewBuilder("")
	p, tr := b.Place(`a"];x[y="\N&lt;`, 1), b.Transition("line\nbreak")
	b.Arc(petri.Read, tr, p, 1)
	net, _ := b.Build()
	var out strings.Builder
	if err := build(t, net, 1).WriteDOT(&out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`c0 [label="a\"];x[y=\"\\N&amp;lt;\nc0"]`, `peripheries=2 label="line break\ne0 = initial"]`, "c0 -> e0\n", "e0 -> c1\n"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%s\nlacks %s", &out, want)
		}
	}
}

// For one order the prefix is canonical, so its size must be that of Mole's.
func TestCorpusSizesAreMoles(t *testing.T) {
	for _, row := range corpus.Table(t, "pep/expected.tsv") {
		if _, err := strconv.Atoi(row["mole_events"]); err != nil {
			continue
		}
		p := build(t, corpus.Net(t, "pep/"+row["file"]), 0)
		got := map[string]int{"mole_events": p.Events(), "mole_conditions": p.Conditions(), "mole_cutoffs": p.Cutoffs()}
		for _, column := range slices.Sorted(maps.Keys(got)) {
			if strconv.Itoa(got[column]) != row[column] {
				t.Errorf("%s: %s is %s, and ours %d", row["file"], column, row[column], got[column])
			}
		}
	}
}

func TestPartialPrefixesBeginTheCompleteOne(t *testing.T) {
	var parts []*unfold.Prefix
	whole, err := unfold.Build(t.Context(), generate.ArbiterTree(3), unfold.Options{Watch: func(partial func() *unfold.Prefix) {
		parts = append(parts, partial())
	}})
	if err != nil || parts[len(parts)-1].Events() < int(whole.FirstCutoff())/5 {
		t.Fatalf("%d parts; %v", len(parts), err)
	}
	for _, part := range parts {
		for e := range petri.Event(part.Events()) {
			if part.Transition(e) != whole.Transition(e) || !slices.Equal(part.Preset(e), whole.Preset(e)) ||
				!slices.Equal(slices.Collect(part.Postset(e)), slices.Collect(whole.Postset(e))) {
				t.Fatalf("event %d of %d differs", e, part.Events())
			}
		}
	}
}

// A buffer of n cells has n²/2 events with cuts of n conditions. Scanning from each would take n⁴ steps.
func TestWorkOnAPipelineGrowsWithItsCuts(t *testing.T) {
	work := func(cells int) pace.Work {
		ctx, spent := pace.Measure(t.Context())
		p, err := unfold.Build(ctx, generate.Buffer(cells), unfold.Options{Threads: 1})
		if err != nil || p.Events() != cells*(cells+1)/2+1 {
			t.Fatalf("%d cells: wrong size, or %v", cells, err)
		}
		return spent()
	}
	if small, large := work(100), work(200); large > 9*small {
		t.Errorf("twice the cells take %d units of work against %d", large, small)
	}
}
