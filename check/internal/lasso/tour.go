package lasso

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// tour returns a lasso in a refined candidate without open places. That serves each duty that is due in any of its
// nodes, so a cycle can take one detour after another until it is fair.
func (v *view) tour(ctx context.Context, l *ledger) (*lasso.Lasso, error) {
	leaving, start := v.leaving(v.candidate.edges), v.members.members[0]
	var path []edgeID
	for at := start; ; at = v.edges[path[len(path)-1]].to {
		cycle := path
		if at != start || path == nil {
			cycle = slices.Concat(path, v.shortest(leaving, at, func(e edge) bool { return e.to == start }))
		}
		v.record(l, cycle)
		d, unfair := l.debt()
		if !unfair {
			return &lasso.Lasso{Stem: v.stem(start), Loop: v.firings(cycle).Steps()}, nil
		}
		path = append(path, v.shortest(leaving, at, func(e edge) bool { return slices.Contains(v.serves[e.transition], d) })...)
		if err := pace.Spend(ctx, 50*pace.Work(len(v.candidate.edges)+len(cycle))); err != nil {
			return nil, err
		}
	}
}

// leaving groups some edges of the candidate by the position of their source.
func (v *view) leaving(edges []edgeID) [][]edgeID {
	leaving := make([][]edgeID, len(v.members.members))
	for _, e := range edges {
		from := v.members.position(v.edges[e].from)
		leaving[from] = append(leaving[from], e)
	}
	return leaving
}

// shortest returns a shortest path from a node whose last edge passes a test, or nil.
func (v *view) shortest(leaving [][]edgeID, from nodeID, last func(edge) bool) []edgeID {
	arrival := map[nodeID]edgeID{from: -1}
	for queue := []nodeID{from}; len(queue) > 0; queue = queue[1:] {
		for _, e := range leaving[v.members.position(queue[0])] {
			if last(v.edges[e]) {
				var path []edgeID
				for ; e >= 0; e = arrival[v.edges[e].from] {
					path = append(path, e)
				}
				slices.Reverse(path)
				return path
			}
			if _, seen := arrival[v.edges[e].to]; !seen {
				arrival[v.edges[e].to], queue = e, append(queue, v.edges[e].to)
			}
		}
	}
	return nil
}

// record fills a ledger with a loop of some edges, taking the open places to be empty unless the loop needs them.
func (v *view) record(l *ledger, edges []edgeID) {
	l.clear()
	mark := func(arcs []petri.Arc) {
		for _, a := range arcs {
			if a.Weight != omega {
				l.mark(a.Place)
			}
		}
	}
	mark(v.nodes[v.edges[edges[0]].from].label)
	for _, e := range edges {
		mark(v.Net.Transitions[v.edges[e].transition].Pre)
		l.fire(v.edges[e].transition)
	}
}

func (g *graph) firings(path []edgeID) trace.Trace {
	firings := make(trace.Trace, len(path))
	for i, e := range path {
		firings[i] = g.edges[e].transition
	}
	return firings
}

// euler orders a connected circulation (Hierholzer). It uses up the counts.
func (v *view) euler(support []edgeID, counts map[edgeID]petri.Tokens) (cycle []edgeID) {
	leaving := v.leaving(support)
	var path []edgeID
	for at := v.edges[support[0]].from; ; {
		if out := &leaving[v.members.position(at)]; len(*out) > 0 {
			// The edges take turns, which keeps low what the cycle needs.
			e := (*out)[0]
			*out, path, at = (*out)[1:], append(path, e), v.edges[e].to
			if counts[e]--; counts[e] > 0 {
				*out = append(*out, e)
			}
		} else if len(path) > 0 {
			e := path[len(path)-1]
			path, cycle, at = path[:len(path)-1], append(cycle, e), v.edges[e].from
		} else {
			slices.Reverse(cycle)
			return cycle
		}
	}
}
