package picture

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/d2lang/dagro"
)

const (
	maxAttempts = 150
	fewPoints   = 150 // of routes, for which each attempt can be judged as it will look

	// effort is how many points all attempts together may have. It bounds the time as a clock could,
	// but gives the same picture on every machine.
	effort = 40_000
)

// inLayers returns the tidiest of several layouts, since the library's result depends much on the order of its input.
func (d Drawing) inLayers(ctx context.Context, random *rand.Rand) (best Drawing, least float64, err error) {
	least = math.Inf(1)
	for attempt, spent := 0, 0; attempt < maxAttempts && spent < effort; attempt++ {
		if err := errors.Join(context.Cause(ctx), d.arrange(d.plan(attempt, random))); err != nil {
			return best, 0, err
		}
		if spent += len(d.nodes) + d.points() + len(d.arcs)*len(d.arcs)/100; d.points() <= fewPoints {
			d.straighten()
		}
		cost := d.cost()
		if !marksOnTop(attempt) {
			cost *= 1.3 // it is harder to see where such a picture starts
		}
		if cost < least {
			best, least = d, cost
		}
	}
	return best, least, nil
}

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
	p.nodes = append(first, slices.DeleteFunc(p.nodes, func(n int) bool { return marked[n] })...)
	return p
}

func marksOnTop(attempt int) bool { return attempt%2 == 0 }

func (d *Drawing) arrange(p plan) error {
	in, position := dagro.DefaultLayoutInput(), make([]int, len(d.nodes))
	in.NodeSep, in.EdgeSep = nodeGap, arcGap
	in.RankSep, in.Align = d.layerGap(), p.align
	for i, n := range p.nodes {
		half := d.room(n)
		in.Nodes = append(in.Nodes, dagro.LayoutNode{ID: "n" + strconv.Itoa(i), Parent: -1, Width: 2 * real(half), Height: 2 * imag(half)})
		position[n] = i
	}
	for _, i := range p.arcs {
		a := &d.arcs[i]
		edge := dagro.NewLayoutEdge(position[a.from], position[a.to])
		if edge.Name, edge.HasName, edge.LabelPos = strconv.Itoa(i), true, "c"; p.upward[i] {
			edge.V, edge.W = edge.W, edge.V
		}
		if a.label != "" {
			edge.Width, edge.Height = textWidth(a.label, nameSize), 2*nameSize
		}
		in.Edges = append(in.Edges, edge)
	}
	var out dagro.LayoutOutput
	if err := dagro.LayoutTyped(&in, &out); err != nil {
		return err
	}
	d.centres, d.routes = make([]point, len(d.nodes)), make([]route, len(d.arcs))
	for i, n := range p.nodes {
		d.centres[n] = complex(out.Nodes[i].X, out.Nodes[i].Y)
	}
	for i, a := range p.arcs {
		var r route
		for _, via := range out.Edges[i].Points {
			r = append(r, complex(via.X, via.Y))
		}
		if p.upward[a] {
			r = r.reversed()
		}
		r[0], r[len(r)-1] = d.centres[d.arcs[a].from], d.centres[d.arcs[a].to]
		d.routes[a] = r
	}
	return nil
}

// layerGap grows with the number of arcs at a node, so that those which fan out clear its neighbours.
func (d *Drawing) layerGap() float64 {
	degrees := make([]float64, len(d.nodes))
	for _, a := range d.arcs {
		degrees[a.from]++
		degrees[a.to]++
	}
	return min(14+5*slices.Max(degrees)+float64(len(d.arcs))/20, 70)
}
