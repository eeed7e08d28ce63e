package reach

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	reference "github.com/reachsat/reachsat/internal/oracle"
)

// counterTexts draws texts about a net with counters, each with a function that evaluates it on a marking.
type counterTexts struct {
	*rand.Rand
	net      *petri.Net
	integers []string // the variables in scope
	inSum    bool     // and so q is a place
	inAfter  bool
}

type assignment map[string]petri.Tokens

func (b assignment) with(name string, v petri.Tokens) assignment {
	b = maps.Clone(b)
	b[name] = v
	return b
}

type meaningOf[T any] func(petri.Marking, assignment) T

func (c counterTexts) integer(depth int) (string, meaningOf[petri.Tokens]) {
	k, p := petri.Tokens(c.IntN(7)-2), c.IntN(len(c.net.Places))
	if depth == 0 {
		switch choice := c.IntN(4); {
		case choice == 0:
			return fmt.Sprint(k), func(petri.Marking, assignment) petri.Tokens { return k }
		case choice == 1 && len(c.integers) > 0:
			name := c.integers[c.IntN(len(c.integers))]
			return name, func(_ petri.Marking, b assignment) petri.Tokens { return b[name] }
		case choice == 2 && c.inSum:
			return "tokens q", func(m petri.Marking, b assignment) petri.Tokens { return m[b["q"]] }
		}
		return fmt.Sprint("tokens P ", p), func(m petri.Marking, _ assignment) petri.Tokens { return m[p] }
	}
	if c.IntN(4) == 0 {
		c.inSum = true
		body, value := c.integer(c.IntN(depth))
		return fmt.Sprintf("sum q in PLACES s.t. #q != %d { %s }", p, body), func(m petri.Marking, b assignment) (sum petri.Tokens) {
			for q := range m {
				if q != p {
					sum += value(m, b.with("q", petri.Tokens(q)))
				}
			}
			return sum
		}
	}
	a, x := c.integer(c.IntN(depth))
	b, y := c.integer(c.IntN(depth))
	if c.IntN(2) == 0 {
		return fmt.Sprintf("(%s - %s * %d)", a, b, k), func(m petri.Marking, b assignment) petri.Tokens { return x(m, b) - y(m, b)*k }
	}
	return fmt.Sprintf("(%d / 2 * %s + - %s)", k, a, b), func(m petri.Marking, b assignment) petri.Tokens { return k/2*x(m, b) - y(m, b) }
}

func (c counterTexts) condition(depth int) (string, meaningOf[bool]) {
	switch choice := c.IntN(3 + 3*min(depth, 1)); {
	case choice == 0:
		return "xorsum p in PLACES { $p }", func(m petri.Marking, _ assignment) (odd bool) {
			for _, tokens := range m {
				odd = odd != (tokens > 0)
			}
			return odd
		}
	case choice == 1:
		return "xorsum u in TRANSITIONS { @u }", func(m petri.Marking, _ assignment) (odd bool) {
			for _, u := range c.net.Transitions {
				odd = odd != (reference.Fire(m, u) != nil)
			}
			return odd
		}
	case choice == 3:
		name := fmt.Sprint("n", depth)
		definition, value := c.integer(2)
		c.integers = append(slices.Clip(c.integers), name)
		body, holds := c.condition(depth - 1)
		return fmt.Sprintf("let %s = %s { %s }", name, definition, body), func(m petri.Marking, b assignment) bool { return holds(m, b.with(name, value(m, b))) }
	case choice == 4 && !c.inAfter:
		c.inAfter = true
		body, holds := c.condition(depth - 1)
		return fmt.Sprintf("xorsum t in TRANSITIONS { after t { %s } }", body), func(m petri.Marking, b assignment) (odd bool) {
			for _, t := range c.net.Transitions {
				next := reference.Fire(m, t)
				odd = odd != (next != nil && holds(next, b))
			}
			return odd
		}
	case choice == 5:
		a, x := c.condition(depth - 1)
		b, y := c.condition(depth - 1)
		return a + " ^ " + b, func(m petri.Marking, b assignment) bool { return x(m, b) != y(m, b) }
	}
	a, x := c.integer(c.IntN(3))
	b, y := c.integer(c.IntN(3))
	relation := c.IntN(6)
	return fmt.Sprint(a, " ", [...]string{"<", "<=", "=", "!=", ">=", ">"}[relation], " ", b), func(m petri.Marking, b assignment) bool {
		d := x(m, b) - y(m, b)
		return [...]bool{d < 0, d <= 0, d == 0, d != 0, d >= 0, d > 0}[relation]
	}
}

func TestCountersAgreeWithOracle(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		c := counterTexts{Rand: reference.Random(rt), net: reference.CounterNet(rt, petri.Features{Inhibitors: true, Assignments: true})}
		text, holds := c.condition(3)
		e, err := tryExpand(t, Model{Net: c.net}, text)
		if err != nil {
			rt.Fatal(err)
		}
		m := make(petri.Marking, len(c.net.Places))
		for range 20 {
			for p := range m {
				m[p] = [...]petri.Tokens{0, 0, 1, 1, 2, 3, 1 << 40}[c.IntN(7)]
			}
			if got, want := e.Predicate.HoldsIn(m), holds(m, assignment{}); got != want {
				rt.Fatalf("%s is %t in %v, want %t", text, got, m, want)
			}
			e.Explain(t.Context(), func(a predicate.Atom) bool { return a.HoldsIn(m) })
		}
	})
}

func TestExplainSpellsSums(t *testing.T) {
	e := expand(t, weighted(t), `2 * tokens P "out" < sum p in PLACES s.t. p != P "out" { tokens p }`)
	got := e.Explain(t.Context(), func(a predicate.Atom) bool { return a.HoldsIn(petri.Marking{2, 0, 1}) })
	if want := `tokens P "stock" - 2 * tokens P "out" + tokens P "key" > 0 is true`; !slices.Equal(got, []string{want}) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOverflowInAnAtomIsAnError(t *testing.T) {
	b := petri.NewBuilder("")
	b.Arc(petri.In, b.Transition("t"), b.Place("p", 0), petri.MaxTokens)
	if _, err := tryExpand(t, Model{Net: must(b.Build())(t)}, `after T "t" { @T "t" }`); !errors.Is(err, petri.ErrOverflow) {
		t.Errorf("got %v", err)
	}
}
