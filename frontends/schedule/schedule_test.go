package schedule_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/schedule"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/internal/pace"
)

// fires tries every order.
func fires(net *petri.Net, m petri.Marking, counts []int64) bool {
	for t, info := range net.Transitions {
		if next := oracle.Fire(m, info); counts[t] > 0 && next != nil {
			counts[t]--
			found := fires(net, next, counts)
			if counts[t]++; found {
				return true
			}
		}
	}
	return slices.Max(counts) == 0
}

// subtract takes the firings of some steps from the counts, and returns how many steps are spelled.
func subtract(counts []int64, steps trace.Steps, times int64) (size int) {
	for _, step := range steps {
		if size++; step.Loop == nil {
			counts[step.Transition] -= times
		} else {
			size += subtract(counts, step.Loop.Body, times*step.Loop.Times)
		}
	}
	return size
}

func verify(t rapid.TB, net *petri.Net, counts []int64, steps trace.Steps) (size int) {
	left := slices.Clone(counts)
	size = subtract(left, steps, 1)
	if _, err := trace.Play(context.Background(), net, nil, trace.Script{Steps: steps}); err != nil || slices.Min(left) != 0 || slices.Max(left) != 0 {
		t.Fatalf("the order for %v leaves %v: %v", counts, left, err)
	}
	return size
}

func drawRun(t *rapid.T, features petri.Features, length int) (*petri.Net, []int64) {
	net, r := oracle.CounterNet(t, features), oracle.Random(t)
	if len(net.Transitions) == 0 {
		t.Skip("no transitions")
	}
	s, counts := game.New(net).Start(nil), make([]int64, len(net.Transitions))
	for n := r.IntN(length); n > 0 && len(s.Enabled()) > 0; n-- {
		if step := s.Enabled()[r.IntN(len(s.Enabled()))]; s.Fire(step) {
			counts[step]++
		}
	}
	return net, counts
}

func TestSmallCountsAreScheduledExactlyIfSomeOrderFires(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net, counts := drawRun(t, petri.Features{Inhibitors: true, Assignments: true}, 9)
		counts[rapid.IntRange(0, len(counts)-1).Draw(t, "extra")] += rapid.Int64Range(0, 1).Draw(t, "firings")
		steps, err := schedule.Find(t.Context(), net, nil, counts)
		if (err == nil) != fires(net, net.InitialMarking(), counts) || err != nil && !errors.Is(err, schedule.ErrNoRun) {
			t.Fatalf("%v gives %v, %v", counts, steps, err)
		}
		if err == nil {
			verify(t, net, counts, steps)
		}
	})
}

func TestMostLongRunsAreScheduled(t *testing.T) {
	asked, found := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		net, counts := drawRun(t, petri.Features{Inhibitors: true}, 3000)
		asked++
		ctx, cancel := pace.Within(t.Context(), 20*pace.Millisecond)
		defer cancel()
		if steps, err := schedule.Find(ctx, net, nil, counts); err == nil {
			found++
			verify(t, net, counts, steps)
		}
	})
	if t.Logf("%d of %d", found, asked); found < asked*95/100 {
		t.Error("that is too few")
	}
}

// Each loop of the token must be made before it takes the way on, and a wrong turn shows only at the end.
func TestWrongTurnsAreSeenEarly(t *testing.T) {
	var rules []rule
	for p := 'a'; p < 'y'; p += 2 {
		here, aside, next := string(p), string(p+1), string(p+2)
		rules = append(rules, rule{here, next, 2}, rule{next, here, 1}, rule{here + "z", aside, 1}, rule{aside, here + "z", 1})
	}
	net, counts := build(t, map[rune]petri.Tokens{'a': 1, 'z': 1}, rules)
	ctx, cancel := pace.Within(t.Context(), pace.Millisecond)
	defer cancel()
	steps, err := schedule.Find(ctx, net, nil, counts)
	if err != nil {
		t.Fatal(err)
	}
	verify(t, net, counts, steps)
}

func TestAnEmptySiphonFailsAtOnce(t *testing.T) {
	net, counts := build(t, map[rune]petri.Tokens{'a': 1}, []rule{{"a", "b", giga}, {"b", "a", giga}, {"ac", "ad", 1}, {"d", "c", 1}})
	ctx, cancel := pace.Within(t.Context(), 20*pace.Microsecond)
	defer cancel()
	if _, err := schedule.Find(ctx, net, nil, counts); !errors.Is(err, schedule.ErrNoRun) {
		t.Errorf("got %v", err)
	}
}

// rule takes a token for each letter of in, and gives one for each of out.
type rule struct {
	in, out string
	count   int64
}

func build(t testing.TB, initial map[rune]petri.Tokens, rules []rule) (*petri.Net, []int64) {
	b := petri.NewBuilder("test")
	for p := 'a'; p <= 'z'; p++ {
		b.Place(string(p), initial[p])
	}
	var counts []int64
	for i, r := range rules {
		u := b.Transition(fmt.Sprint("t", i))
		for _, p := range r.in {
			b.Arc(petri.In, u, petri.Place(p-'a'), 1)
		}
		for _, p := range r.out {
			b.Arc(petri.Out, u, petri.Place(p-'a'), 1)
		}
		counts = append(counts, r.count)
	}
	net, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	return net, counts
}

const giga = 1_000_000_000

var large = map[string]struct {
	initial map[rune]petri.Tokens
	rules   []rule
}{
	"bulk":  {map[rune]petri.Tokens{'a': giga}, []rule{{"b", "c", giga}, {"a", "b", giga}}},
	"lock":  {map[rune]petri.Tokens{'a': giga, 'l': 1}, []rule{{"c", "dl", giga}, {"b", "c", giga}, {"al", "b", giga}}},
	"ratio": {map[rune]petri.Tokens{'a': 7}, []rule{{"aaa", "bbb", 5 * giga}, {"bbbbb", "aaaaa", 3 * giga}}},
	"late exit": {map[rune]petri.Tokens{'a': 1}, []rule{
		{"a", "b", 2 * giga}, {"b", "a", 2*giga - 1}, {"b", "c", giga}, {"c", "b", giga - 1}, {"c", "d", 7}, {"d", "c", 7}, {"a", "e", 3}, {"e", "a", 3},
	}},
	"nested": {map[rune]petri.Tokens{'l': 1, 'f': 1000}, []rule{
		{"lf", "m", 1000 * giga}, {"m", "lb", 1000 * giga}, {"l" + string(slices.Repeat([]byte{'b'}, 1000)), "n", giga},
		{"n", "l" + string(slices.Repeat([]byte{'f'}, 1000)), giga},
	}},
	"doubling": {map[rune]petri.Tokens{'a': 1}, []rule{{"a", "bb", giga}, {"b", "a", giga}}},
}

func TestLargeCountsGiveShortTraces(t *testing.T) {
	for name, test := range large {
		t.Run(name, func(t *testing.T) {
			net, counts := build(t, test.initial, test.rules)
			ctx, spent := pace.Measure(t.Context())
			steps, err := schedule.Find(ctx, net, nil, counts)
			if err != nil {
				t.Fatal(err)
			}
			if size := verify(t, net, counts, steps); size > 200 || spent() > pace.Millisecond {
				t.Errorf("%d steps after work of %d", size, spent())
			}
		})
	}
}

func BenchmarkLock(b *testing.B) {
	net, counts := build(b, large["lock"].initial, large["lock"].rules)
	for b.Loop() {
		if _, err := schedule.Find(b.Context(), net, nil, counts); err != nil {
			b.Fatal(err)
		}
	}
}
