package regress

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/enginetest"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers/gini"
)

var everything = petri.Features{OpenStart: true, Inhibitors: true, Assignments: true}

// eager lifts the limits on the techniques, which small nets would seldom get to use.
func eager(l *Learner) *Learner {
	for _, e := range []*effort{&l.pairing, &l.trapping, &l.weighing} {
		e.wasted = -pace.Second
	}
	return l
}

// refuter is an engine that has only the invariants.
type refuter struct {
	*Learner
	sample bool
}

func (r refuter) Solve(ctx context.Context, query engine.Query) (*engine.Answer, error) {
	condition, err := query.Condition()
	if err != nil {
		return nil, err
	}
	visit := func(c Cube) error {
		if excluded, err := r.Excludes(ctx, c, Always); excluded || err != nil {
			return err
		}
		return errors.New("a cube is left")
	}
	if r.sample {
		sampler := r.NewSampler(condition)
		err = errors.Join(sampler.Targets(ctx, 1, visit), sampler.Close())
	} else {
		err = r.Targets(ctx, condition, Always, math.MaxInt, visit)
	}
	if err != nil {
		return nil, err
	}
	return r.Unreachable(query, nil), nil
}

func TestInvariantsAgainstBruteForce(t *testing.T) {
	for _, mode := range []struct{ monotone, sample bool }{{false, false}, {true, false}, {false, true}} {
		t.Run(fmt.Sprintf("%+v", mode), func(t *testing.T) {
			enginetest.Run(t, enginetest.Subject{
				Open: func(net *petri.Net, r engine.Resources) engine.Engine {
					return refuter{eager(NewLearner(net, r, mode.monotone)), mode.sample}
				},
				Features: everything, UpwardClosed: mode.monotone, Certifies: true, Refutes: 0.7,
			})
		})
	}
}

func (s *Space) contains(c Cube, m petri.Marking) bool {
	return !slices.ContainsFunc(c, func(l Literal) bool { return !s.sums[l.Form].AtLeast(m, l.Bound) })
}

// drawCube returns a cube around a marking, or just beside it.
func (s *Space) drawCube(r *rand.Rand, m petri.Marking, slack int) (c Cube) {
	for range 1 + r.IntN(3) {
		var sum petri.Sum
		for range 1 + r.IntN(2) {
			sum = append(sum, petri.Arc{Place: petri.Place(r.IntN(len(m))), Weight: []petri.Tokens{1, 1, 2, -1}[r.IntN(4)]})
		}
		if sum, _ = sum.Normal(); len(sum) > 0 {
			value, _ := sum.Plus(m, petri.Tokens(r.IntN(2+slack)-1))
			c = append(c, s.literal(petri.Inequality{Sum: sum, Bound: value}))
		}
	}
	return c.normal()
}

func TestPreimagesAreExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, net := oracle.Random(t), oracle.CounterNet(t, everything)
		l := NewLearner(net, enginetest.Resources(), false)
		for _, state := range oracle.Explore(net, 20).States {
			c, m := l.drawCube(r, state.Marking, 2), state.Marking
			for _, step := range l.live {
				after := oracle.Fire(m, net.Transitions[step])
				want := after != nil && l.contains(c, after)
				if got := !l.Preimages(c, step, new(Cube), func(before Cube) bool { return !l.contains(before, m) }); got != want {
					t.Fatalf("%v is in the preimage of %v under %d: %v", m, c, step, got)
				}
				if want && !l.contains(c, m) && !slices.ContainsFunc(c, func(x Literal) bool { return slices.Contains(l.Raisers(x.Form), step) }) {
					t.Fatalf("%d enters %v, and is no raiser", step, c)
				}
			}
		}
	})
}

func TestRepeatedIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, net := oracle.Random(t), oracle.CounterNet(t, petri.Features{Inhibitors: true})
		l := NewLearner(net, enginetest.Resources(), false)
		for i := 0; i < 100 && len(l.live) > 0; i++ {
			m := make(petri.Marking, len(net.Places))
			for p := range m {
				m[p] = petri.Tokens(r.IntN(12))
			}
			body := trace.Trace{l.live[r.IntN(len(l.live))], l.live[r.IntN(len(l.live))]}[r.IntN(2):]
			c := l.drawCube(r, m, 8)
			before, rounds := l.Repeated(c, body)
			if before != nil && l.contains(before, m) != l.contains(l.through(c, slices.Repeat(body, int(rounds))), m) {
				t.Fatalf("%d rounds of %v before %v are %v", rounds, body, c, before)
			}
		}
	})
}

func TestEachTechniqueRefutes(t *testing.T) {
	for _, c := range []struct {
		name, spec string
		only       func(*Learner) *effort
	}{
		{"signs", "vars a b rules b>=1 -> b'=b+1; init a=1, b=0 target b>=1", nil},
		{"congruence", "vars a rules true -> a'=a+2; a>=2 -> a'=a-2; init a=1 target a=0", nil},
		{
			"pairs", "vars a b c rules a>=1 -> a'=a-1, b'=b+1; a>=1, b>=1 -> c'=c+1; init a=1, b=0, c=0 target c>=1",
			func(l *Learner) *effort { return &l.pairing },
		},
		{
			"trap", "vars a b rules a>=1 -> a'=a-1, b'=b+1; b>=2 -> b'=b-1; init a=1, b=0 target a=0, b=0",
			func(l *Learner) *effort { return &l.trapping },
		},
		{
			"weights", "vars a b rules a>=2 -> a'=a-2, b'=b+3; init a=6, b=0 target b>=10",
			func(l *Learner) *effort { return &l.weighing },
		},
		{
			"weights with a transfer", "vars a b c rules a>=1 -> b'=a+b, a'=0; c>=1 -> c'=c-1; init a=6, b=0, c>=1 target b>=7",
			func(l *Learner) *effort { return &l.weighing },
		},
	} {
		net, query := enginetest.Spec(t, c.spec)
		r := refuter{Learner: eager(NewLearner(net, enginetest.Resources(), false))}
		r.pairing.off, r.trapping.off, r.weighing.off = true, true, true
		if c.only != nil {
			if _, err := r.Solve(t.Context(), query); err == nil {
				t.Errorf("%s: the case does not need it", c.name)
			}
			c.only(r.Learner).off = false
		}
		if _, err := r.Solve(t.Context(), query); errors.Join(err, r.Close()) != nil {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}

func TestWeighingStopsWithoutArithmetic(t *testing.T) {
	net, _ := enginetest.Spec(t, "vars a b rules a>=2 -> a'=a-2, b'=b+3; init a=6, b=0 target b>=9")
	l := eager(NewLearner(net, enginetest.Resources(gini.Backend()), true))
	defer l.Close()
	if excluded, err := l.Excludes(t.Context(), Cube{{formOf(1), 9}}, Always); excluded || err != nil || !l.weighing.off {
		t.Errorf("excluded %v, error %v, off %v", excluded, err, l.weighing.off)
	}
}

// The places of a ring span several blocks of the matrix.
func TestPairsOfRings(t *testing.T) {
	const length = 100
	b := petri.NewBuilder("")
	for p := range petri.Tokens(2 * length) {
		b.Place(fmt.Sprint("p", p), 1-min(p%length, 1))
	}
	for p := range petri.Place(2 * length) {
		step := b.Transition(fmt.Sprint("t", p))
		b.Arc(petri.In, step, p, 1)
		b.Arc(petri.Out, step, p-p%length+(p+1)%length, 1)
	}
	net, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	l := NewLearner(net, enginetest.Resources(), true)
	for l.pairs == nil {
		if err := l.pair(t.Context(), nil); err != nil {
			t.Fatal(err)
		}
	}
	for p := range petri.Place(2 * length) {
		for q := range petri.Place(2 * length) {
			if l.pairs.Exclusive(p, q) != (p/length == q/length) {
				t.Fatalf("it is wrong about %d and %d", p, q)
			}
		}
	}
}
