package game

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// Gauge keeps the distance of a changing marking from one condition. That of an inequality is by how much
// it fails, and that of a gate is the sum over the nearest parts that it needs, up to [Far].
type Gauge struct {
	circuit
	dials   []dial // by node
	gates   [][]predicate.NodeID
	nearest []int64
}

type dial struct {
	distance int64
	stale    bool // a part has changed; then so are the gates above
}

// NewGauge measures a condition in a marking, which it does not keep.
func NewGauge(condition *predicate.Condition, m petri.Marking) *Gauge {
	g := &Gauge{circuit: newCircuit([]*predicate.Condition{condition}, m)}
	g.splitWideGates()
	g.dials, g.gates = make([]dial, len(g.nodes)), make([][]predicate.NodeID, len(g.nodes))
	first := make([]predicate.NodeID, len(g.nodes)) // most nodes are a part of one gate
	for id := range predicate.NodeID(len(g.nodes)) {
		g.gates[id] = first[id : id : id+1]
	}
	for id := range predicate.NodeID(len(g.nodes)) {
		for _, part := range g.nodes[id].Parts {
			g.gates[part] = append(g.gates[part], id)
		}
		g.dials[id].stale = true
	}
	return g
}

// fanIn is how many parts of a wide gate are measured together.
const fanIn = 12

// splitWideGates makes trees of long conjunctions and disjunctions, so that a change to one part does not cost them all.
func (g *Gauge) splitWideGates() {
	wide := func(n predicate.Node) bool { return len(n.Parts) > 2*fanIn && (n.Need == 1 || n.Need == len(n.Parts)) }
	if !slices.ContainsFunc(g.nodes, wide) {
		return
	}
	g.nodes = slices.Clone(g.nodes)
	for id, n := range g.nodes {
		all := n.Need > 1
		gate := func(parts []predicate.NodeID) predicate.Node {
			if all {
				return predicate.Node{Need: len(parts), Parts: parts}
			}
			return predicate.Node{Need: 1, Parts: parts}
		}
		for wide(n) {
			var groups []predicate.NodeID
			for parts := range slices.Chunk(n.Parts, fanIn) {
				groups, g.nodes = append(groups, predicate.NodeID(len(g.nodes))), append(g.nodes, gate(parts))
			}
			n = gate(groups)
		}
		g.nodes[id] = n
	}
	g.work += int64(20 * len(g.nodes))
}

// Update moves to a marking that differs from the last in some places at most.
func (g *Gauge) Update(m petri.Marking, places []petri.Place) {
	for _, p := range places {
		terms, change := g.see(p, m[p])
		for _, t := range terms {
			g.slack[t.node] += t.weight * change
			if d := &g.dials[t.node]; !d.stale && d.distance != g.shortfall(t.node) {
				g.spoil(t.node)
			}
		}
		g.work += int64(3 + 3*len(terms))
	}
}

func (g *Gauge) spoil(id predicate.NodeID) {
	g.dials[id].stale = true
	for _, gate := range g.gates[id] {
		if !g.dials[gate].stale {
			g.spoil(gate)
		}
	}
	g.work += int64(4 + len(g.gates[id]))
}

// Distance returns the distance from the condition, which is 0 exactly where it holds.
func (g *Gauge) Distance() int64 { return g.DistanceOf(g.roots[0]) }

// DistanceOf returns the distance from a node of the condition.
func (g *Gauge) DistanceOf(id predicate.NodeID) int64 {
	d := &g.dials[id]
	if d.stale {
		d.distance, d.stale = g.measure(id), false
	}
	return d.distance
}

func (g *Gauge) measure(id predicate.NodeID) int64 {
	n := &g.nodes[id]
	if g.work += int64(6 + 2*len(n.Parts)); !n.IsGate() {
		return g.shortfall(id)
	}
	total, least := int64(0), int64(Far)
	for _, part := range n.Parts {
		distance := g.DistanceOf(part)
		total, least = min(total+distance, Far), min(least, distance)
	}
	switch {
	case n.Need == len(n.Parts):
		return total
	case n.Need == 1:
		return least
	case n.Need > len(n.Parts):
		return Far
	}
	g.nearest, total = g.nearest[:0], 0
	for _, part := range n.Parts {
		g.nearest = append(g.nearest, g.dials[part].distance)
	}
	slices.Sort(g.nearest)
	for _, distance := range g.nearest[:max(n.Need, 0)] {
		total = min(total+distance, Far)
	}
	g.work += int64(10 * len(n.Parts))
	return total
}
