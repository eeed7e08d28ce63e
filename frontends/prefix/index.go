package prefix

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/memory"
)

// index is what all copies of the configuration know of the prefix. Most of it is made on demand.
type index struct {
	prefix  *unfold.Prefix
	net     *petri.Net
	formula *logic.Formula
	graph   *logic.Graph
	choices encodings.Choices
	limit   int64

	initialCode petri.Code

	depths       []int32 // scratch for chainOf
	pairs        *unfold.PlacePairs
	signalChains map[petri.Signal][]chain
	steps        []chain
	regression   *regression
}

func newIndex(p *unfold.Prefix, formula *logic.Formula, choices encodings.Choices, limit int64) *index {
	return &index{
		prefix: p, net: p.Net(), formula: formula, graph: formula.Graph, choices: choices, limit: limit,
		initialCode: p.InitialCode(), signalChains: map[petri.Signal][]chain{},
	}
}

// interruption returns why the work must stop, if it must.
func (x *index) interruption(ctx context.Context) error {
	if x.limit > 0 && x.formula.Bytes() > x.limit {
		return memory.ErrLimit
	}
	return context.Cause(ctx)
}

func (x *index) placePairs(ctx context.Context) (*unfold.PlacePairs, error) {
	if x.pairs == nil {
		pairs, err := x.prefix.PlacePairs(ctx, x.limit)
		if err != nil {
			return nil, err
		}
		x.pairs = pairs
	}
	return x.pairs, nil
}

// withoutCutoffs shortens a sorted list of events.
func (x *index) withoutCutoffs(events []petri.Event) []petri.Event {
	end, _ := slices.BinarySearch(events, x.prefix.FirstCutoff())
	return events[:end]
}
