package prefix

import (
	"context"
	"slices"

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
	limit   int64

	conditionsOf [][]petri.Condition // by place, without the outputs of cut-offs
	eventsOf     [][]petri.Event     // by transition, with the cut-offs
	depths       []int32             // scratch for chainOf
	racing       []bool              // by signal
	signalChains map[petri.Signal][]chain
	steps        []chain
	regression   *regression
}

func newIndex(p *unfold.Prefix, formula *logic.Formula, limit int64) *index {
	return &index{prefix: p, net: p.Net(), formula: formula, graph: formula.Graph, limit: limit, signalChains: map[petri.Signal][]chain{}}
}

// interruption returns why the work must stop, if it must.
func (x *index) interruption(ctx context.Context) error {
	if x.limit > 0 && x.formula.Bytes() > x.limit {
		return memory.ErrLimit
	}
	return context.Cause(ctx)
}

func (x *index) conditions(p petri.Place) []petri.Condition {
	if x.conditionsOf == nil {
		x.conditionsOf = groupBy(x.prefix.FirstCutoffOutput(), len(x.net.Places), x.prefix.Place)
	}
	return x.conditionsOf[p]
}

func (x *index) occurrences(t petri.Transition) []petri.Event {
	if x.eventsOf == nil {
		x.eventsOf = groupBy(petri.Event(x.prefix.Events()), len(x.net.Transitions), x.prefix.Transition)
	}
	return x.eventsOf[t]
}

// groupBy lists the numbers below count by their keys, in one allocation.
func groupBy[Node, Key ~int32](count Node, keys int, keyOf func(Node) Key) [][]Node {
	sizes := make([]int, keys)
	for n := range count {
		sizes[keyOf(n)]++
	}
	groups, free := make([][]Node, keys), make([]Node, count)
	for key, size := range sizes {
		groups[key], free = free[:0:size], free[size:]
	}
	for n := range count {
		groups[keyOf(n)] = append(groups[keyOf(n)], n)
	}
	return groups
}

// withoutCutoffs shortens a sorted list of events.
func (x *index) withoutCutoffs(events []petri.Event) []petri.Event {
	end, _ := slices.BinarySearch(events, x.prefix.FirstCutoff())
	return events[:end]
}
