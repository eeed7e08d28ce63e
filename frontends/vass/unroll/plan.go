// Package unroll lowers the runs of any net, up to a depth, to formulas: for bounded model checking, and for induction.
// It knows no engine, and calls no solver.
package unroll

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
)

// Plan is what is worked out about a net before any formula is made.
type Plan struct {
	net   *petri.Net
	meter *memory.Meter

	moves    []*move // one for each transition that is not known to be dead, in causal order
	layer    []*move // those that change something, and cycles; nil until it is needed
	arcs     int
	pairs    *structure.Pairs // or nil
	assigned []bool           // by place
	boolean  []bool           // by place: it never has two tokens, and neither an assignment nor an open start

	// Nil until they are needed.
	facts *facts
	traps *structure.Traps
}

// NewPlan analyses a net. The plan and its paths charge their memory to the meter, and never release it.
func NewPlan(ctx context.Context, net *petri.Net, meter *memory.Meter) (*Plan, error) {
	defer stats.Enter(ctx, stats.Encode).Leave()
	p, err := NewPlainPlan(ctx, net, meter)
	if err != nil {
		return nil, err
	}
	return p.paired(ctx)
}

// NewPlainPlan is like [NewPlan] without the analysis of pairs, whose findings are much work to confirm in a proof.
func NewPlainPlan(ctx context.Context, net *petri.Net, meter *memory.Meter) (*Plan, error) {
	defer stats.Enter(ctx, stats.Encode).Leave()
	p := &Plan{net: net, meter: meter, assigned: make([]bool, len(net.Places)), boolean: make([]bool, len(net.Places))}
	for t := range net.Transitions {
		m := newMove(net, petri.Transition(t))
		for _, a := range m.assign {
			p.assigned[a.Place] = true
		}
		p.moves, p.arcs = append(p.moves, m), p.arcs+len(m.touches)
		if err := pace.Spend(ctx, pace.Work(300+100*len(m.touches))); err != nil {
			return nil, err
		}
	}
	p.moves = causalOrder(net, p.moves)
	meter.Charge(int64(100*len(p.moves) + 32*p.arcs))
	return p, nil
}

// maxPairedPlaces keeps the analysis of pairs to 128 MiB and a few seconds.
const maxPairedPlaces = 1 << 15

// paired returns a plan that also knows which pairs of tokens there can be, unless the net is too large for that.
// It has no dead transitions, and safe places are Boolean.
func (p *Plan) paired(ctx context.Context) (*Plan, error) {
	size := structure.PairsBytes(len(p.boolean))
	if len(p.boolean) > maxPairedPlaces || !p.meter.Affords(size) {
		return p, nil
	}
	pairs, err := p.findPairs(ctx)
	if err != nil {
		return nil, err
	}
	p.meter.Charge(size)
	paired := &Plan{net: p.net, meter: p.meter, arcs: p.arcs, pairs: pairs, assigned: p.assigned}
	paired.moves = slices.DeleteFunc(slices.Clone(p.moves), func(m *move) bool { return !pairs.Fires(m.body[0]) })
	for q, place := range p.net.Places {
		paired.boolean = append(paired.boolean, pairs.Safe(petri.Place(q)) && !p.assigned[q] && place.Extra == 0)
	}
	return paired, nil
}

func (p *Plan) findPairs(ctx context.Context) (*structure.Pairs, error) {
	places := make([]petri.Place, len(p.boolean))
	for q := range places {
		places[q] = petri.Place(q)
	}
	for pairs := structure.NewPairs(p.net, places, p.live()); ; {
		work, complete := pairs.Advance()
		if err := pace.Spend(ctx, work); err != nil || complete {
			return pairs, err
		}
	}
}

// live returns the transitions of the moves.
func (p *Plan) live() []petri.Transition {
	live := make([]petri.Transition, len(p.moves))
	for i, m := range p.moves {
		live[i] = m.body[0]
	}
	return live
}

// Booleans returns how many places need no number.
func (p *Plan) Booleans() (count int) {
	for _, is := range p.boolean {
		if is {
			count++
		}
	}
	return count
}
