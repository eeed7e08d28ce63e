package oracle

import (
	"fmt"
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/petri"
)

// CounterNet draws a small net with weights, which may be unbounded and may have each of the given features.
// Some are state machines that synchronise, some are chains with much structure, and some have none.
func CounterNet(t *rapid.T, allowed petri.Features) *petri.Net {
	r := Random(t)
	may := petri.Features{
		OpenStart: allowed.OpenStart && r.IntN(3) == 0, Inhibitors: allowed.Inhibitors && r.IntN(3) == 0,
		Assignments: allowed.Assignments && r.IntN(3) == 0,
	}
	if r.IntN(4) == 0 {
		return Net(t, Shape{Wild: r.IntN(2) == 0, Inhibitors: may.Inhibitors})
	}
	b, places := petri.NewBuilder(""), 1+r.IntN(7)
	for p := range places {
		b.Place(fmt.Sprint("p", p), pick(r, []petri.Tokens{0, 0, 0, 1, 1, 1, 2, 3, 5}))
	}
	for i := 0; may.OpenStart && i < 1+r.IntN(2); i++ {
		b.Open(petri.Place(r.IntN(places)), pick(r, []petri.Tokens{1, 3, petri.Unlimited, petri.Unlimited}))
	}
	weights := pick(r, [][]petri.Tokens{{1}, {1, 1, 1, 2}, {1, 2, 3}})
	arcs := pick(r, [][]int{{1, 1, 1, 1, 2}, {0, 1, 1, 1, 2, 2}, {1, 2, 2, 3}})
	for i := range r.IntN(9) {
		drawCounterTransition(r, b, b.Transition(fmt.Sprint("t", i)), may, places, weights, arcs)
	}
	net, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	t.Log(Describe(net))
	return net
}

func drawCounterTransition(r *rand.Rand, b *petri.Builder, t petri.Transition, may petri.Features, places int, weights []petri.Tokens, arcs []int) {
	anywhere := func() petri.Place { return petri.Place(r.IntN(places)) }
	assigned := map[petri.Place]bool{}
	if from, to := anywhere(), anywhere(); may.Assignments && r.IntN(3) == 0 {
		assigned[from] = true
		b.Assign(t, petri.Assignment{Place: from, Constant: pick(r, []petri.Tokens{0, 0, 0, 1})})
		if to != from && r.IntN(4) > 0 {
			assigned[to] = true
			sum := petri.Sum{{Place: to, Weight: 1}, {Place: pick(r, []petri.Place{from, from, from, anywhere()}), Weight: 1}}
			b.Assign(t, petri.Assignment{Place: to, Sum: sum[pick(r, []int{0, 0, 0, 1}):], Constant: pick(r, []petri.Tokens{0, 0, 1, -1})})
		}
	}
	for _, kind := range []petri.ArcKind{petri.In, petri.Out} {
		for range pick(r, arcs) {
			if p := anywhere(); !assigned[p] {
				b.Arc(kind, t, p, pick(r, weights))
			}
		}
	}
	if r.IntN(4) == 0 {
		b.Arc(petri.Read, t, anywhere(), pick(r, weights))
	}
	if may.Inhibitors && r.IntN(3) == 0 {
		b.Arc(petri.Inhibit, t, anywhere(), petri.Tokens(1+r.IntN(3)))
	}
}
