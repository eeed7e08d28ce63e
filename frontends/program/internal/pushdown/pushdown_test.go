package pushdown_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/program/internal/pushdown"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// from runs a test from the start of f.
func from(ctx context.Context, procedures string, keepDead bool, test func(*pushdown.System, pushdown.Head)) error {
	text := "shared int[0..2] x := 0 init: spawn(f);\n" + procedures
	p := source.Must(program.Parse(&source.File{Name: "test.prog", Text: text}))
	return pushdown.Within(ctx, memory.NewMeter(0), func(budget *pushdown.Budget) {
		s := pushdown.New(p, budget, keepDead)
		test(s, pushdown.Head{State: pushdown.Initial, Frame: s.Entry(p.Init[0])})
	})
}

func dump(s *pushdown.System, step pushdown.Step) string {
	if step.Fails {
		return fmt.Sprint(step.Choices, " fails")
	}
	words := []string{fmt.Sprint(step.Choices), s.StateName(step.State)}
	for _, f := range []pushdown.Frame{step.Top, step.Below} {
		if f != pushdown.NoFrame {
			words = append(words, s.FrameName(f))
		}
	}
	for _, f := range step.Spawns {
		words = append(words, "+"+s.FrameName(f))
	}
	return strings.Join(words, " ")
}

func TestSteps(t *testing.T) {
	for _, c := range []struct {
		text     string
		keepDead bool
		want     string
	}{
		{"f() { }", false, "[] s_0"},
		{"f() { await(x = 1) }", false, ""},
		{"f() { x := x - 1 }", false, "[] fails"},
		{"f() { g(2) } g(bool b) { }", false, "[] fails"},
		{"f() { g(); skip } g() { }", false, "[] s_0 f_L2c12"},
		{"f() { g() } g() { skip }", false, "[] s_0 g_L2c19"},
		{"f() { g(); skip } g() { skip }", false, "[] s_0 g_L2c25 f_L2c12"},
		{"f() { while * { } }", false, "[0] s_0; [1] s_0 f_L2c7"},
		{"f() { local bool b := *; skip }", false, "[0] s_0 f_L2c26_0; [1] s_0 f_L2c26_0"},
		{"f() { local bool b := *; skip }", true, "[0] s_0 f_L2c26_0; [1] s_0 f_L2c26_1"},
		{"f() { atomic { x := *; if (x = 0) { return } spawn(g, x) } skip } g(bool b) { }", false, "[0] s_0; [1] s_1 f_L2c60 +g_1; [2] fails"},
	} {
		var got []string
		err := from(t.Context(), c.text, c.keepDead, func(s *pushdown.System, h pushdown.Head) {
			for _, step := range s.Steps(h) {
				got = append(got, dump(s, step))
			}
		})
		if err != nil || strings.Join(got, "; ") != c.want {
			t.Errorf("%s: got %q, %v", c.text, got, err)
		}
	}
}

func TestSolo(t *testing.T) {
	for _, c := range []struct {
		text, exits      string
		escapes, repeats bool
	}{
		{"f() { if * { f(); x := (x = 0) } }", "s_0 s_1", false, true},
		{"f() { g(); g() } g() { x := x + 1 }", "s_2", false, false},
		{"f() { g(); g(); g() } g() { x := x + 1 }", "", true, false},
		{"f() { while (true) { g(); skip } } g() { if * { g(); skip } }", "", false, true},
		{"f() { g(); skip } g() { await(x = 1) }", "", true, false},
	} {
		err := from(t.Context(), c.text, false, func(s *pushdown.System, h pushdown.Head) {
			solo := s.Solo(nil)
			exits, escapes := solo.Exits(h)
			var names []string
			for _, state := range exits {
				names = append(names, s.StateName(state))
			}
			slices.Sort(names)
			repeats := solo.Repeating([]pushdown.Head{h}) != nil
			if strings.Join(names, " ") != c.exits || escapes != c.escapes || repeats != c.repeats {
				t.Errorf("%s: exits %v, escapes %v, repeats %v", c.text, names, escapes, repeats)
			}
		})
		if err != nil {
			t.Error(err)
		}
	}
}

func TestCycleSharesCalls(t *testing.T) {
	const text = "f() { while (true) { g(50) } } g(int[0..50] n) { if (n > 0) { g(n - 1); g(n - 1); skip } }"
	err := from(t.Context(), text, false, func(s *pushdown.System, h pushdown.Head) {
		solo := s.Solo(nil)
		if moves := solo.Cycle(solo.Repeating([]pushdown.Head{h})[0]); len(moves) != 3 {
			t.Errorf("got %d moves for a test, a call and its body of 2^52 steps", len(moves))
		}
	})
	if err != nil {
		t.Error(err)
	}
}

func TestBudgetAbandons(t *testing.T) {
	ctx, end := pace.Within(t.Context(), pace.Millisecond)
	defer end()
	err := from(ctx, "f() { local int[0..1000000000] n := * }", false, func(s *pushdown.System, h pushdown.Head) { s.Steps(h) })
	if !errors.Is(err, pace.ErrSpent) {
		t.Errorf("got %v", err)
	}
}
