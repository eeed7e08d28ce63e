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
	pairs    *concurrency // nil if the net is too large for that
	assigned []bool       // by place
	boolean  []bool       // by place: it never has two tokens, and neither an assignment nor an open start

	facts *facts // nil until they are needed
}

// NewPlan analyses a net. The plan and its paths charge their memory to the meter, and never release it.
func NewPlan(ctx context.Context, net *petri.Net, meter *memory.Meter) (*Plan, error) {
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
	if size := concurrencyBytes(net); len(net.Places) <= maxPairedPlaces && meter.Affords(size) {
		var err error
		if p.pairs, err = findConcurrency(ctx, net, p.moves); err != nil {
			return nil, err
		}
		meter.Charge(size)
		p.moves = slices.DeleteFunc(p.moves, func(m *move) bool { return !p.pairs.live[m.body[0]] })
		for q := range petri.Place(len(net.Places)) {
			p.boolean[q] = p.pairs.safe(q) && !p.assigned[q] && net.Places[q].Extra == 0
		}
	}
	meter.Charge(int64(100*len(p.moves) + 32*p.arcs))
	return p, nil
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
