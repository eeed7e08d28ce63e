// Package digraph finds the strongly connected components of directed graphs. It imports nothing of this module.
package digraph

// Components numbers the strongly connected components of a graph, given by the successors of each node,
// so that no edge leads to a higher number (Tarjan). An edge is on a cycle exactly if its ends have the same number.
func Components[N ~int32 | ~int](successors [][]N) []int32 {
	type visit struct {
		node, edge int
		order      int32
	}
	component, low := make([]int32, len(successors)), make([]int32, len(successors))
	const finished = 1<<31 - 1
	var path []visit
	var open []int
	var visited, found int32
	enter := func(node int) {
		visited++
		low[node], path, open = visited, append(path, visit{node, 0, visited}), append(open, node)
	}
	for root := range successors {
		if low[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			v := &path[len(path)-1]
			if v.edge < len(successors[v.node]) {
				if next := int(successors[v.node][v.edge]); low[next] == 0 {
					enter(next)
				} else {
					low[v.node] = min(low[v.node], low[next])
					v.edge++
				}
				continue
			}
			if path = path[:len(path)-1]; low[v.node] == v.order {
				for member := -1; member != v.node; open = open[:len(open)-1] {
					member = open[len(open)-1]
					component[member], low[member] = found, finished
				}
				found++
			}
		}
	}
	return component
}
