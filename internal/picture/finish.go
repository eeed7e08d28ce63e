package picture

import (
	"math/cmplx"
	"slices"
)

// finish turns the library's routes, which join centres and bend in every layer, into those that a person would draw.
func (d *Drawing) finish() {
	between := map[[2]int]int{}
	ends := func(a *arc) [2]int { return [2]int{min(a.from, a.to), max(a.from, a.to)} }
	for i := range d.arcs {
		between[ends(&d.arcs[i])]++
	}
	for i := range d.arcs {
		a, r := &d.arcs[i], d.routes[i]
		if len(r) == 3 && between[ends(a)] == 1 && a.label == "" && d.isClear(a, r[0], r[2]) {
			r = route{r[0], r[2]}
		} else if a.label == "" {
			r = d.relaxed(a, r)
		}
		last := len(r) - 1
		r[0], r[last] = d.border(a.from, r[1]), d.border(a.to, r[last-1])
		d.routes[i] = r
	}
	d.chooseSides()
}

// relaxed leaves out the bends that are hardly any, and the first and the last if nothing is in the way.
func (d *Drawing) relaxed(a *arc, r route) route {
	for range 2 {
		if len(r) > 4 && d.isClear(a, r[0], r[2]) && cmplx.Abs(r[2]-r[0]) > 0.97*(cmplx.Abs(r[1]-r[0])+cmplx.Abs(r[2]-r[1])) {
			r = slices.Delete(r, 1, 2)
		}
		slices.Reverse(r)
	}
	kept := route{r[0]}
	for i := 1; i < len(r)-1; i++ {
		if i < 2 || i > len(r)-3 || slices.ContainsFunc(r[i-2:i+3], func(p point) bool { return real(p) != real(r[i]) }) {
			kept = append(kept, r[i])
		}
	}
	return append(kept, r[len(r)-1])
}

// isClear reports whether a straight piece of an arc keeps off the nodes that are not its own.
func (d *Drawing) isClear(a *arc, from, to point) bool {
	for n := range d.nodes {
		if n != a.from && n != a.to && (rectangle{d.centres[n], d.room(n)}).grown(gap).meets(from, to) {
			return false
		}
	}
	return true
}

func (d *Drawing) border(n int, to point) point {
	if d.nodes[n].shape == circle {
		return towards(d.centres[n], to, radius)
	}
	return d.body(n).border(to)
}

// captionBounds returns those of a node's caption. The side counts only for a place.
func (d *Drawing) captionBounds(n int, side float64) rectangle {
	c := &d.captions[n]
	bounds := rectangle{d.centres[n], complex(c.width/2, c.height/2)}
	if d.nodes[n].shape == circle {
		bounds.centre += complex(side*(radius+gap+c.width/2), 0)
	}
	return bounds
}

// chooseSides puts each place's caption where fewer arcs run.
func (d *Drawing) chooseSides() {
	votes := make([]int, len(d.nodes))
	for _, r := range d.routes {
		points := r.outline()
		for n := range d.nodes {
			if d.nodes[n].shape != circle {
				continue
			}
			for _, side := range []int{-1, 1} {
				bounds := d.captionBounds(n, float64(side)).grown(2)
				for i := 1; i < len(points); i++ {
					if bounds.meets(points[i-1], points[i]) {
						votes[n] -= side
						break
					}
				}
			}
		}
	}
	d.sides = make([]float64, len(d.nodes))
	for n, vote := range votes {
		if d.sides[n] = 1; vote < 0 {
			d.sides[n] = -1
		}
	}
}
