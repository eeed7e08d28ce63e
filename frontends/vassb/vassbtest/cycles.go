package vassbtest

import (
	"maps"
	"slices"
)

// cycles reports whether there is a cycle among some nodes; if fair, one that serves all that is there on its way.
func (g *Graph) cycles(within map[int]bool, fair bool) bool {
	for _, component := range g.components(within) {
		served, cyclic := map[int]bool{}, false
		for n := range component {
			for _, a := range g.out[n] {
				if component[a.to] {
					cyclic = true
					a.mark(served)
				}
			}
		}
		if !cyclic {
			continue
		}
		size := len(component)
		maps.DeleteFunc(component, func(n int, _ bool) bool { return fair && !g.served(n, served) })
		if len(component) == size || g.cycles(component, fair) {
			return true
		}
	}
	return false
}

func (a arc) mark(served map[int]bool) {
	for _, stock := range a.serves {
		served[stock] = true
	}
}

// components returns the strongly connected components among some nodes, by Kosaraju's two searches.
func (g *Graph) components(within map[int]bool) (components []map[int]bool) {
	var finished []int
	seen, back := map[int]bool{}, map[int][]int{}
	var forward func(n int)
	forward = func(n int) {
		if seen[n] || !within[n] {
			return
		}
		seen[n] = true
		for _, a := range g.out[n] {
			back[a.to] = append(back[a.to], n)
			forward(a.to)
		}
		finished = append(finished, n)
	}
	for n := range within {
		forward(n)
	}
	for _, root := range slices.Backward(finished) {
		component := map[int]bool{}
		for queue := []int{root}; len(queue) > 0; queue = queue[1:] {
			if n := queue[0]; seen[n] {
				seen[n], component[n], queue = false, true, append(queue, back[n]...)
			}
		}
		components = append(components, component)
	}
	return components
}

// grows reports whether a path of the search tree leads to a larger configuration in the same state;
// if fair, one that serves all that is there at its end.
func (g *Graph) grows(fair bool) bool {
	for end, last := range g.nodes {
		served, has := map[int]bool{}, last.stocks()
		for n := end; n > 0; {
			g.parent[n].mark(served)
			n = g.parent[n].from
			covers := g.nodes[n].state == last.state
			for stock, count := range g.nodes[n].stocks() {
				covers = covers && has[stock] >= count
			}
			if covers && (!fair || g.served(end, served)) {
				return true
			}
		}
	}
	return false
}
