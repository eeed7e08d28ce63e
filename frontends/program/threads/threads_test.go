package threads_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/program/threads"
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// The tests of package programs decide these models, and compare them with brute force.

func parse(text string) *program.Program {
	return source.Must(program.Parse(&source.File{Name: "test.prog", Text: text}))
}

const locked = `shared bool lock := 0 shared int[0..2] inside := 0
	init: spawn(main);
	main() { while * { spawn(worker) } }
	worker() { atomic { await(!lock); lock := 1 } inside := inside + 1; assert(inside = 1); inside := inside - 1; lock := 0 }`

func TestWhatIsLeftToAsk(t *testing.T) {
	for _, c := range []struct {
		text     string
		property program.Property
		depth    int
		want     string
	}{
		{locked, program.Assertions, 0, ""},
		{locked, program.Termination, 0, "goal"},
		{locked, program.FairTermination, 0, ""},
		{"init: spawn(f); f() { spawn(f) }", program.Termination, 0, "loops"},
		{"init: spawn(f); f() { if * { f() } }", program.Assertions, 0, ""},
		{"init: spawn(f, 2); f(int[0..2] n) { if (n > 0) { f(n - 1); skip } }", program.Assertions, 1, "incomplete"},
		{"init: spawn(f, 2); f(int[0..2] n) { if (n > 0) { f(n - 1); skip } }", program.Assertions, 2, ""},
	} {
		m := source.Must(threads.Build(t.Context(), memory.NewMeter(0), parse(c.text), 2, c.property, threads.Precision{Depth: c.depth}))
		var got []string
		for name, there := range map[string]bool{"goal": m.Goal != nil, "loops": m.Loops != nil, "incomplete": m.Incomplete} {
			if there {
				got = append(got, name)
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s\n%v at depth %d: got %v", c.text, c.property, c.depth, got)
		}
	}
}

func TestCriticalSectionIsOneStep(t *testing.T) {
	m := source.Must(threads.Build(t.Context(), memory.NewMeter(0), parse(locked), 2, program.Assertions, threads.Precision{}))
	if names := m.Net.PlaceNames(); slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, "s_1") }) {
		t.Errorf("a turn ends with the lock held: %v", names)
	}
}

func TestBalloonHoldsMatchingSpawns(t *testing.T) {
	p := parse("init: spawn(f); f() { if * { spawn(a); f(); spawn(b) } } a() { } b() { }")
	system := source.Must(threads.ToVASSB(t.Context(), memory.NewMeter(0), p, 0, program.Assertions))
	inflations := slices.DeleteFunc(slices.Clone(system.Edges), func(e vassb.Edge) bool { return e.Action != vassb.Inflate })
	if len(inflations) != 1 {
		t.Fatalf("got %v", inflations)
	}
	// The thread may also be left pending on its way down.
	for _, c := range []struct {
		a, b   int64
		member bool
	}{{0, 0, true}, {5, 5, true}, {5, 0, true}, {5, 6, false}} {
		if found := source.Must(inflations[0].Contents.Find(t.Context(), semilinear.Of(c.a, c.b))); (found != nil) != c.member {
			t.Errorf("%d of a and %d of b: got %v", c.a, c.b, found)
		}
	}
}

func TestLongTurnMakesFewTransitions(t *testing.T) {
	p := parse("shared int[0..300] n := 0 init: spawn(f), spawn(f); f() { while (n < 300) { n := n + 1 } }")
	m := source.Must(threads.Build(t.Context(), memory.NewMeter(0), p, 2, program.Assertions, threads.Precision{}))
	if got := len(m.Net.Transitions); got > 50*300 {
		t.Errorf("got %d transitions", got)
	}
}

func TestAlwaysEnds(t *testing.T) {
	for _, c := range []struct {
		body         string
		ends, fairly bool
	}{
		{"x := *; if (x) { spawn(g) } g()", true, true},
		{"if (n > 0) { spawn(f, n - 1); f(n - 1); skip }", true, true},
		{"while (true) { n := n + 1 }", true, true},
		{"while (n > 0) { n := n - 1; if (x) { n := 1 } }", false, false},
		{"while (n > 0) { atomic { n := x } }", false, false},
		{"n := *; if (n = 3) { spawn(f, 0) }", false, false},
		{"while * { spawn(g) }", false, true},
		{"if * { f(n); spawn(g) }", false, true},
		{"if * { spawn(f, n) }", false, false},
		{"if * { while (x) { } }", false, false},
		{"f(n); skip", false, false},
	} {
		p := parse("shared bool x := 0 init: spawn(f, 5); g() { } f(int[0..9] n) {" + c.body + "}")
		for property, want := range map[program.Property]bool{program.Termination: c.ends, program.FairTermination: c.fairly} {
			if got := source.Must(threads.AlwaysEnds(t.Context(), memory.NewMeter(0), p, property)); got != want {
				t.Errorf("%s: %v: got %t", c.body, property, got)
			}
		}
	}
}

func TestWorkGrowsWithTheNet(t *testing.T) {
	for _, c := range []struct {
		name   string
		size   int
		factor pace.Work // at most, for twice the size
		text   func(n int) string
	}{
		{"more threads than classes", 500, 3, func(n int) string {
			return fmt.Sprintf(`shared bool lock := 0 shared bool inside := 0 init: spawn(f, %d);
				f(int[0..%[1]d] n) { if (n > 0) { spawn(f, n - 1); f(n - 1) }
					atomic { await(!lock); lock := 1 } assert(!inside); inside := 1; inside := 0; lock := 0 }`, n)
		}},
		{"more configurations than states", 16, 8, func(n int) string {
			return fmt.Sprintf(`shared bool lock := 0 shared int[0..%d] a := 0 shared int[0..%[1]d] b := 0 init: spawn(f)%s;
				f() { atomic { await(!lock); lock := 1 } a := a + 1; lock := 0; b := b + 1 }`, n, strings.Repeat(", spawn(f)", n-1))
		}},
	} {
		work := func(n int) pace.Work {
			ctx, spent := pace.Measure(t.Context())
			source.Must(threads.Build(ctx, memory.NewMeter(0), parse(c.text(n)), 2, program.Assertions, threads.Precision{Beyond: threads.Forget}))
			return spent()
		}
		if small, large := work(c.size), work(2*c.size); large > c.factor*small {
			t.Errorf("%s: the work grows from %d to %d", c.name, small, large)
		}
	}
}
