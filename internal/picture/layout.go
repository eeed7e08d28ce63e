package picture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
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

// Drawing is a graph in which everything has a position.
type Drawing struct {
	*Graph
	bounds   rectangle
	captions []caption
	centres  []point
	sides    []point // on which each place has its caption, such as 1 for right and -1i for above
	routes   []route
}

// Layout puts the nodes in layers, or spreads them over the plane if that is much tidier. It always gives the same result.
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
		return nil, context.Cause(ctx)
	}
}

func (g *Graph) search(ctx context.Context) (*Drawing, error) {
	blank, random := Drawing{Graph: g}, rand.New(rand.NewPCG(1, 1))
	for i := range g.nodes {
		blank.captions = append(blank.captions, captionOf(&g.nodes[i]))
	}
	if len(g.nodes) == 0 {
		blank.bounds = blank.bounds.grown(margin)
		return &blank, nil
	}
	best, least, err := blank.inLayers(ctx, random)
	if err != nil {
		return nil, err
	}
	spread, cost := blank, math.Inf(1)
	if !g.flows || math.IsInf(least, 1) {
		spread, cost = blank.spreadOut(ctx, random)
	}
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case cost < least*layersBonus:
		best = spread
	default:
		best.straighten()
	}
	best.chooseSides()
	best.crop()
	return &best, nil
}

// layersBonus allows for what layers show and the cost does not: the direction of the flow.
const layersBonus = 0.7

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

// points returns how many all routes have.
func (d *Drawing) points() (count int) {
	for _, r := range d.routes {
		count += len(r)
	}
	return count
}

// How untidy a crossing and a square pixel are, in pixels of arc.
const (
	crossingCost = 200
	areaCost     = 1.0 / 150
)

// cost says how untidy a drawing is.
func (d *Drawing) cost() (cost float64) {
	type piece struct{ top, bottom point }
	var pieces []piece
	for _, r := range d.routes {
		points := r.outline()
		for i := 1; i < len(points); i++ {
			p := piece{points[i-1], points[i]}
			if imag(p.top) > imag(p.bottom) {
				p.top, p.bottom = p.bottom, p.top
			}
			pieces, cost = append(pieces, p), cost+cmplx.Abs(p.top-p.bottom)
		}
	}
	slices.SortFunc(pieces, func(a, b piece) int { return cmp.Compare(imag(a.top), imag(b.top)) })
	for i, p := range pieces {
		for j := i + 1; j < len(pieces) && imag(pieces[j].top) < imag(p.bottom); j++ {
			if cross(p.top, p.bottom, pieces[j].top, pieces[j].bottom) {
				cost += crossingCost
			}
		}
	}
	size := 2 * enclosing(d.centres).half
	return cost + areaCost*real(size)*imag(size)
}
