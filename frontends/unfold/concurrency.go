package unfold

import (
	"context"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
)

// sweep visits NoEvent and then the events that are not cut-offs, in order. Each visit gets the cut
// of the event's parent and returns the event's own, which is kept only while a child needs it.
func (p *Prefix) sweep(ctx context.Context, visit func(e petri.Event, parentCut []petri.Condition) ([]petri.Condition, error)) error {
	lastChild := make([]petri.Event, p.FirstCutoff()+1)
	for e := range p.FirstCutoff() {
		lastChild[p.parent(p.Preset(e))+1] = e + 1
	}
	cuts := map[petri.Event][]petri.Condition{}
	for e := petri.NoEvent; e < p.FirstCutoff(); e++ {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		var parentCut []petri.Condition
		if e != petri.NoEvent {
			parent := p.parent(p.Preset(e))
			if parentCut = cuts[parent]; lastChild[parent+1] == e+1 {
				delete(cuts, parent)
			}
		}
		cut, err := visit(e, parentCut)
		if err != nil {
			return err
		}
		if lastChild[e+1] != 0 {
			cuts[e] = append([]petri.Condition(nil), cut...)
		}
	}
	return nil
}

// sweepConcurrent visits each event of a sweep with the older conditions that are concurrent with it.
func (p *Prefix) sweepConcurrent(ctx context.Context, visit func(e petri.Event, s *scanner)) error {
	s := &scanner{core: &p.core, meter: memory.NewMeter(0)}
	s.fit()
	return p.sweep(ctx, func(e petri.Event, parentCut []petri.Condition) ([]petri.Condition, error) {
		s.enter(e, parentCut)
		s.scan(e)
		visit(e, s)
		return s.cut, nil
	})
}

// PlacePairs says which places can be marked at the same time.
type PlacePairs struct {
	rows []state // by place; nil if it is never marked
}

// Together reports whether some reachable marking has tokens on both of two different places.
func (pairs *PlacePairs) Together(a, b petri.Place) bool {
	// A pair is recorded only in the row of its newer condition.
	return a != b && pairs.rows[a] != nil && pairs.rows[b] != nil && (pairs.rows[a].has(int(b)) || pairs.rows[b].has(int(a)))
}

// PlacePairs computes the concurrency of places. It takes about as long as building the prefix did.
func (p *Prefix) PlacePairs(ctx context.Context) (*PlacePairs, error) {
	pairs := &PlacePairs{rows: make([]state, len(p.net.Places))}
	beside := make(state, len(p.net.Places)/64+1)
	return pairs, p.sweepConcurrent(ctx, func(e petri.Event, s *scanner) {
		clear(beside)
		for _, c := range s.co {
			beside.set(int(p.conditions[c].place))
		}
		for c := range p.Postset(e) {
			place := p.conditions[c].place
			if pairs.rows[place] == nil {
				pairs.rows[place] = make(state, len(beside))
			}
			for i, word := range beside {
				pairs.rows[place][i] |= word
			}
			beside.set(int(place))
		}
	})
}

// RacingSignals tells, by signal, whether some configuration may hold two of its events of which
// neither causes the other. It takes about as long as building the prefix did.
func (p *Prefix) RacingSignals(ctx context.Context) ([]bool, error) {
	racing := make([]bool, len(p.net.Signals))
	signal := func(e petri.Event) petri.Signal { return p.net.Transitions[p.Transition(e)].Signal }
	return racing, p.sweepConcurrent(ctx, func(e petri.Event, s *scanner) {
		if e == petri.NoEvent || signal(e) == petri.NoSignal {
			return
		}
		own := signal(e)
		// A scan sees an event only through its outputs.
		if first, end := p.postset(e); first == end {
			racing[own] = true
		}
		for _, c := range s.co {
			if s.roles[c] == ahead && signal(p.conditions[c].producer) == own {
				racing[own] = true
			}
		}
	})
}
