package directed_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/check/internal/engines/directed"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

func TestAgainstBruteForce(t *testing.T) {
	enginetest.Run(t, enginetest.Subject{
		Open:     func(net *petri.Net, r engine.Resources) engine.Engine { return directed.New(net, r) },
		Features: petri.Features{Inhibitors: true}, Finds: 0.95, Refutes: 0.75,
	})
}

// problem is a net and a target in short. A rule is "a b > c": what it takes and what it gives, where a place may
// occur twice or as "a*5". The start is such a list too, and the target is in the syntax of .spec files.
type problem struct {
	rules         []string
	start, target string
}

func (p problem) with(n int, rules ...string) problem {
	for i := range n {
		next := strings.NewReplacer("#", fmt.Sprint(i), "+", fmt.Sprint((i+1)%n))
		for _, rule := range rules {
			if rule = next.Replace(rule); strings.Contains(rule, ">") {
				p.rules = append(p.rules, rule)
			} else {
				p.start += " " + rule
			}
		}
	}
	return p
}

func (p problem) query(t testing.TB) (*petri.Net, engine.Query) {
	b, places := petri.NewBuilder("test"), map[string]petri.Place{}
	var names []string
	each := func(list string, use func(petri.Place, petri.Tokens)) {
		for item := range strings.FieldsSeq(list) {
			name, weight := item, petri.Tokens(1)
			_, _ = fmt.Sscan(strings.Replace(item, "*", " ", 1), &name, &weight)
			if _, known := places[name]; !known {
				places[name], names = b.Place(name, 0), append(names, name)
			}
			use(places[name], weight)
		}
	}
	each(p.start, b.Mark)
	for i, rule := range p.rules {
		id := b.Transition(fmt.Sprint("t", i))
		takes, gives, _ := strings.Cut(rule, ">")
		each(takes, func(p petri.Place, w petri.Tokens) { b.Arc(petri.In, id, p, w) })
		each(gives, func(p petri.Place, w petri.Tokens) { b.Arc(petri.Out, id, p, w) })
	}
	net, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	if p.target == "deadlock" {
		return net, enginetest.Deadlock(net)
	}
	text := fmt.Sprintf("vars %s rules init %s = 0 target %s", strings.Join(names, " "), names[0], p.target)
	model, err := load.Read(strings.NewReader(text), "target.spec", "")
	if err != nil {
		t.Fatal(err)
	}
	target, err := model.Target.Predicate(net)
	if err != nil {
		t.Fatal(err)
	}
	return net, engine.Query{Predicate: target, Witnesses: 1}
}

func solve(net *petri.Net, query engine.Query, budget pace.Work) (*engine.Answer, error) {
	ctx, cancel := pace.Within(context.Background(), budget)
	defer cancel()
	return directed.New(net, enginetest.Resources()).Solve(ctx, query)
}

func mustFind(t *testing.T, net *petri.Net, query engine.Query, budget pace.Work) {
	t.Helper()
	answer, err := solve(net, query, budget)
	if err != nil || len(answer.Witnesses) == 0 {
		t.Fatalf("there is no witness: %v", err)
	}
	if end := enginetest.End(t, net, answer.Witnesses[0][0]); !query.Predicate.HoldsIn(end) {
		t.Errorf("the witness ends in %v", end)
	}
}

// noisy adds counters that make every blind search hopeless.
func (p problem) noisy() problem { return p.with(8, "> noise#") }

func philosophers(n int) problem {
	return problem{target: "deadlock"}.with(n, "think#", "fork#",
		"think# fork# > left#", "think# fork+ > right#", "left# fork+ > eat#", "right# fork# > eat#", "eat# > think# fork# fork+")
}

func ring(n int, target string) problem {
	return problem{start: "p0", target: target}.with(n, "p# > p+ seen#")
}

func TestFindsWithinBudget(t *testing.T) {
	for name, c := range map[string]struct {
		problem
		milliseconds pace.Work
	}{
		"many firings of one transition": {problem{[]string{"> a", "a*3 > b"}, "", "b = 1000000000000, a = 2"}, 1},
		"many rounds of a cycle":         {problem{[]string{"a > b", "b > c", "c > a n"}, "a", "n = 1000000000, b = 1"}, 1},
		"counts at the limit":            {problem{[]string{"a > b"}, "a*4611686018427387903", "b >= 4611686018427387903"}, 1},
		"a read arc far from the start":  {problem{[]string{"p29 > p29 goal"}, "p0", "goal >= 1"}.with(30, "p# > p+").noisy(), 2},
		"a cycle on borrowed tokens": {problem{[]string{"p20 > a", "a > b", "b > a goal", "a > p0"}, "p0", "goal = 5, p0 = 1"}.
			with(30, "p# > p+").noisy(), 2},
		"a cheap column that can never fire": {problem{[]string{"key > lost", "key lost > key lost goal", "p20 > goal"}, "key p0", "goal >= 1, lost >= 1"}.
			with(30, "p# > p+").noisy(), 2},
		"a near conjunction that is infeasible": {problem{nil, "p0", "p0 >= 2 p1 >= 1, p2 >= 1 p25 >= 1"}.with(30, "p# > p+").noisy(), 2},
		"a long plan":                           {ring(5000, "seen4999 >= 1"), 300},
		"a wide deadlock":                       {philosophers(300), 100},
	} {
		t.Run(name, func(t *testing.T) {
			net, query := c.query(t)
			mustFind(t, net, query, c.milliseconds*pace.Millisecond)
		})
	}
}

func TestRefutesAmongInfinitelyManyMarkings(t *testing.T) {
	for name, p := range map[string]problem{
		"by a ray":                    {[]string{"a*2 > b*3", "b*3 > a*2"}, "a*4", "b >= 7"},
		"by what the end allows":      {[]string{"a > b trap", "b > c"}, "a", "c >= 1, trap = 0"},
		"by a contradictory interval": {[]string{"> a"}, "", "a >= 2, a = 1"},
	} {
		t.Run(name, func(t *testing.T) {
			net, query := p.noisy().query(t)
			if answer, err := solve(net, query, pace.Millisecond); err != nil || len(answer.Witnesses) > 0 {
				t.Errorf("got %v, %v", answer, err)
			}
		})
	}
}

func TestRoundingRefutesNothing(t *testing.T) {
	// In floating point the round trip gains nothing.
	net, query := problem{[]string{"a*9007199254740992 > b", "b > a*9007199254740993"}, "a*9007199254740992", "a >= 9007199254741000"}.query(t)
	if answer, err := solve(net, query, 10*pace.Millisecond); err == nil && len(answer.Witnesses) == 0 {
		t.Error("it says unreachable")
	}
}

func TestShortestInAnInfiniteNet(t *testing.T) {
	net, query := problem{[]string{"> a", "a*3 > b*2", "a*2 > b"}, "", "b >= 41"}.noisy().query(t)
	query.Shortest = true
	answer, err := solve(net, query, 20*pace.Millisecond)
	if err != nil || len(answer.Witnesses) == 0 || answer.Witnesses[0].Steps() != 83 {
		t.Errorf("got %v, %v", answer, err)
	}
}

func TestKeepsToTheMemoryLimit(t *testing.T) {
	net, query := problem{[]string{"> a*2", "a*2 >"}, "", "a = 1"}.noisy().query(t)
	resources := enginetest.Resources()
	resources.Memory = memory.NewMeter(1 << 16)
	if _, err := directed.New(net, resources).Solve(context.Background(), query); !errors.Is(err, memory.ErrLimit) {
		t.Errorf("got %v", err)
	}
	if used := resources.Memory.Used(); used != 0 {
		t.Errorf("%d bytes stay charged", used)
	}
}

func BenchmarkSolve(b *testing.B) {
	for name, p := range map[string]problem{"wide": philosophers(300), "long": ring(20000, "seen19999 >= 1")} {
		b.Run(name, func(b *testing.B) {
			net, query := p.query(b)
			ctx, spent := pace.Measure(context.Background())
			for b.Loop() {
				if _, err := directed.New(net, enginetest.Resources()).Solve(ctx, query); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(spent())/float64(b.N), "work/op")
		})
	}
}
