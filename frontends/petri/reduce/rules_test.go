package reduce

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/internal/pace"
)

// parse reads "start; inputs > outputs; ...". A term is a place with perhaps a weight, as in "a*2".
// In the start "a+" is open, and among the inputs "!a" inhibits.
func parse(tb testing.TB, text string) *petri.Net {
	b, places := petri.NewBuilder(""), map[string]petri.Place{}
	term := func(word string) (petri.Place, petri.Tokens) {
		name, number, _ := strings.Cut(strings.Trim(word, "!+"), "*")
		if _, known := places[name]; !known {
			places[name] = b.Place(name, 0)
		}
		weight, _ := strconv.ParseInt(number, 10, 64)
		return places[name], max(petri.Tokens(weight), 1)
	}
	parts := strings.Split(text, ";")
	for word := range strings.FieldsSeq(parts[0]) {
		p, tokens := term(word)
		if b.Mark(p, tokens); strings.HasSuffix(word, "+") {
			b.Open(p, petri.Unlimited)
		}
	}
	for i, part := range parts[1:] {
		t, kind := b.Transition(fmt.Sprint("t", i)), petri.In
		for word := range strings.FieldsSeq(part) {
			if word == ">" {
				kind = petri.Out
			} else if p, weight := term(word); word[0] == '!' {
				b.Arc(petri.Inhibit, t, p, weight)
			} else {
				b.Arc(kind, t, p, weight)
			}
		}
	}
	net, err := b.Build()
	if err != nil {
		tb.Fatal(err)
	}
	return net
}

// covering asks for so many tokens on the place z.
func covering(net *petri.Net, tokens petri.Tokens) *predicate.Predicate {
	b := predicate.NewBuilder(net)
	z, _ := net.PlaceNamed("z")
	return b.Predicate(b.Marked(predicate.In(0), z, tokens), 1)
}

func only(names string) [][]rule {
	return [][]rule{slices.DeleteFunc(slices.Concat(rules()...), func(r rule) bool { return !slices.Contains(strings.Fields(names), r.name) })}
}

func TestRules(t *testing.T) {
	const huge = "4611686018427387903"
	for _, test := range []struct {
		name, rules, net    string
		deadlock            bool // or else two tokens on z
		places, transitions int
	}{
		{"never marked", "dead bounds", "a; a > z; b > b z; a*2 > z", false, 2, 1},
		{"always inhibited", "dead", "a b; a !b > z", false, 3, 0},
		{"never below a floor", "bounds", "a*2; a*2 > a z; a > a z*2", false, 2, 2},
		{"only hurts", "slice", "a*2; a > z; a > b; z > c", false, 4, 1},
		{"frees an inhibited step", "slice", "a*2 b; a !b > z; b >", false, 3, 2},
		{"leads to no cycle", "slice", "a; a > b c; b > a; c > d; d >", true, 4, 2},
		{"always enabled", "live slice", "a; > a; a > b; b > a", true, 2, 0},
		{"open start", "plentiful", "a+ b; a b > b c*2; c b > z", false, 2, 1},
		{"tested open start", "plentiful", "a+; a > b; b !a > z", false, 5, 4},
		{"twins", "twins", "a*2; a > b c; b c > z; c a > c z", false, 3, 3},
		{"early", "early dead", "a b; a b > c; c > z; c > d", false, 5, 2},
		{"post with a multiple", "agglomerate", "a; a > a b*4; b*2 > z", false, 2, 1},
		{"pre with a multiple", "agglomerate", "a*9 c; a > b; a c > z; b*3 c > c z", false, 3, 2},
		{"pre could mix givers", "agglomerate", "a d c; a > b; d > b; a c > z; d c > z; b*2 c > z*2", false, 5, 5},
		{"post could mix takers", "agglomerate", "a; a c > c b*2; b > z; b > c", false, 4, 3},
		{"early would inhibit", "early dead", "a c; a > b; c !b > z*2", false, 4, 2},
		{"more would inhibit", "dominated", "a; a > c b; a > c; c !b > z*2", false, 4, 3},
		{"pre would hide a deadlock", "agglomerate", "a c; a > b; a c > a c; b c > a c", true, 3, 3},
		{"would overflow", "agglomerate", "a; a > a b*" + huge + "; b > z*2", false, 3, 2},
		{"product", "slice products", "a b; a > a c; b > b c; c > z; c > z*2; c > z*3; z >", false, 3, 6},
		{"free cycle", "cycles duplicates", "a*2 d; a > b; b > c; c > a; b c d > z", false, 3, 1},
		{"stricter copy", "duplicates", "a b; a > z; a b > b z; a > a", false, 3, 1},
		{"multiple and shortcut", "dominated", "a*4; a > b; a*2 > b*2; b > z; a > z", false, 3, 2},
		{"gives less", "dominated", "a*4; a > z b; a > z", false, 3, 1},
		{"fork and join", "implicit", "a*2; a > b s; b > c; c s > z", false, 4, 3},
		{"one token in two places", "ceilings", "a; a > b; b > a; a b > a b z", false, 3, 2},
		{"bounded view", "views slice", "a; a > z; z > a", false, 2, 0},
		{"equivalent futures", "merge", "a k; a > a b; a > a c; b k > k z; c k > k z; b > c; c > b", false, 4, 3},
	} {
		t.Run(test.name, func(t *testing.T) {
			net, wishes := parse(t, test.net), Wishes{Deadlock: test.deadlock}
			if !test.deadlock {
				wishes.Predicates = append(wishes.Predicates, covering(net, 2))
			}
			r, err := reduce(t.Context(), net, wishes, only(test.rules), maxMerges)
			if err != nil || len(r.Net.Places) != test.places || len(r.Net.Transitions) != test.transitions {
				t.Errorf("error %v, net %s", err, oracle.Describe(r.Net))
			}
		})
	}
}

func TestLongLoopsStayShort(t *testing.T) {
	const rounds = 1 << 50
	for _, test := range []struct{ rules, net string }{
		{"plentiful", "a+ k; a*3 k > b k; b*2 k > b k z"},
		{"agglomerate", "a; a > b*1000; b*1000 > c*5; c*5 > a z"},
		{"merge", "a*1000; a > b z; b > c z; c > a z"},
		{"merge", "a*3; a > b*2 z; b > a*2 z"},
	} {
		net := parse(t, test.net)
		p := covering(net, rounds)
		r, _ := reduce(t.Context(), net, Wishes{Predicates: []*predicate.Predicate{p}}, only(test.rules), maxMerges)
		if len(r.Net.Transitions) > 1 {
			t.Fatalf("%s: %s", test.net, oracle.Describe(r.Net))
		}
		var steps trace.Steps
		for id := range r.Net.Transitions {
			steps = steps.Repeat(1<<20, steps.Repeat(rounds>>20, trace.Step{Transition: petri.Transition(id)})...)
		}
		lifted := r.Lift(trace.Script{Steps: steps})
		if spelled := len(slices.Collect(lifted.Steps.Mentioned())); spelled > 2000 {
			t.Fatalf("%s: %d steps are spelled", test.net, spelled)
		}
		if run, err := trace.Play(t.Context(), net, nil, lifted); err != nil || !p.HoldsIn(run.Marking) {
			t.Errorf("%s: the lifted run ends in %v: %v", test.net, run.Marking, err)
		}
	}
}

func TestLiftingSuppliesNoMoreThanIsNeeded(t *testing.T) {
	net := parse(t, "a+ k; a*3 k > a k z")
	r, _ := Reduce(t.Context(), net, Wishes{Sums: []petri.Sum{{{Place: 2, Weight: 1}}}})
	if start := r.Lift(trace.Trace{0, 0}.Script()).Start; !slices.Equal(start, petri.Marking{5, 1, 0}) {
		t.Errorf("the start is %v", start)
	}
}

func TestHugeConstantsStayInPredicates(t *testing.T) {
	net := parse(t, "a*4611686018427387903 b; b > z")
	b := predicate.NewBuilder(net)
	p := b.Predicate(b.AtLeast(predicate.In(0), petri.Sum{{Place: 0, Weight: 4}, {Place: 2, Weight: -1}}, 1), 1)
	r, _ := Reduce(t.Context(), net, Wishes{Predicates: []*predicate.Predicate{p}})
	if reduced := r.Predicate(p); reduced.Root == logic.False || !reduced.HoldsIn(r.Net.InitialMarking()) {
		t.Error("the predicate no longer holds")
	}
}

func TestNothingToDoKeepsTheNet(t *testing.T) {
	net := parse(t, "a*2; a > z")
	r, _ := Reduce(t.Context(), net, Wishes{Predicates: []*predicate.Predicate{covering(net, 2)}, Shortest: true})
	if r.Net != net || Close(net).Net != net {
		t.Error("the net was copied")
	}
}

// workers forks into so many processes that each take some steps alone, and one under a lock.
func workers(tb testing.TB, count, steps int) *petri.Net {
	var fork, rest strings.Builder
	for i := range count {
		fmt.Fprintf(&fork, " p%d_0", i)
		for j := range steps {
			fmt.Fprintf(&rest, "; p%d_%d > p%[1]d_%[3]d", i, j, j+1)
		}
		fmt.Fprintf(&rest, "; p%d_%d lock > c%[1]d; c%[1]d z > p%[1]d_0 lock; c%[1]d > lock z*%[3]d", i, steps, i+1)
	}
	return parse(tb, "start lock; start >"+fork.String()+rest.String())
}

func TestWorkIsReportedAndAboutLinear(t *testing.T) {
	for _, shape := range [][2]int{{1, 8000}, {2000, 1}} {
		net := workers(t, shape[0], shape[1])
		wishes := Wishes{Predicates: []*predicate.Predicate{covering(net, 1)}, Deadlock: true}
		ctx, work := pace.Measure(t.Context())
		r, err := Reduce(ctx, net, wishes)
		if err != nil || len(r.Net.Transitions) > 3*shape[0]+3 || work() > 100*pace.Millisecond {
			t.Fatalf("%v: %d transitions are left after work %d: %v", shape, len(r.Net.Transitions), work(), err)
		}
		ctx, cancel := pace.Within(context.Background(), work()/2)
		if _, err := Reduce(ctx, net, wishes); !errors.Is(err, pace.ErrSpent) {
			t.Errorf("%v: half the work is enough: %v", shape, err)
		}
		cancel()
	}
}

// numbered repeats a text with each number below n for "#", and the next for "@".
func numbered(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(text))
	}
	return all.String()
}

func TestLargeNetsTakeLinearWork(t *testing.T) {
	const stations = 3000
	mutex := parse(t, numbered(stations, "idle# ")+"token0"+numbered(stations, "; idle# > wants#; idle# token# > idle# token@")+
		numbered(stations, "; wants# token# > in# count; in# count > idle# token@")+fmt.Sprintf("; token%d > token0", stations))
	buffer := parse(t, numbered(stations+1, "empty# ")+"; empty0 > full0"+numbered(stations, "; full# empty@ > empty# full@")+
		fmt.Sprintf("; full%d > empty%[1]d", stations))
	b := predicate.NewBuilder(mutex)
	var doubled []logic.Term
	for p := range petri.Place(len(mutex.Places)) {
		doubled = append(doubled, b.Marked(predicate.In(0), p, 2))
	}
	for name, test := range map[string]struct {
		net      *petri.Net
		wishes   Wishes
		vanishes bool
		each     pace.Work // in microseconds for a station
	}{
		"one sum bounds many places":  {mutex, Wishes{Predicates: []*predicate.Predicate{b.Predicate(b.Graph.Or(doubled...), 1)}}, true, 8},
		"a busy place is implicit":    {mutex, Wishes{Deadlock: true}, true, 16},
		"one node goes in each round": {buffer, Wishes{Deadlock: true}, false, 11},
	} {
		ctx, work := pace.Measure(t.Context())
		r, err := Reduce(ctx, test.net, test.wishes)
		if err != nil || test.vanishes && len(r.Net.Places) > 0 || work() > stations*test.each*pace.Microsecond {
			t.Errorf("%s: %d places are left after work %d: %v", name, len(r.Net.Places), work(), err)
		}
	}
}

func BenchmarkReduce(b *testing.B) {
	net := workers(b, 500, 7)
	wishes := Wishes{Predicates: []*predicate.Predicate{covering(net, 1)}, Deadlock: true}
	ctx, work := pace.Measure(b.Context())
	for b.Loop() {
		if _, err := Reduce(ctx, net, wishes); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(work())/float64(b.N), "work/op")
}
