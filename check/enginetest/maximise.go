package enginetest

import (
	"context"
	"math/rand/v2"
	"slices"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/oracle"
	"github.com/reachsat/reachsat/internal/pace"
)

// Range is an [engine.Range] that replays what it is offered. Reached is Unlimited once a place of the sum is pumped.
type Range struct {
	Reached, Ceiling petri.Tokens

	t   rapid.TB
	net *petri.Net
	sum petri.Sum
}

// NewRange returns the range of a sum about which nothing is known.
func NewRange(t rapid.TB, net *petri.Net, sum petri.Sum) *Range {
	return &Range{value(sum, net.InitialMarking()), petri.Unlimited, t, net, sum}
}

// Limits implements [engine.Range].
func (r *Range) Limits() (reached, ceiling petri.Tokens) { return r.Reached, r.Ceiling }

// Cap implements [engine.Range].
func (r *Range) Cap(ceiling petri.Tokens) { r.Ceiling = min(r.Ceiling, ceiling) }

// Reach implements [engine.Range].
func (r *Range) Reach(script trace.Script) {
	r.Reached = max(r.Reached, value(r.sum, End(r.t, r.net, script)))
	pumped, err := trace.Pumped(r.net, script.Steps)
	if err != nil {
		r.t.Fatalf("the script %v does not pump: %v", script, err)
	}
	if slices.ContainsFunc(r.sum, func(a petri.Arc) bool { return pumped[a.Place] }) {
		r.Reached = petri.Unlimited
	}
}

func maximise(t *rapid.T, r *rand.Rand, m engine.Maximiser, g *oracle.Graph) {
	var sum petri.Sum
	for range 1 + r.IntN(3) {
		sum = append(sum, petri.Arc{Place: petri.Place(r.IntN(len(g.Net.Places))), Weight: 1})
	}
	sum, _ = sum.Normal()
	ctx, cancel := pace.Within(context.Background(), budget)
	defer cancel()
	known := NewRange(t, g.Net, sum)
	err := m.Maximise(ctx, sum, known)
	greatest := value(sum, g.Net.InitialMarking())
	for _, s := range g.States {
		greatest = max(greatest, value(sum, s.Marking))
	}
	if known.Ceiling < max(greatest, known.Reached) || g.Complete && known.Reached > greatest || err == nil && known.Reached != known.Ceiling {
		t.Fatalf("the sum %v reaches %d, and the engine says %d to %d: %v", sum, greatest, known.Reached, known.Ceiling, err)
	}
}
