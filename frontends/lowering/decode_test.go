package lowering_test

import (
	"errors"
	"maps"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/oracle"
)

// counts is a model whose variable t is the count of transition t.
type counts []int64

func (counts) Value(logic.Term) bool          { return false }
func (c counts) Number(v linear.Var) *big.Rat { return big.NewRat(c[v], 1) }

// fires tries every order.
func (c counts) fires(s *oracle.State) bool {
	for t, next := range s.Next {
		if c[t] > 0 {
			c[t]--
			found := c.fires(next)
			if c[t]++; found {
				return true
			}
		}
	}
	return slices.Max(c) == 0
}

func TestCountsAreScheduledExactlyIfSomeOrderFires(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		net, random := oracle.Net(t, oracle.Shape{Wild: true, Inhibitors: true}), oracle.Random(t)
		g, model := oracle.Explore(net, 500), make(counts, len(net.Transitions))
		if !g.Complete {
			t.Skip("too many states")
		}
		for s, n := g.States[0], random.IntN(9); n > 0 && len(s.Next) > 0; n-- {
			step := slices.Sorted(maps.Keys(s.Next))[random.IntN(len(s.Next))]
			model[step]++
			s = s.Next[step]
		}
		model[random.IntN(len(model))] += int64(random.IntN(2))

		var firings []lowering.Firing
		for i := range model {
			firings = append(firings, lowering.Firing{Transition: petri.Transition(i), Count: linear.Var(i)})
		}
		relaxation := lowering.Lowering{States: 1, Firings: slices.Values(firings)}
		traces, err := relaxation.Decode(t.Context(), net, model)
		if (err == nil) != model.fires(g.States[0]) || err != nil && !errors.Is(err, lowering.ErrNoRun) {
			t.Fatalf("%v gives %v, %v", model, traces, err)
		}
		if err == nil {
			for _, step := range traces[0].Steps.Flat() {
				model[step]--
			}
			if g.Follow(traces[0].Steps.Flat()) == nil || slices.Max(model) != 0 || slices.Min(model) != 0 {
				t.Fatalf("%v does not fire, or leaves %v", traces[0], model)
			}
		}
	})
}
