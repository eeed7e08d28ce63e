package programs_test

import (
	"slices"
	"testing"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/internal/pace"
)

// cases have a letter for each property: h if it holds, v if it is violated.
var cases = []struct {
	name     string
	k        int
	verdicts string
	text     string
}{
	{"a loop that can be left is unfair", 1, "hvh", `init: spawn(f); f() { while * { } }`},
	{"recursion that can be left is unfair", 1, "hvh", `init: spawn(f); f() { if * { f(); skip } }`},
	{"recursion without end is fair", 0, "hvv", `init: spawn(f); f() { f(); skip }`},
	{"a caller traps its callee", 0, "hvv", `init: spawn(f); f() { while (true) { g() } } g() { while * { } }`},
	{"only a deep frame traps the thread", 0, "hvv", `init: spawn(f, 0);
		f(int[0..3] n) { if (n < 3) { if * { f(n + 1); while (n = 2) { } } } }`},
	{"an endless turn must not spawn ready threads", 1, "hvh", `init: spawn(f); f() { while (true) { spawn(g) } } g() { }`},
	{"an endless turn may spawn blocked threads", 0, "hvv", `init: spawn(f); f() { while (true) { spawn(g) } } g() { await(false) }`},
	{"an endless turn keeps one guard false", 0, "hvv", `shared bool x := 0 init: spawn(f), spawn(g);
		f() { while (true) { x := * } } g() { await(x); assert(true); while * { } }`},
	{"an endless turn cannot keep both guards false", 0, "hvh", `shared bool x := 0 shared bool stop := 0
		init: spawn(f), spawn(g, 0), spawn(g, 1);
		f() { while (!stop) { x := * } } g(bool v) { atomic { await(x = v); stop := 1 } }`},
	{"an endless turn starves nobody who is never ready", 0, "hvv", `init: spawn(g), spawn(f);
		f() { spawn(h); while (true) { } } g() { await(false) } h() { await(false) }`},
	{"a private loop starts after the others have finished", 1, "hvv", `shared bool x := 0 init: spawn(f), spawn(g);
		f() { x := 1; while (true) { } } g() { await(x) }`},
	{"a thread stops inside a private loop", 1, "vvv", `shared bool x := 0 init: spawn(f), spawn(g);
		f() { x := 1; while (true) { } } g() { assert(!x) }`},
	{"a thread stops before a private failure", 1, "vvh", `shared bool x := 0 init: spawn(f), spawn(g);
		f() { x := 1; assert(false) } g() { while (x) { } }`},
	{"a lock can be taken whenever a turn ends", 1, "hvv", `shared bool lock := 0 shared bool stop := 0 init: spawn(first), spawn(g);
		first() { lock := 1; spawn(f) }
		f() { if (!stop) { lock := 0; lock := 1; spawn(f) } } g() { atomic { await(!lock); stop := 1 } }`},
	{"dead locals take a round to settle", 1, "hvv", `shared bool turn := 0 init: spawn(f, 0, 0), spawn(f, 1, 0);
		f(bool me, bool old) { local bool seen := old; turn := me; await(turn != me); spawn(f, me, true) }`},
	{"returns match calls", 1, "hvh", `shared bool odd := 0 init: spawn(main);
		main() { f(); assert(!odd) } f() { if * { odd := !odd; f(); odd := !odd } }`},
	{"returns come in the order of the calls", 0, "hvh", `shared int[0..2] x := 0 init: spawn(f);
		f() { local int[0..2] old := x; if * { x := *; local int[0..2] new := x; f(); assert(x = new); x := old } }`},
	{"two threads keep their own stacks", 1, "hvh", `shared bool a := 0 shared bool b := 0 init: spawn(main, 0), spawn(main, 1);
		main(bool me) { f(me); assert(me && !a || !me && !b) }
		f(bool me) { if * { flip(me); f(me); flip(me) } } flip(bool me) { if (me) { a := !a } else { b := !b } }`},
	{"a failure needs seven frames", 0, "vvh", `shared int[0..7] n := 0 init: spawn(f);
		f() { if * { f(); n := n + 1; assert(n < 7) } }`},
	{"wide variables, of which few values occur", 2, "hhh", `shared int[0..100000] a := 0 shared int[0..100000] sum := 0
		init: spawn(w, 1), spawn(w, 2), spawn(w, 3);
		w(int[1..3] n) { local int[0..100000] t := a; a := t + n; sum := sum + a; assert(sum <= 18) }`},
	{"wide variables, and an update is lost", 1, "vhh", `shared int[0..100000] a := 0 shared int[0..3] left := 3
		init: spawn(w), spawn(w), spawn(w);
		w() { local int[0..100000] t := a; a := t + 1; left := left - 1; assert(left > 0 || a = 3) }`},
	{"turns to spare cost nothing", 1 << 40, "vhh", `shared bool x := 0 init: spawn(f), spawn(g); f() { x := 1; x := 0 } g() { assert(!x) }`},
	{"more threads than classes", 0, "vhh", `shared bool x := 0 init: spawn(f, 0);
		f(int[0..600] n) { if (n < 600) { spawn(f, n + 1) } else { x := 1; spawn(g) } } g() { assert(!x) }`},
	{"a frame is pushed on another only in a later state", 1, "vvh", `shared bool x := 0 shared bool y := 0 init: spawn(f), spawn(g);
		f() { if * { f(); y := 1 } else { if (x) { if * { f(); assert(!y) } } } } g() { x := 1 }`},
	{"a choice among many spawns", 0, "vhh", `shared int[0..9] n := 0 init: spawn(f, 10);
		f(int[0..10] left) { if (left > 0) { if * { spawn(g) } f(left - 1) } } g() { n := n + 1 }`},
}

func TestCases(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			for i, property := range program.Properties() {
				if got := verdict(t, parse(c.text), c.k, property, pace.Second); got[0] != c.verdicts[i] {
					t.Errorf("%v: %s", property, got)
				}
			}
		})
	}
}

func TestWitnessHasFewTurns(t *testing.T) {
	p := parse(`shared bool x := 0 init: spawn(noise), spawn(f), spawn(g);
		noise() { if * { spawn(noise); spawn(noise) } } f() { x := 1; x := 0 } g() { assert(!x) }`)
	var started []string
	run := decide(t, p, 2, program.Assertions).Run
	for _, step := range run.Stem {
		started = append(started, run.Threads[step.Thread-1].Procedure.Name)
	}
	if !slices.Equal(slices.Compact(started), []string{"f", "g"}) {
		t.Errorf("got %v", started)
	}
}
