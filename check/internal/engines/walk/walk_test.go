package walk_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/check/internal/engines/walk"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/internal/pace"
)

var closed = petri.Features{Inhibitors: true, Assignments: true}

func TestAgainstBruteForce(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		Open:     func(net *petri.Net, r engine.Resources) engine.Engine { return walk.New(net, r) },
		Features: closed,
		Finds:    0.95,
	})
}

// read makes a question of rules such as "a 2b > c", a start such as "a=1" and a target such as "c>=1".
func read(t testing.TB, rules []string, start, target string) (*petri.Net, engine.Query) {
	var places, spelt []string
	for _, rule := range rules {
		in, out, _ := strings.Cut(rule, ">")
		var guards, updates []string
		var touched []string
		changes := map[string]int{}
		for side, arcs := range []string{in, out} {
			for arc := range strings.FieldsSeq(arcs) {
				place, weight := strings.TrimLeft(arc, "0123456789"), 1
				_, _ = fmt.Sscan(strings.TrimSuffix(arc, place), &weight)
				if changes[place] += (2*side - 1) * weight; side == 0 {
					guards = append(guards, fmt.Sprintf("%s>=%d", place, weight))
				}
				touched = append(touched, place)
			}
		}
		slices.Sort(touched)
		for _, place := range slices.Compact(touched) {
			updates, places = append(updates, fmt.Sprintf("%s'=%s%+d", place, place, changes[place])), append(places, place)
		}
		spelt = append(spelt, strings.Join(guards, ",")+"->"+strings.Join(updates, ",")+";")
	}
	slices.Sort(places)
	places = slices.Compact(places)
	for _, place := range places {
		if !strings.Contains(","+start, ","+place+"=") && !strings.Contains(","+start, ","+place+">") {
			start += "," + place + "=0"
		}
	}
	text := fmt.Sprintf("vars\n%s\nrules\n%s\ninit\n%s\ntarget\n%s\n", strings.Join(places, " "), strings.Join(spelt, "\n"), start, target)
	return enginetest.Spec(t, text)
}

func chain(n int, patterns ...string) (rules []string) {
	for i := range n {
		for _, pattern := range patterns {
			rules = append(rules, strings.NewReplacer("#", fmt.Sprint(i), "+", fmt.Sprint(i+1)).Replace(pattern))
		}
	}
	return rules
}

var lock = []string{"a l > b", "b > c", "c > d l", "d > a"}

func TestFindsWhatUniformWalksMiss(t *testing.T) {
	for name, test := range map[string]struct {
		rules         []string
		start, target string
		steps         int // the most that the witness may spell
	}{
		"at the start":    {lock, "a=1", "a>=1", 0},
		"bulk":            {[]string{"a > b", "b > a", "b > c", "c > a"}, "a=1000000000", "b=123456789,c=7654321", 100},
		"through a lock":  {lock, "a=1000000000,l=1", "d=999999999", 100},
		"pumped":          {[]string{"a > b", "b > a c", "1000c > d", "c >"}, "a=1", "d>=1000000", 1000},
		"narrow passage":  {chain(200, "p# > p+", "p# > p0", "p# > x"), "p0=1", "p200>=1", 200},
		"all in one spot": {chain(60, "a# > b#", "b# > a#", "b# > c#"), strings.Join(chain(60, "a#=1"), ","), strings.Join(chain(60, "b#>=1"), ","), 60},
		"a key on the way": {
			chain(30, "p# > p+", "p# > q# k#", "q# > p+"), "p0=1", "p30>=1," + strings.Join(chain(30, "k#>=1"), ","), 60,
		},
	} {
		t.Run(name, func(t *testing.T) {
			net, query := read(t, test.rules, test.start, test.target)
			answer, err := walk.New(net, enginetest.Resources()).Solve(enginetest.Within(t, 200*pace.Millisecond), query)
			if err != nil {
				t.Fatal(err)
			}
			script := answer.Witnesses[0][0]
			if end := enginetest.End(t, net, script); !query.Predicate.HoldsIn(end) || len(script.Steps) > test.steps {
				t.Errorf("%d steps end in %v", len(script.Steps), end)
			}
			if again, _ := walk.New(net, enginetest.Resources()).Solve(enginetest.Within(t, 200*pace.Millisecond), query); !reflect.DeepEqual(again, answer) {
				t.Error("a second run differs")
			}
		})
	}
}

func TestMovesThousandsOfProcessesInStep(t *testing.T) {
	net := generate.Philosophers(5000)
	if _, err := walk.New(net, enginetest.Resources()).Solve(enginetest.Within(t, 40*pace.Millisecond), enginetest.Deadlock(net)); err != nil {
		t.Error(err)
	}
}

// All the readers must be there before the first of them reads, and only an assignment counts them.
func TestPursuesThroughATransfer(t *testing.T) {
	net, query := enginetest.Spec(t, `vars waiting idle open readers writers rules
		waiting>=1 -> idle'=idle+1;
		open>=1 -> idle'=idle+readers, readers'=0, writers'=1;
		waiting>=1 -> waiting'=waiting-1, open'=open+1;
		open>=1, idle>=1 -> idle'=idle-1, readers'=readers+writers+1, writers'=0;
		init waiting=1, idle=1, open=0, readers=0, writers=0 target readers>=10000`)
	if _, err := walk.New(net, enginetest.Resources()).Solve(enginetest.Within(t, 100*pace.Millisecond), query); err != nil {
		t.Error(err)
	}
}

func TestSaysWhyItStops(t *testing.T) {
	for _, test := range []struct {
		start string
		alter func(*engine.Query, *engine.Resources)
		want  error
	}{
		{start: "a=1", want: walk.ErrStuck},
		{start: "a=1,l=1", want: pace.ErrSpent},
		{start: "a>=1", want: engine.ErrOpenStart},
		{"a=2,l=1", func(q *engine.Query, _ *engine.Resources) { q.Shortest = true }, engine.ErrNotShortest},
		{"a=2,l=1", func(q *engine.Query, _ *engine.Resources) { q.Witnesses = 2 }, engine.ErrListing},
		{"a=1,l=1", func(_ *engine.Query, r *engine.Resources) { r.Memory = memory.NewMeter(100) }, memory.ErrLimit},
	} {
		net, query := read(t, lock, test.start, "d>=2")
		resources := enginetest.Resources()
		if test.alter != nil {
			test.alter(&query, &resources)
		}
		if answer, err := walk.New(net, resources).Solve(enginetest.Within(t, pace.Millisecond), query); !errors.Is(err, test.want) {
			t.Errorf("got %v, %v, want %v", answer, err, test.want)
		}
	}
}

type board []*engine.Answer

func (b board) Open(i int) bool                     { return b[i] == nil }
func (b board) Settle(i int, answer *engine.Answer) { b[i] = answer }

// The witnesses of a sweep share their steps, and begin at landmarks, so they are replayed only after it.
func TestSweepKeepsItsWitnessesIntact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, net := oracle.Random(t), oracle.CounterNet(t, closed)
		graph, e := oracle.Explore(net, 300), walk.New(net, enginetest.Resources())
		for range 2 {
			questions, queries, answers := make([]enginetest.Question, 12), make([]engine.Query, 12), make(board, 12)
			for i := range queries {
				questions[i] = enginetest.Draw(r, graph, false)
				queries[i] = engine.Query{Predicate: questions[i].Predicate, Deadlock: questions[i].Deadlock, Witnesses: 1}
			}
			if err := e.Sweep(enginetest.Within(t, pace.Millisecond), queries, answers); err == nil && slices.Contains(answers, nil) {
				t.Fatal("it stopped for no reason")
			}
			for i, answer := range answers {
				if answer != nil && !questions[i].Holds(enginetest.End(t, net, answer.Witnesses[0][0])) {
					t.Fatalf("%s is false after %v", questions[i].Text, answer.Witnesses)
				}
			}
		}
	})
}

func TestSweepEnablesEveryTransitionOfACounter(t *testing.T) {
	// Each bit of a binary counter can also jam it, so only landmarks lead far.
	const bits = 8
	net, _ := read(t, append(chain(bits, "c# z# > o# c0", "c# o# > z# c+", "c# > x"), "x > x"), "c0=1,"+strings.Join(chain(bits, "z#=1"), ","), "x>=1")
	b := predicate.NewBuilder(net)
	var queries []engine.Query
	for u := range petri.Transition(len(net.Transitions)) {
		queries = append(queries, engine.Query{Predicate: b.Predicate(b.Enabled(predicate.In(0), u), 1), Witnesses: 1})
	}
	answers := make(board, len(queries))
	if err := walk.New(net, enginetest.Resources()).Sweep(enginetest.Within(t, 500*pace.Millisecond), queries, answers); err != nil {
		t.Fatal(err)
	}
	for u, answer := range answers {
		if !net.Enabled(enginetest.End(t, net, answer.Witnesses[0][0]), petri.Transition(u)) {
			t.Errorf("transition %d is not enabled", u)
		}
	}
}

func TestMaximise(t *testing.T) {
	for name, test := range map[string]struct {
		rules []string
		start string
		want  petri.Tokens
	}{
		"through a lock": {lock, "a=1000000,l=1", 1000000},
		"a pump":         {[]string{"a > b", "b > a d", "d >"}, "a=1", petri.Unlimited},
		"two pumps":      {[]string{"a > a c", "a > b", "b 2c > b d"}, "a=1", petri.Unlimited},
	} {
		t.Run(name, func(t *testing.T) {
			net, _ := read(t, test.rules, test.start, "d>=1")
			d, _ := net.PlaceNamed("d")
			sum := petri.Sum{{Place: d, Weight: 1}}
			known := enginetest.NewRange(t, net, sum)
			known.Cap(test.want)
			if err := walk.New(net, enginetest.Resources()).Maximise(enginetest.Within(t, 100*pace.Millisecond), sum, known); err != nil || known.Reached != test.want {
				t.Errorf("it reaches %d: %v", known.Reached, err)
			}
		})
	}
}

func TestGuidedMakesADetourFromAnOpenStart(t *testing.T) {
	// The counts leave out the fetching of the key k, which the first rule only reads.
	net, query := read(t, []string{"a k > b k", "h > g", "g > k", "k > h", "a >", "b >"}, "a>=1,h=1", "a=0,b=5000,h=1")
	start := net.InitialMarking()
	a, _ := net.PlaceNamed("a")
	start[a] = 5000
	answer, err := walk.New(net, enginetest.Resources()).Guided(enginetest.Within(t, pace.Millisecond), query, start, []int64{5000, 0, 0, 0, 0, 0})
	if err != nil {
		t.Fatal(err)
	}
	if end := enginetest.End(t, net, answer.Witnesses[0][0]); !query.Predicate.HoldsIn(end) {
		t.Errorf("it ends in %v", end)
	}
}

func TestGuidedWalksAreSound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, net := oracle.Random(t), oracle.CounterNet(t, petri.Features{OpenStart: true, Inhibitors: true, Assignments: true})
		graph, e := oracle.Explore(net, 100), walk.New(net, enginetest.Resources())
		for range 3 {
			q, start, counts := enginetest.Draw(r, graph, false), net.InitialMarking(), make([]int64, len(net.Transitions))
			for p, info := range net.Places {
				start[p] += min(info.Extra, petri.Tokens(r.IntN(4)))
			}
			for u := range counts {
				counts[u] = []int64{0, 0, 1, 3, 1 << 61}[r.IntN(5)]
			}
			answer, err := e.Guided(enginetest.Within(t, 200*pace.Microsecond), engine.Query{Predicate: q.Predicate, Deadlock: q.Deadlock}, start, counts)
			if err == nil && !q.Predicate.HoldsIn(enginetest.End(t, net, answer.Witnesses[0][0])) {
				t.Fatalf("%s is false after %v", q.Text, answer.Witnesses)
			}
		}
	})
}

// BenchmarkMillisecond shows how near a unit of work is to a nanosecond.
func BenchmarkMillisecond(b *testing.B) {
	net, query := read(b, chain(20, "t# f# > w#", "w# f+ > e#", "e# > t# f# f+"), strings.Join(chain(20, "t#=1,f#=1"), ",")+",f20=1", "e3>=1,e4>=1")
	e := walk.New(net, enginetest.Resources())
	for b.Loop() {
		if _, err := e.Solve(enginetest.Within(b, pace.Millisecond), query); !errors.Is(err, pace.ErrSpent) {
			b.Fatal(err)
		}
	}
}
