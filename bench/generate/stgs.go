package generate

import (
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// MullerPipeline is the STG of n C-elements between two handshaking inputs. All standard properties hold.
func MullerPipeline(n int) *petri.Net { return mullerPipeline("muller-pipeline", n, false) }

// conflictingMullerPipeline makes a whole handshake of its own before its last stage answers. The states before and
// after that have one code, and only the first enables the handshake's request.
func conflictingMullerPipeline(n int) *petri.Net {
	return mullerPipeline("muller-pipeline-conflict", n, true)
}

func mullerPipeline(name string, n int, conflict bool) *petri.Net {
	b := petri.NewSTGBuilder(fmt.Sprint(name, "-", n))
	stages := make([]edges, n+2)
	for i := range stages {
		kind := petri.Output
		if i == 0 || i == n+1 {
			kind = petri.Input
		}
		stages[i] = newEdges(b, fmt.Sprint("c", i), kind)
	}
	for i := range n + 1 {
		cycle := handshake(stages[i], stages[i+1])
		if conflict && i == n {
			inner := handshake(newEdges(b, "request", petri.Output), newEdges(b, "done", petri.Input))
			cycle = slices.Insert(cycle, 1, inner...)
		}
		for phase, t := range cycle {
			// The token waits in the last phase, before the next request.
			p := b.Place(fmt.Sprintf("link%d.%d", i, phase), petri.Tokens((phase+1)/len(cycle)))
			b.Arc(petri.Out, t, p, 1)
			b.Arc(petri.In, cycle[(phase+1)%len(cycle)], p, 1)
		}
	}
	return build(b)
}

// edges are the two transitions of a signal.
type edges struct{ rise, fall petri.Transition }

func newEdges(b *petri.Builder, name string, kind petri.SignalKind) edges {
	s := b.Signal(name, kind, petri.Unknown)
	return edges{b.SignalTransition(name+"+", s, petri.Rise), b.SignalTransition(name+"-", s, petri.Fall)}
}

func handshake(request, answer edges) []petri.Transition {
	return []petri.Transition{request.rise, answer.rise, request.fall, answer.fall}
}
