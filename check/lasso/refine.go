package lasso

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/digraph"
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

// refine narrows a candidate to strongly connected ones that [view.prune] leaves as they are,
// as in the test of a Streett automaton for emptiness.
func (v *view) refine(ctx context.Context, c candidate) (stable []candidate, err error) {
	for work := []candidate{c}; len(work) > 0; {
		c, work = work[len(work)-1], work[:len(work)-1]
		if err := pace.Spend(ctx, 100+60*pace.Work(len(c.edges))); err != nil {
			return nil, err
		}
		for _, edges := range v.components(c.edges) {
			part := c.with(edges)
			if err := v.load(ctx, part); err != nil {
				return nil, err
			}
			if pruned := v.prune(); len(pruned.edges) == len(edges) {
				stable = append(stable, part)
			} else if len(pruned.edges) > 0 {
				work = append(work, pruned)
			}
		}
	}
	return stable, nil
}

// components groups the edges that are on cycles.
func (v *view) components(edges []edgeID) [][]edgeID {
	v.members.clear()
	for _, e := range edges {
		v.members.add(v.edges[e].from)
		v.members.add(v.edges[e].to)
	}
	successors, position := make([][]int32, len(v.members.members)), v.members.position
	targets := make([]int32, len(edges))
	for i, e := range edges {
		// The edges from a node are adjacent.
		from := position(v.edges[e].from)
		targets[i] = position(v.edges[e].to)
		successors[from] = targets[i-len(successors[from]) : i+1]
	}
	component := digraph.Components(successors)
	var groups [][]edgeID
	seats := make([]int32, len(successors))
	for i, e := range edges {
		if k := component[targets[i]]; k == component[position(v.edges[e].from)] {
			if seats[k] == 0 {
				groups = append(groups, nil)
				seats[k] = int32(len(groups))
			}
			groups[seats[k]-1] = append(groups[seats[k]-1], e)
		}
	}
	return groups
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
			v.states.add(v.nodes[from].state)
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
			if !v.empty.has(p) && !v.served.has(d) && v.ready[d].meets(v.states) {
				v.undecided.add(d)
			}
		}
	}
}

// forbidden reports whether a duty is never served and yet ready infinitely often, so that it cannot be pending.
func (v *view) forbidden(d duty) bool {
	always := func(among states) bool { return v.ready[d].covers(among, v.states) }
	return !v.served.has(d) && (always(v.states) || slices.ContainsFunc(v.candidate.visits, always))
}

// prune drops edges that the runs of the candidate take only finitely often.
func (v *view) prune() candidate {
	if slices.ContainsFunc(v.candidate.visits, func(s states) bool { return !s.meets(v.states) }) {
		return candidate{}
	}
	unfair := make([]bool, len(v.members.members))
	for i, id := range v.members.members {
		n := &v.nodes[id]
		due := func(d duty) bool { return !v.served.has(d) && v.ready[d].has(n.state) || v.forbidden(d) }
		unfair[i] = slices.ContainsFunc(n.label, func(a petri.Arc) bool { return a.Weight != omega && slices.ContainsFunc(v.raises[a.Place], due) })
	}
	stopped := v.stopped()
	return v.candidate.keeping(func(id edgeID) bool {
		e := v.edges[id]
		return !unfair[v.members.position(e.from)] && !stopped[v.transitions.position(e.transition)]
	})
}

// stopped tells, by position, the transitions that touch an empty place, or lower one that none of the others raises.
func (v *view) stopped() []bool {
	stopped := make([]bool, len(v.transitions.members))
	isEmpty := func(a petri.Arc) bool { return v.empty.has(a.Place) }
	var exhausted []petri.Place
	count := func(t petri.Transition, by int32) {
		for _, a := range v.effects[t] {
			if a.Weight > 0 && v.opened.has(a.Place) {
				if v.gains[a.Place] += by; v.gains[a.Place] == 0 {
					exhausted = append(exhausted, a.Place)
				}
			}
		}
	}
	stop := func(t petri.Transition) {
		if i := v.transitions.position(t); i >= 0 && !stopped[i] {
			stopped[i] = true
			count(t, -1)
		}
	}
	for _, t := range v.transitions.members {
		count(t, 1)
	}
	for _, t := range v.transitions.members {
		info := &v.Net.Transitions[t]
		if slices.ContainsFunc(info.Pre, isEmpty) || slices.ContainsFunc(info.Post, isEmpty) ||
			slices.ContainsFunc(v.effects[t], func(a petri.Arc) bool { return a.Weight < 0 && v.opened.has(a.Place) && v.gains[a.Place] == 0 }) {
			stop(t)
		}
	}
	for i := 0; i < len(exhausted); i++ {
		for _, t := range v.Net.Places[exhausted[i]].Consumers {
			if v.transitions.has(t) && petri.Weight(v.effects[t], exhausted[i]) < 0 {
				stop(t)
			}
		}
	}
	for _, p := range v.opened.members {
		v.gains[p] = 0
	}
	return stopped
}
