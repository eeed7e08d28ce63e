// Package unroll lowers the runs of any net, up to a depth, to formulas: for bounded model checking, and for induction.
package unroll

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// Plan is what is worked out about a net before any formula is made.
type Plan struct {
	net   *petri.Net
	meter *memory.Meter

	moves    []*move // one for each transition that is not known to be dead, in causal order
	layer    []*move // those that change something, and cycles; nil until it is needed
	arcs     int
	pairs    *concurrency // or nil
	assigned []bool       // by place
	boolean  []bool       // by place: it never has two tokens, and neither an assignment nor an open start

	facts *facts // nil until they are needed
}

// NewPlan analyses a net. The plan and its paths charge their memory to the meter, and never release it.
func NewPlan(ctx context.Context, net *petri.Net, meter *memory.Meter) (*Plan, error) {
	p, err := NewPlainPlan(ctx, net, meter)
	if err != nil {
		return nil, err
	}
	return p.paired(ctx)
}

// NewPlainPlan is like [NewPlan] without the analysis of pairs, whose findings are much work to confirm in a proof.
func NewPlainPlan(ctx context.Context, net *petri.Net, meter *memory.Meter) (*Plan, error) {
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

// paired returns a plan that also knows which pairs of tokens there can be, unless the net is too large for that.
// It has no dead transitions, and safe places are Boolean.
func (p *Plan) paired(ctx context.Context) (*Plan, error) {
	size := concurrencyBytes(p.net)
	if len(p.boolean) > maxPairedPlaces || !p.meter.Affords(size) {
		return p, nil
	}
	pairs, err := findConcurrency(ctx, p.net, p.moves)
	if err != nil {
		return nil, err
	}
	p.meter.Charge(size)
	paired := &Plan{net: p.net, meter: p.meter, arcs: p.arcs, pairs: pairs, assigned: p.assigned}
	paired.moves = slices.DeleteFunc(slices.Clone(p.moves), func(m *move) bool { return !pairs.live[m.body[0]] })
	for q, place := range p.net.Places {
		paired.boolean = append(paired.boolean, pairs.safe(petri.Place(q)) && !p.assigned[q] && place.Extra == 0)
	}
	return paired, nil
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
