package flatten

import (
	"context"
	"math/rand/v2"

	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// Sample shows an inference a run of an STG that prefers what has fired least. In a consistent STG
// any run tells the right levels, of the signals that it meets.
func Sample(ctx context.Context, net *petri.Net, inference *petri.CodeInference) error {
	const tries = 4
	state, random := game.New(net).Start(nil), rand.New(rand.NewPCG(1, 2))
	firings, inverted := make([]int, len(net.Transitions)), make([]bool, len(net.Signals))
	for length := 1; length <= 64*len(net.Transitions) && !inference.Decided() && len(state.Enabled()) > 0; length++ {
		enabled := state.Enabled()
		t := enabled[len(enabled)-1]
		for range tries {
			if u := enabled[random.IntN(len(enabled))]; firings[u] < firings[t] {
				t = u
			}
		}
		if err := pace.Spend(ctx, 60+pace.Work(state.Work())); err != nil || !state.Fire(t) {
			return err
		}
		s := net.Transitions[t].Signal
		inference.Observe(t, inverted[s], length)
		firings[t], inverted[s] = firings[t]+1, !inverted[s]
	}
	return nil
}

// Follow shows inferences a run, and each step that could come next.
func Follow(net *petri.Net, run trace.Trace, inferences ...*petri.CodeInference) {
	m, inverted := net.InitialMarking(), make([]bool, len(net.Signals))
	observe := func(t petri.Transition, length int) {
		for _, inference := range inferences {
			inference.Observe(t, inverted[net.Transitions[t].Signal], length)
		}
	}
	for i, t := range run {
		observe(t, i+1)
		net.Fire(m, t)
		inverted[net.Transitions[t].Signal] = !inverted[net.Transitions[t].Signal]
	}
	for t := range petri.Transition(len(net.Transitions)) {
		if net.Enabled(m, t) {
			observe(t, len(run)+1)
		}
	}
}
