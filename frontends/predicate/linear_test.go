package predicate_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/oracle"
)

// drawTerm returns a term and its value in a marking. Its comparisons may be about a successor.
func drawTerm(r *rand.Rand, b *predicate.Builder, net *petri.Net, m petri.Marking, depth int) (logic.Term, bool) {
	negate := r.IntN(2) == 0
	if depth > 0 {
		terms, count := make([]logic.Term, r.IntN(5)), 0
		for i := range terms {
			var holds bool
			if terms[i], holds = drawTerm(r, b, net, m, r.IntN(depth)); holds {
				count++
			}
		}
		if need := r.IntN(len(terms) + 2); need > 0 {
			return b.Graph.AtLeast(need, terms...).NotIf(negate), (count >= need) != negate
		}
		return b.Graph.Parity(terms...).NotIf(negate), (count%2 == 1) != negate
	}
	at := predicate.In(0)
	if u := r.IntN(len(net.Transitions) + 1); u < len(net.Transitions) && oracle.Fire(m, net.Transitions[u]) != nil {
		at.After, m = petri.Transition(u), oracle.Fire(m, net.Transitions[u])
	}
	sum, value := make(petri.Sum, r.IntN(4)), petri.Tokens(0)
	for i := range sum {
		sum[i] = petri.Arc{Place: petri.Place(r.IntN(len(m))), Weight: petri.Tokens(r.IntN(9) - 4)}
		value += sum[i].Weight * m[sum[i].Place]
	}
	bound := value + petri.Tokens(r.IntN(6)-2)
	return b.AtLeast(at, sum, bound).NotIf(negate), (value >= bound) != negate
}

func conditionHolds(c *predicate.Condition, m petri.Marking) bool {
	values := make([]bool, len(c.Nodes))
	for i, n := range c.Nodes {
		failing := slices.DeleteFunc(slices.Clone(n.Parts), func(part predicate.NodeID) bool { return values[part] })
		values[i] = n.IsGate() && len(n.Parts)-len(failing) >= n.Need || !n.IsGate() && n.Sum.AtLeast(m, n.Bound)
	}
	return values[c.Root()]
}

func TestComparisonsAndConditionsKeepTheirValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net, r := oracle.CounterNet(t, petri.Features{Assignments: true}), oracle.Random(t)
		b, m := predicate.NewBuilder(net), make(petri.Marking, len(net.Places))
		for p := range m {
			m[p] = petri.Tokens(r.IntN(4))
		}
		root, want := drawTerm(r, b, net, m, r.IntN(4))
		p := b.Predicate(root, 1)
		c, err := p.Condition()
		if err != nil || b.Err() != nil || p.HoldsIn(m) != want || conditionHolds(c, m) != want {
			t.Fatalf("%+v should be %t in %v; errors %v, %v", c, want, m, err, b.Err())
		}
		if m[r.IntN(len(m))] += 3; want && c.UpwardClosed() && !p.HoldsIn(m) {
			t.Fatalf("%+v is not upward closed", c)
		}
	})
}

func TestEqualComparisonsShareAnAtom(t *testing.T) {
	b, now := predicate.NewBuilder(nil), predicate.In(0)
	first := b.AtLeast(now, petri.Sum{{Place: 0, Weight: 2}, {Place: 1, Weight: -4}}, -3)
	if opposite := b.AtLeast(now, petri.Sum{{Place: 1, Weight: 2}, {Place: 0, Weight: -1}}, 2); opposite != first.Not() {
		t.Errorf("got %v and %v", first, opposite)
	}
}

func TestNumbersBeyondTheRangeAreAnError(t *testing.T) {
	for _, c := range []petri.Inequality{
		{Sum: petri.Sum{{Weight: 1}}, Bound: petri.MaxTokens + 1},
		{Sum: petri.Sum{{Weight: -1}}, Bound: -petri.MaxTokens},
		{Sum: petri.Sum{{Weight: petri.MaxTokens}, {Weight: 1}}},
		// A condition would negate this one, to a bound of MaxTokens + 1.
		{Sum: petri.Sum{{Weight: 1}, {Place: 1, Weight: -1}}, Bound: -petri.MaxTokens},
	} {
		b := predicate.NewBuilder(nil)
		if b.AtLeast(predicate.In(0), c.Sum, c.Bound); !errors.Is(b.Err(), petri.ErrOverflow) {
			t.Errorf("%v gives the error %v", c, b.Err())
		}
	}
}

func TestOnlyPlainPredicatesAreConditions(t *testing.T) {
	b := predicate.NewBuilder(nil)
	if _, err := b.Predicate(b.Marked(predicate.In(1), 0, 1), 2).Condition(); !errors.Is(err, predicate.ErrNotPlain) {
		t.Errorf("got %v", err)
	}
}
