package lasso

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// view is what follows from one strongly connected candidate at a time.
type view struct {
	*model
	*graph
	candidate candidate

	members     *set[nodeID]
	states      states
	transitions *set[petri.Transition]
	served      *set[duty]
	opened      *set[petri.Place]
	empty       *set[petri.Place] // the open places that stay empty
	undecided   *set[duty]        // not served: either their open places stay empty, or they are never ready

	sortedOpen []petri.Place
	barriers   []*barrier // of the graph, as far as they are known
	sources    [][]nodeID // by node, once they are needed
	gains      []int32    // by place; all 0 between calls
}

func (m *model) newView(g *graph) *view {
	places := len(m.Net.Places)
	return &view{
		model: m, graph: g, members: newSet[nodeID](len(g.nodes)), states: m.noStates(),
		transitions: newSet[petri.Transition](len(m.Net.Transitions)), served: newSet[duty](len(m.Duties)),
		opened: newSet[petri.Place](places), empty: newSet[petri.Place](places), undecided: newSet[duty](len(m.Duties)),
		sortedOpen: slices.Sorted(slices.Values(g.open)), gains: make([]int32, places),
	}
}

// load turns to a strongly connected candidate.
func (v *view) load(ctx context.Context, c candidate) error {
	v.loadEdges(c)
	return v.loadPlaces(ctx, v.open)
}

// glimpse is like load, but may leave out the open places that the candidate does not touch. A graph can have as many
// small candidates as places.
func (v *view) glimpse(ctx context.Context, c candidate) error {
	if v.loadEdges(c); len(v.transitions.members) >= len(v.open) {
		return v.loadPlaces(ctx, v.open)
	}
	var touched []petri.Place
	for _, t := range v.transitions.members {
		for _, arcs := range [][]petri.Arc{v.Net.Transitions[t].Pre, v.Net.Transitions[t].Post} {
			for _, a := range arcs {
				if _, open := slices.BinarySearch(v.sortedOpen, a.Place); open {
					touched = append(touched, a.Place)
				}
			}
		}
	}
	return v.loadPlaces(ctx, touched)
}

func (v *view) loadEdges(c candidate) {
	v.candidate = c
	v.members.clear()
	v.transitions.clear()
	v.served.clear()
	clear(v.states)
	for _, e := range c.edges {
		if from := v.edges[e].from; v.members.add(from) {
			v.states.Add(v.nodes[from].state)
		}
		if t := v.edges[e].transition; v.transitions.add(t) {
			for _, d := range v.serves[t] {
				v.served.add(d)
			}
		}
	}
}

func (v *view) loadPlaces(ctx context.Context, open []petri.Place) error {
	v.opened.clear()
	v.empty.clear()
	v.undecided.clear()
	for _, p := range open {
		v.opened.add(p)
	}
	for _, a := range v.nodes[v.members.members[0]].label {
		if a.Weight == omega {
			v.opened.add(a.Place)
		}
	}
	for _, p := range v.candidate.empty {
		v.empty.add(p)
	}
	for _, p := range v.opened.members {
		if slices.ContainsFunc(v.raises[p], v.forbidden) {
			v.empty.add(p)
			continue
		}
		for _, d := range v.raises[p] {
			if !v.empty.has(p) && !v.served.has(d) && v.ready[d].Meets(v.states) {
				v.undecided.add(d)
			}
		}
	}
	return pace.Spend(ctx, 200+60*pace.Work(len(v.candidate.edges))+20*pace.Work(len(v.opened.members)))
}

// forbidden reports whether a duty is never served and yet ready infinitely often, so that it cannot be pending.
func (v *view) forbidden(d duty) bool {
	always := func(among states) bool { return hasShared(v.ready[d], among, v.states) }
	return !v.served.has(d) && (always(v.states) || slices.ContainsFunc(v.candidate.visits, always))
}

// among lists the transitions of some candidates.
func (v *view) among(candidates []candidate) []petri.Transition {
	all := newSet[petri.Transition](len(v.Net.Transitions))
	for _, c := range candidates {
		for _, e := range c.edges {
			all.add(v.edges[e].transition)
		}
	}
	return all.members
}

// leadingTo returns the transitions after which a run can still come to one of some candidates.
func (v *view) leadingTo(candidates []candidate) *set[petri.Transition] {
	var targets []nodeID
	for _, c := range candidates {
		targets = append(targets, v.edges[c.edges[0]].from)
	}
	before, leading := v.before(targets...), newSet[petri.Transition](len(v.Net.Transitions))
	for _, e := range v.edges {
		if before.has(e.to) {
			leading.add(e.transition)
		}
	}
	return leading
}

// before returns the nodes from which one of some targets can be reached.
func (v *view) before(targets ...nodeID) *set[nodeID] {
	if v.sources == nil {
		v.sources = make([][]nodeID, len(v.nodes))
		for _, e := range v.edges {
			if sources := v.sources[e.to]; len(sources) == 0 || sources[len(sources)-1] != e.from {
				v.sources[e.to] = append(sources, e.from)
			}
		}
	}
	before := newSet[nodeID](len(v.nodes))
	for _, n := range targets {
		before.add(n)
	}
	for to := range before.growing {
		for _, n := range v.sources[to] {
			before.add(n)
		}
	}
	return before
}
