package picture

import (
	"math/rand/v2"
	"slices"
)

// plan is how a graph is put to the library.
type plan struct {
	nodes, arcs []int  // in order
	upward      []bool // by arc
	align       string
}

// plan makes tokens flow downwards, from where they start. Attempts differ in order, and in whether every marked place
// is a source, which suits a few cycles, or only where a search closes a cycle, which suits many processes.
func (g *Graph) plan(attempt int, random *rand.Rand) plan {
	p := plan{make([]int, len(g.nodes)), make([]int, len(g.arcs)), make([]bool, len(g.arcs)), [...]string{"", "ul", "", "dr", "ur"}[attempt/2%5]}
	for _, order := range [][]int{p.nodes, p.arcs} {
		for i := range order {
			order[i] = i
		}
		if attempt > 1 {
			random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		}
	}
	marked := make([]bool, len(g.nodes))
	for i, n := range g.nodes {
		marked[i] = n.tokens != ""
	}
	for i, a := range g.arcs {
		marked[a.to] = marked[a.to] || a.tokens != ""
		p.upward[i] = marksOnTop(attempt) && (a.tokens != "" || g.nodes[a.to].tokens != "")
	}
	// The library breaks the remaining cycles by a depth-first search in this order.
	first := slices.DeleteFunc(slices.Clone(p.nodes), func(n int) bool { return !marked[n] })
	p.nodes = slices.Concat(first, slices.DeleteFunc(p.nodes, func(n int) bool { return marked[n] }))
	return p
}

func marksOnTop(attempt int) bool { return attempt%2 == 0 }

// span returns how many layers the arcs cross in all, if each node is as low as it can be. The library does no worse.
func (g *Graph) span(p plan) (span int) {
	below := make([][]int, len(g.nodes))
	for _, i := range p.arcs {
		top, bottom := g.arcs[i].from, g.arcs[i].to
		if p.upward[i] {
			top, bottom = bottom, top
		}
		below[top] = append(below[top], bottom)
	}
	heights := make([]int, len(g.nodes)) // above the lowest layer, from 1; -1 while the search is under way
	var search func(n int)
	search = func(n int) {
		if heights[n] != 0 {
			return
		}
		heights[n] = -1
		height := 1
		for _, next := range below[n] {
			search(next)
			height = max(height, heights[next]+1)
		}
		heights[n] = height
	}
	for _, n := range p.nodes {
		search(n)
	}
	for _, a := range g.arcs {
		span += max(heights[a.from]-heights[a.to], heights[a.to]-heights[a.from])
	}
	return span
}
