package lasso

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/digraph"
	"github.com/reachsat/reachsat/internal/pace"
)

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
			if err := v.glimpse(ctx, part); err != nil {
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

// prune drops edges that the runs of the candidate take only finitely often.
func (v *view) prune() candidate {
	if slices.ContainsFunc(v.candidate.visits, func(s states) bool { return !s.Meets(v.states) }) {
		return candidate{}
	}
	unfair := make([]bool, len(v.members.members))
	for i, id := range v.members.members {
		n := &v.nodes[id]
		due := func(d duty) bool { return !v.served.has(d) && v.ready[d].Has(n.state) || v.forbidden(d) }
		unfair[i] = slices.ContainsFunc(n.label, func(a petri.Arc) bool { return a.Weight != omega && slices.ContainsFunc(v.raises[a.Place], due) })
	}
	fates := v.fates()
	return v.candidate.keeping(func(id edgeID) bool {
		e := v.edges[id]
		return !unfair[v.members.position(e.from)] && fates[v.transitions.position(e.transition)] != stops
	})
}
