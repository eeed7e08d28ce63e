package lasso

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// barrier is an invariant of the graph of the control: at each node, a weighted total of the open places has a ceiling.
// It says, for one, that while a lock is taken some thread that holds it is pending.
type barrier struct {
	weights  []petri.Arc
	ceilings []petri.Tokens // by node; petri.Unlimited for none
}

// barrier looks for one that no marking inside the candidate can meet at its first node. It returns nil if it finds none.
//
// The total inside is at least that of a token in each marked siphon, provided that only empty places have negative
// weights. So a slope from that node back to the root, which takes those tokens and gives the initial ones,
// must close no cycle that keeps the total. Further counters stand for the siphons, and for the margin.
func (v *view) barrier(ctx context.Context) (*barrier, error) {
	if err := pace.Spend(ctx, 60*pace.Work(len(v.edges)+len(v.open))); err != nil {
		return nil, err
	}
	target := v.members.members[0]
	t, nodes := v.towards(target)
	margin := petri.Place(len(v.Net.Places))
	var start petri.Sum
	t.directions = []petri.Sum{{{Place: margin, Weight: 1}}}
	for _, p := range v.open {
		t.directions = append(t.directions, petri.Sum{{Place: p, Weight: 1}})
		if v.empty.has(p) {
			t.directions = append(t.directions, petri.Sum{{Place: p, Weight: -1}})
		}
		start = append(start, petri.Arc{Place: p, Weight: v.Net.Places[p].Initial})
	}
	back := append(slices.Clone(start), petri.Arc{Place: margin, Weight: 1})
	for i, siphon := range v.candidate.marked {
		token := margin + 1 + petri.Place(i)
		t.directions, back = append(t.directions, unitSum(append(slices.Clip(siphon), token))), append(back, petri.Arc{Place: token, Weight: -1})
	}
	t.slopes, t.counters = append(t.slopes, slope{nodes.position(target), 0, back}), int(margin)+1+len(v.candidate.marked)
	goal := make([]float64, t.counters)
	goal[margin] = -1
	s, err := t.weigh(ctx, goal)
	if s == nil {
		return nil, err
	}
	initial, fits := start.Plus(s.weights, 0)
	if !fits {
		return nil, nil
	}
	b := &barrier{ceilings: slices.Repeat([]petri.Tokens{petri.Unlimited}, len(v.nodes))}
	for p, weight := range s.weights[:margin] {
		if weight != 0 {
			b.weights = append(b.weights, petri.Arc{Place: petri.Place(p), Weight: weight})
		}
	}
	for i, n := range nodes.members {
		b.ceilings[n] = initial + s.heights[i]
	}
	return b, nil
}

func unitSum(places []petri.Place) petri.Sum {
	sum := make(petri.Sum, len(places))
	for i, p := range places {
		sum[i] = petri.Arc{Place: p, Weight: 1}
	}
	return sum
}

// towards returns the part of the graph from which a node can be reached, and its nodes, of which the root is first.
func (v *view) towards(target nodeID) (*terrain, *set[nodeID]) {
	before := v.before(target)
	t, nodes := &terrain{nodes: len(before.members)}, newSet[nodeID](len(v.nodes))
	nodes.add(0)
	for _, e := range v.edges {
		if before.has(e.to) {
			nodes.add(e.to)
			t.slopes = append(t.slopes, slope{nodes.position(e.from), nodes.position(e.to), v.effects[e.transition]})
		}
	}
	return t, nodes
}

// within returns a part of the candidate without the nodes at which no marking inside it can meet a barrier.
func (v *view) within(c candidate, b *barrier) candidate {
	left := map[petri.Place]petri.Tokens{}
	for _, a := range b.weights {
		if left[a.Place] = a.Weight; a.Weight < 0 && !v.empty.has(a.Place) {
			return c
		}
	}
	var least petri.Tokens
	for _, siphon := range c.marked {
		share := petri.Tokens(resolution)
		for _, p := range siphon {
			if !v.empty.has(p) {
				share = min(share, left[p])
			}
		}
		for _, p := range siphon {
			left[p] -= share
		}
		least += share
	}
	return c.keeping(func(e edgeID) bool { return b.ceilings[v.edges[e].from] >= least })
}
