package unfold

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// rule is a transition as it acts on safe markings.
type rule struct {
	needs   sparseBits
	flips   sparseBits
	gains   sparseBits // the places that it marks and does not consume
	doubles bool       // an output has a weight of 2 or more
	hash    uint32     // of flips
	ending  petri.Transition
}

// rules is a net made ready for unfolding.
type rules struct {
	net       *petri.Net
	of        []rule               // by transition
	consumers [][]petri.Transition // by place, without those that need two tokens somewhere
	sources   []petri.Transition   // with no input place
	initial   state                // its hash is 0
}

func newRules(net *petri.Net) (*rules, error) {
	r := &rules{
		net: net, of: make([]rule, len(net.Transitions)), consumers: make([][]petri.Transition, len(net.Places)),
		initial: make(state, (len(net.Places)+len(net.Signals))/64+1),
	}
	for p, info := range net.Places {
		if info.Initial > 1 {
			return nil, &UnsafeError{Place: petri.Place(p), net: net, Shortest: true}
		}
		if info.Initial == 1 {
			r.initial.set(p)
		}
	}
	if net.OpenStart || net.Assignments {
		return nil, ErrCounters
	}
	random := rand.NewPCG(1, 2)
	hashes := make([]uint32, 64*len(r.initial))
	for i := range hashes {
		hashes[i] = uint32(random.Uint64())
	}
	hasEdges := slices.ContainsFunc(net.Transitions, func(t petri.TransitionInfo) bool { return t.Edge != petri.NoEdge })
	for i := range net.Transitions {
		t, info := petri.Transition(i), &net.Transitions[i]
		if len(info.Inhibit) > 0 {
			return nil, fmt.Errorf("%w, and transition %s has one", ErrInhibitor, info.Name)
		}
		r.of[t] = r.compile(info, hashes)
		// A state that ends in a dummy may stand in only for one that ends in the same dummy.
		// Otherwise a cut-off could take the only way to reach some state with no trailing dummy.
		if hasEdges && net.IsDummy(t) {
			r.of[t].ending = t
		}
		switch {
		case len(info.Pre) == 0:
			r.sources = append(r.sources, t)
		case !slices.ContainsFunc(info.Pre, heavy):
			for _, a := range info.Pre {
				r.consumers[a.Place] = append(r.consumers[a.Place], t)
			}
		}
	}
	return r, nil
}

func heavy(a petri.Arc) bool { return a.Weight > 1 }

func (r *rules) compile(info *petri.TransitionInfo, hashes []uint32) rule {
	compiled := rule{doubles: slices.ContainsFunc(info.Post, heavy), ending: petri.NoTransition}
	flip := func(bit int) {
		compiled.flips = compiled.flips.with(bit)
		compiled.hash ^= hashes[bit]
	}
	for _, a := range info.Pre {
		compiled.needs = compiled.needs.with(int(a.Place))
	}
	for pre, post := info.Pre, info.Post; len(pre)+len(post) > 0; {
		switch {
		case len(post) == 0 || len(pre) > 0 && pre[0].Place < post[0].Place:
			flip(int(pre[0].Place))
			pre = pre[1:]
		case len(pre) == 0 || post[0].Place < pre[0].Place:
			flip(int(post[0].Place))
			compiled.gains = compiled.gains.with(int(post[0].Place))
			post = post[1:]
		default:
			pre, post = pre[1:], post[1:]
		}
	}
	if info.Edge != petri.NoEdge {
		flip(r.signalBit(info.Signal))
	}
	return compiled
}

func (r *rules) packer() packer { return packer(r.initial) }

func (r *rules) signalBit(s petri.Signal) int { return len(r.net.Places) + int(s) }

// observe tells the inference of an event of t whose local configuration has this size and state.
func (r *rules) observe(code *petri.CodeInference, t petri.Transition, size int32, reached state) {
	if info := &r.net.Transitions[t]; info.Edge != petri.NoEdge {
		code.Observe(t, !reached.has(r.signalBit(info.Signal)), int(size))
	}
}
