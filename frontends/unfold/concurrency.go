package unfold

import (
	"context"
	"slices"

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

// PlacePairs says which places can be marked at the same time.
type PlacePairs struct {
	rows []state // by place, each only as long as it needs to be
}

// Together reports whether some reachable marking has tokens on both of two different places.
func (pairs *PlacePairs) Together(a, b petri.Place) bool {
	// A pair is recorded only in the row of its newer condition.
	return a != b && (pairs.has(a, b) || pairs.has(b, a))
}

func (pairs *PlacePairs) has(row, p petri.Place) bool {
	return int(p>>6) < len(pairs.rows[row]) && pairs.rows[row].has(int(p))
}

// Beside reports whether p can be marked together with each place of some arcs.
func (pairs *PlacePairs) Beside(p petri.Place, arcs []petri.Arc) bool {
	return !slices.ContainsFunc(arcs, func(a petri.Arc) bool { return !pairs.Together(p, a.Place) })
}

// PlacePairs computes the concurrency of places, within a memory limit unless that is 0.
// It scans from every event, which takes at least as long as building the prefix did.
func (p *Prefix) PlacePairs(ctx context.Context, memoryLimit int64) (*PlacePairs, error) {
	pairs := &PlacePairs{rows: make([]state, len(p.net.Places))}
	s := &scanner{core: &p.core, meter: memory.NewMeter(memoryLimit)}
	var beside state
	include := func(c petri.Condition) {
		place := int(p.conditions[c].place)
		beside = memory.Extend(s.meter, beside, place>>6+1)
		beside.set(place)
	}
	return pairs, p.sweep(ctx, func(e petri.Event, parentCut []petri.Condition) ([]petri.Condition, error) {
		s.enter(e, parentCut)
		s.scan(e)
		beside = beside[:0]
		for _, c := range s.co {
			include(c)
		}
		for c := range p.Postset(e) {
			row := &pairs.rows[p.conditions[c].place]
			*row = memory.Extend(s.meter, *row, len(beside))
			for i, word := range beside {
				(*row)[i] |= word
			}
			include(c)
		}
		if s.meter.Exceeded() {
			return nil, memory.ErrLimit
		}
		return s.cut, nil
	})
}
