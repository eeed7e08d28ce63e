package lasso

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// rank looks for weights of the open places, none negative, whose total no cycle of the candidate raises and some
// lower. An edge that raises the total by less than it climbs then lowers a sum that is bounded below and never
// grows. So a run takes it only finitely often, and the result is without it. If there are no such weights,
// some circulation through all edges lowers no place (Tucker, 1956).
func (v *view) rank(ctx context.Context) (candidate, error) {
	c, t := v.candidate, &terrain{nodes: len(v.members.members), counters: len(v.Net.Places)}
	for _, p := range v.lowered().members {
		t.directions = append(t.directions, petri.Sum{{Place: p, Weight: 1}})
	}
	if t.directions == nil {
		return c, nil
	}
	for _, id := range c.edges {
		e := v.edges[id]
		t.slopes = append(t.slopes, slope{v.members.position(e.from), v.members.position(e.to), v.effects[e.transition]})
	}
	if err := pace.Spend(ctx, 150*pace.Work(len(t.slopes))); err != nil {
		return c, err
	}
	s, err := t.weigh(ctx, t.throughAll())
	if s == nil || slices.Min(s.weights) < 0 {
		return c, err
	}
	var tight []edgeID
	for i, slope := range t.slopes {
		if s.heights[slope.from]+s.rises[i] == s.heights[slope.to] {
			tight = append(tight, c.edges[i])
		}
	}
	return c.with(tight), nil
}

// lowered returns the open places that the candidate can lower.
func (v *view) lowered() *set[petri.Place] {
	places := newSet[petri.Place](len(v.Net.Places))
	for _, t := range v.transitions.members {
		for _, a := range v.effects[t] {
			if a.Weight < 0 && v.opened.has(a.Place) {
				places.add(a.Place)
			}
		}
	}
	return places
}

// throughAll returns the effect of a circulation that takes every slope: for each, a path from node 0 to it and
// one back. If no cycle raises a total, then this lowers it exactly if some cycle does.
func (t *terrain) throughAll() []float64 {
	counts := slices.Repeat([]float64{1}, len(t.slopes))
	for _, backwards := range []bool{false, true} {
		ends := func(i int) (near, far int32) {
			if backwards {
				return t.slopes[i].to, t.slopes[i].from
			}
			return t.slopes[i].from, t.slopes[i].to
		}
		adjacent, paths := make([][]int, t.nodes), make([]float64, t.nodes)
		for i := range t.slopes {
			near, _ := ends(i)
			adjacent[near] = append(adjacent[near], i)
			paths[near]++
		}
		var tree []int
		reached := newSet[int32](t.nodes)
		reached.add(0)
		for n := range reached.growing {
			for _, i := range adjacent[n] {
				if _, far := ends(i); reached.add(far) {
					tree = append(tree, i)
				}
			}
		}
		for _, i := range slices.Backward(tree) {
			near, far := ends(i)
			counts[i] += paths[far]
			paths[near] += paths[far]
		}
	}
	changes := make([]float64, t.counters)
	for i, slope := range t.slopes {
		for _, a := range slope.effect {
			changes[a.Place] += counts[i] * float64(a.Weight)
		}
	}
	for i := range changes {
		changes[i] /= float64(len(t.slopes))
	}
	return changes
}
