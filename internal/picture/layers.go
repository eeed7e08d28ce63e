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
	// but gives the same picture every time.
	effort = 40_000

	// maxSpan is how many layers all arcs together may cross. The library's time and memory grow with that, and not with the nodes.
	maxSpan = 25_000
)

// inLayers returns the tidiest of several layouts, since the library's result depends much on the order of its input.
// The cost is infinite if all would have too many long arcs.
func (d Drawing) inLayers(ctx context.Context, random *rand.Rand) (best Drawing, least float64, err error) {
	least = math.Inf(1)
	for attempt, spent := 0, 0; attempt < maxAttempts && spent < effort; attempt++ {
		p := d.plan(attempt, random)
		if d.span(p) > maxSpan {
			spent += effort / 10
			continue
		}
		if err := errors.Join(context.Cause(ctx), d.arrange(p)); err != nil {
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
			slices.Reverse(r)
		}
		d.routes[a] = d.route(&d.arcs[a], r[1:len(r)-1]...)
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
