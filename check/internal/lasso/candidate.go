package lasso

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// candidate stands for the fair runs that, from some point on, keep to some edges and meet some assumptions.
// Each way to narrow or split one keeps all of these runs. Its slices are shared, and never changed.
type candidate struct {
	edges  []edgeID        // in increasing order
	visits []states        // each is visited infinitely often
	empty  []petri.Place   // stay empty
	marked [][]petri.Place // each always has a token somewhere

	balanced bool                      // no ranking rules out an edge
	unbarred bool                      // no barrier rules out its first node
	enabled  map[petri.Transition]bool // these were seen to be enabled under the assumptions
}

// keeping returns the candidate with only the edges that pass a test.
func (c candidate) keeping(test func(edgeID) bool) candidate {
	return c.with(slices.DeleteFunc(slices.Clone(c.edges), func(e edgeID) bool { return !test(e) }))
}

// with returns the candidate with some of its edges.
func (c candidate) with(edges []edgeID) candidate {
	c.edges, c.balanced, c.unbarred, c.enabled = edges, c.balanced && len(edges) == len(c.edges), false, nil
	return c
}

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

	barriers []*barrier // of the graph, as far as they are known
	sources  [][]nodeID // by node, once they are needed
	gains    []int32    // by place; all 0 between calls
}

func (m *model) newView(g *graph) *view {
	places := len(m.Net.Places)
	return &view{
		model: m, graph: g, members: newSet[nodeID](len(g.nodes)), states: m.noStates(),
		transitions: newSet[petri.Transition](len(m.Net.Transitions)), served: newSet[duty](len(m.Duties)),
		opened: newSet[petri.Place](places), empty: newSet[petri.Place](places), undecided: newSet[duty](len(m.Duties)),
		gains: make([]int32, places),
	}
}

// load turns to a strongly connected candidate.
func (v *view) load(ctx context.Context, c candidate) error {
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
	v.loadPlaces()
	return pace.Spend(ctx, 200+60*pace.Work(len(c.edges))+20*pace.Work(len(v.opened.members)))
}

func (v *view) loadPlaces() {
	v.opened.clear()
	v.empty.clear()
	v.undecided.clear()
	for _, p := range v.open {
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
}

// forbidden reports whether a duty is never served and yet ready infinitely often, so that it cannot be pending.
func (v *view) forbidden(d duty) bool {
	always := func(among states) bool { return hasShared(v.ready[d], among, v.states) }
	return !v.served.has(d) && (always(v.states) || slices.ContainsFunc(v.candidate.visits, always))
}
