package picture

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/d2lang/dagro"
)

// The limits on a graph that is laid out. Nobody can follow the arcs of a larger one.
const (
	MaxNodes = 1000
	MaxArcs  = 2000
)

// ErrTooLarge is the error for a graph beyond the limits.
var ErrTooLarge = errors.New("too large to draw")

// Sizes, in pixels.
const (
	radius  = 14.0
	gap     = 4.0 // between a place and its caption
	margin  = 16.0
	nodeGap = 18.0
	arcGap  = 14.0
)

const (
	maxAttempts = 150

	// effort is how many points of routes all attempts together may have. It bounds the time as a clock could,
	// but gives the same picture on every machine.
	effort = 40_000
)

// Drawing is a graph in which everything has a position.
type Drawing struct {
	*Graph
	size     point
	captions []caption
	centres  []point
	sides    []float64 // of each place's caption: 1 for right and -1 for left
	routes   []route
}

// Layout puts the nodes in layers. The library's result depends much on the order of its input, so it is tried on several.
func (g *Graph) Layout(ctx context.Context) (*Drawing, error) {
	if len(g.nodes) > MaxNodes || len(g.arcs) > MaxArcs {
		return nil, fmt.Errorf("%w: it has %d nodes and %d arcs, and the limits are %d and %d", ErrTooLarge, len(g.nodes), len(g.arcs), MaxNodes, MaxArcs)
	}
	var best *Drawing
	done := make(chan error, 1)
	go func() { // the library cannot be interrupted, so an attempt may outlive the call
		var err error
		best, err = g.search(ctx)
		done <- err
	}()
	select {
	case err := <-done:
		return best, err
	case <-ctx.Done():
		return nil, fmt.Errorf("drawing: %w", context.Cause(ctx))
	}
}

func (g *Graph) search(ctx context.Context) (*Drawing, error) {
	blank := Drawing{Graph: g, size: complex(2*margin, 2*margin)}
	for i := range g.nodes {
		blank.captions = append(blank.captions, captionOf(&g.nodes[i]))
	}
	best, least, random := blank, math.Inf(1), rand.New(rand.NewPCG(1, 1))
	for attempt, spent := 0, 0; attempt < maxAttempts && spent < effort && len(g.nodes) > 0; attempt++ {
		d := blank
		if err := errors.Join(context.Cause(ctx), d.arrange(g.plan(attempt, random))); err != nil {
			return nil, fmt.Errorf("drawing: %w", err)
		}
		if cost := d.cost(); cost < least {
			best, least = d, cost
		}
		for _, r := range d.routes {
			spent += len(r)
		}
		spent += len(g.nodes)
	}
	best.finish()
	return &best, nil
}

// plan is how a graph is put to the library.
type plan struct {
	nodes, arcs []int  // in order
	upward      []bool // by arc
}

// plan makes tokens flow downwards, from where they start. Attempts differ in order, and in whether every marked place
// is a source, which suits a few cycles, or only where a search closes a cycle, which suits many processes.
func (g *Graph) plan(attempt int, random *rand.Rand) plan {
	p := plan{make([]int, len(g.nodes)), make([]int, len(g.arcs)), make([]bool, len(g.arcs))}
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
		p.upward[i] = attempt%2 == 0 && (a.tokens != "" || g.nodes[a.to].tokens != "")
	}
	// The library breaks the remaining cycles by a depth-first search in this order.
	first := slices.DeleteFunc(slices.Clone(p.nodes), func(n int) bool { return !marked[n] })
	p.nodes = append(first, slices.DeleteFunc(p.nodes, func(n int) bool { return marked[n] })...)
	return p
}

func (d *Drawing) arrange(p plan) error {
	in, position := dagro.DefaultLayoutInput(), make([]int, len(d.nodes))
	in.NodeSep, in.EdgeSep, in.MarginX, in.MarginY = nodeGap, arcGap, margin, margin
	in.RankSep = d.layerGap()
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
			edge.Width, edge.Height = textWidth(a.label, nameSize), nameSize
		}
		in.Edges = append(in.Edges, edge)
	}
	var out dagro.LayoutOutput
	if err := dagro.LayoutTyped(&in, &out); err != nil {
		return err
	}
	d.size, d.centres, d.routes = complex(out.Width, out.Height), make([]point, len(d.nodes)), make([]route, len(d.arcs))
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
	return min(14+5*slices.Max(degrees)+float64(len(d.arcs))/10, 140)
}

// body returns the bounds of a node's shape.
func (d *Drawing) body(n int) rectangle { return rectangle{d.centres[n], d.half(n)} }

func (d *Drawing) half(n int) point {
	c := &d.captions[n]
	switch d.nodes[n].shape {
	case circle:
		return complex(radius, radius)
	case word:
		return complex(c.width/2+5, c.height/2+2)
	default:
		return complex(max(c.width/2+8, radius), c.height/2+5)
	}
}

// room returns half the size that a node needs. A place keeps both sides free for its caption, so that chains are straight.
func (d *Drawing) room(n int) point {
	if c := &d.captions[n]; d.nodes[n].shape == circle && c.width > 0 {
		return complex(radius+gap+c.width, max(radius, c.height/2))
	}
	return d.half(n)
}

// cost says how untidy a drawing is, in pixels of arc.
func (d *Drawing) cost() (cost float64) {
	const perCrossing, perUpwardArc = 200, 40
	type segment struct{ from, to point }
	bands := map[float64][]segment{} // routes have a point in every layer, so only segments of one band can cross
	for _, r := range d.routes {
		if imag(r[0]) > imag(r[len(r)-1]) {
			cost += perUpwardArc
		}
		for i := 1; i < len(r); i++ {
			top := min(imag(r[i-1]), imag(r[i]))
			for _, other := range bands[top] {
				if cross(r[i-1], r[i], other.from, other.to) {
					cost += perCrossing
				}
			}
			bands[top] = append(bands[top], segment{r[i-1], r[i]})
			cost += cmplx.Abs(r[i] - r[i-1])
		}
	}
	return cost + real(d.size) + imag(d.size)
}
