package lasso

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

type (
	nodeID int32
	edgeID int32
)

// omega is the count of an open place: one about which a node says nothing.
const omega = petri.Unlimited

// node stands for the markings that agree with it on the places that are not open.
type node struct {
	state  state
	label  []petri.Arc // the places that are not empty, in order
	parent nodeID
	step   petri.Transition // from the parent
}

type edge struct {
	from, to   nodeID
	transition petri.Transition
}

// graph is a finite picture of the runs from some marking, which is that of node 0. If it is complete, each run
// follows a path. The nodes of a cycle have the same open places, and a path without any is a run.
type graph struct {
	origin trace.Steps // lead to the marking
	nodes  []node
	edges  []edge
	open   []petri.Place // in every node, and left out of the labels
	coarse bool          // it is the graph of the control
}

// maxEdges limits a graph to some hundred megabytes.
const maxEdges = 1 << 22

func (g *graph) allEdges() []edgeID {
	all := make([]edgeID, len(g.edges))
	for e := range all {
		all[e] = edgeID(e)
	}
	return all
}

// stem returns the run to a node without open places.
func (g *graph) stem(n nodeID) trace.Script {
	var path trace.Trace
	for ; n != 0; n = g.nodes[n].parent {
		path = append(path, g.nodes[n].step)
	}
	slices.Reverse(path)
	return trace.Script{Steps: slices.Concat(g.origin, path.Steps())}
}

func labelOf(m petri.Marking) (label []petri.Arc) {
	for p, count := range m {
		if count > 0 {
			label = append(label, petri.Arc{Place: petri.Place(p), Weight: count})
		}
	}
	return label
}

// spread adds to some places all that transitions can mark from there, if only the signs of counts matter.
// It returns the transitions that can fire. The other places form a siphon: they stay empty.
func (m *model) spread(marked *set[petri.Place], among func(petri.Transition) bool) (live []petri.Transition) {
	met := make([]int32, len(m.Net.Transitions))
	try := func(t petri.Transition) {
		if info := &m.Net.Transitions[t]; int(met[t]) == len(info.Pre) && among(t) {
			live = append(live, t)
			for _, a := range info.Post {
				marked.add(a.Place)
			}
		}
	}
	for t := range met {
		try(petri.Transition(t))
	}
	for p := range marked.growing {
		for _, t := range m.Net.Places[p].Consumers {
			met[t]++
			try(t)
		}
	}
	return live
}

func everything(petri.Transition) bool { return true }

// controlGraph returns the complete graph in which every other place that may get a token is open.
func (m *model) controlGraph(ctx context.Context) (*graph, error) {
	marked, start := newSet[petri.Place](len(m.Net.Places)), labelOf(m.Net.InitialMarking())
	for _, a := range start {
		marked.add(a.Place)
	}
	leaving := map[state][]petri.Transition{}
	for _, t := range m.spread(marked, everything) {
		pre := m.Net.Transitions[t].Pre
		if i := slices.IndexFunc(pre, m.onControl); i < 0 || pre[i].Weight == 1 && !slices.ContainsFunc(pre[i+1:], m.onControl) {
			q := m.stateAmong(pre, noState)
			leaving[q] = append(leaving[q], t)
		}
	}
	g := &graph{coarse: true, open: slices.DeleteFunc(marked.members, func(p petri.Place) bool { return m.stateOf[p] != noState })}
	known := map[state]nodeID{}
	visit := func(n node) nodeID {
		if _, ok := known[n.state]; !ok {
			if len(m.Control) > 0 {
				n.label = []petri.Arc{{Place: m.Control[n.state], Weight: 1}}
			}
			known[n.state], g.nodes = nodeID(len(g.nodes)), append(g.nodes, n)
		}
		return known[n.state]
	}
	for n := visit(node{state: m.stateAmong(start, 0)}); int(n) < len(g.nodes); n++ {
		q := g.nodes[n].state
		if err := pace.Spend(ctx, 20*pace.Work(len(leaving[q])+len(leaving[noState]))); err != nil {
			return nil, err
		}
		for _, t := range slices.Concat(leaving[q], leaving[noState]) {
			g.edges = append(g.edges, edge{n, visit(node{state: m.stateAmong(m.Net.Transitions[t].Post, q), parent: n, step: t}), t})
		}
		if len(g.edges) > maxEdges {
			return nil, memory.ErrLimit
		}
	}
	return g, pace.Spend(ctx, 20*m.size)
}

func (m *model) onControl(a petri.Arc) bool { return m.stateOf[a.Place] != noState }
