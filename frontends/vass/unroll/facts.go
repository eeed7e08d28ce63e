package unroll

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
	"github.com/reachsat/reachsat/internal/pace"
)

// facts hold in every reachable marking, and are inductive together.
type facts struct {
	bounds     []petri.Inequality // of single places
	exclusions [][]petri.Place    // at most one of each is marked; the largest come first
	affordable int                // how many of those are worth a solver's while
	traps      []petri.Inequality // which grow in number
}

// findFacts spells out the analysis of pairs. A group is often a state machine, and then also a trap.
func (p *Plan) findFacts(ctx context.Context) (*facts, error) {
	f := &facts{}
	if p.pairs == nil {
		return f, nil
	}
	for q := range petri.Place(len(p.boolean)) {
		if !p.pairs.Markable(q) {
			f.bounds = append(f.bounds, atMost(0, q))
		} else if p.pairs.Safe(q) {
			f.bounds = append(f.bounds, atMost(1, q))
		}
	}
	var err error
	if f.exclusions, err = p.pairs.Groups(ctx, p.meter); err != nil {
		return nil, err
	}
	slices.SortStableFunc(f.exclusions, func(a, b []petri.Place) int { return len(b) - len(a) })
	room := 10_000 + 4*p.arcs
	for _, group := range f.exclusions {
		if room -= len(group); room < 0 {
			break
		}
		traps, err := p.trapsWithin(ctx, group)
		if err != nil {
			return nil, err
		}
		f.affordable, f.traps = f.affordable+1, append(f.traps, traps...)
	}
	return f, nil
}

func atMost(tokens petri.Tokens, places ...petri.Place) petri.Inequality {
	sum := make(petri.Sum, len(places))
	for i, p := range places {
		sum[i] = petri.Arc{Place: p, Weight: -1}
	}
	return petri.Inequality{Sum: sum, Bound: -tokens}
}

// trapsWithin returns that small sets of the given places, which start with a token, never lose their last.
func (p *Plan) trapsWithin(ctx context.Context, places []petri.Place) ([]petri.Inequality, error) {
	if p.traps == nil {
		p.traps = structure.NewTraps(p.net, p.live())
	}
	traps := slices.Collect(p.traps.Within(places))
	return traps, pace.Spend(ctx, p.traps.Work())
}
