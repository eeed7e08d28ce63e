package threads_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/program/threads"
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/internal/memory"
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
