package threaded

import "slices"

// components returns the edges inside each strongly connected component that has any (Tarjan).
func components(edges []*edge) [][]*edge {
	out := outgoing(edges)
	low, component := map[*node]int{}, map[*node]*node{}
	var open []*node
	var visit func(*node)
	visit = func(n *node) {
		number, height := len(low)+1, len(open)
		low[n], open = number, append(open, n)
		for _, e := range out[n] {
			if low[e.to] == 0 {
				visit(e.to)
			}
			if component[e.to] == nil {
				low[n] = min(low[n], low[e.to])
			}
		}
		if low[n] == number {
			for _, member := range open[height:] {
				component[member] = n
			}
			open = open[:height]
		}
	}
	var inside [][]*edge
	position := map[*node]int{}
	for _, e := range edges {
		if low[e.from] == 0 {
			visit(e.from)
		}
		if root := component[e.from]; root == component[e.to] {
			if position[root] == 0 {
				inside = append(inside, nil)
				position[root] = len(inside)
			}
			inside[position[root]-1] = append(inside[position[root]-1], e)
		}
	}
	return inside
}

func outgoing(edges []*edge) map[*node][]*edge {
	out := map[*node][]*edge{}
	for _, e := range edges {
		out[e.from] = append(out[e.from], e)
	}
	return out
}

func only(edges []*edge, keep func(*edge) bool) []*edge {
	return slices.DeleteFunc(slices.Clone(edges), func(e *edge) bool { return !keep(e) })
}

// tour returns a cycle within a component that takes some of its edges, starting with the first.
func tour(component, stops []*edge) (cycle []*edge) {
	out := outgoing(component)
	for i, stop := range stops {
		goal, via := stops[(i+1)%len(stops)].from, map[*node]*edge{stop.to: stop}
		for queue := []*node{stop.to}; via[goal] == nil; queue = queue[1:] {
			for _, e := range out[queue[0]] {
				if via[e.to] == nil {
					via[e.to], queue = e, append(queue, e.to)
				}
			}
		}
		at := len(cycle)
		for n := goal; n != stop.to; n = via[n].from {
			cycle = append(cycle, via[n])
		}
		cycle = append(cycle, stop)
		slices.Reverse(cycle[at:])
	}
	return cycle
}

// cycleOfTurns returns a cycle that starts between turns, or nil. For a fair one it drops, as for a Streett
// automaton, the nodes where a kind is ready that their component never runs.
func (g *graph) cycleOfTurns(edges []*edge, fair bool) []*edge {
	for _, component := range components(edges) {
		var serving []*edge
		served := map[int]bool{nobody: true}
		for _, e := range component {
			if !served[e.resumes] {
				served[e.resumes], serving = true, append(serving, e)
			}
		}
		if len(serving) == 0 {
			continue
		} else if !fair {
			return tour(component, serving[:1])
		}
		rest := only(component, func(e *edge) bool {
			return e.from.running != nobody || !slices.ContainsFunc(g.ready(e.from.pending, e.from), func(id int) bool { return !served[id] })
		})
		if len(rest) == len(component) {
			return tour(component, serving)
		} else if cycle := g.cycleOfTurns(rest, true); cycle != nil {
			return cycle
		}
	}
	return nil
}

// cycleInTurn returns a cycle of steps of one turn that starts where its stack is lowest, or nil.
func (s *search) cycleInTurn(edges []*edge, fair bool) []*edge {
	steps := only(edges, func(e *edge) bool { return e.from.running != nobody && e.outcome != nil })
	for _, component := range components(steps) {
		if fair {
			if !s.isTrapped(component[0].from) {
				continue
			}
			quiet := components(only(component, func(e *edge) bool { return len(s.ready(e.from.pending, e.from)) == 0 }))
			if len(quiet) == 0 {
				continue
			}
			component = quiet[0]
		}
		lowest := slices.MinFunc(component, func(a, b *edge) int {
			return len(s.kinds.items[a.from.running].stack) - len(s.kinds.items[b.from.running].stack)
		})
		return tour(component, []*edge{lowest})
	}
	return nil
}
