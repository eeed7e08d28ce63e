package picture

import (
	"math"
	"slices"
)

// maxStraightened is the most points of routes that are worth straightening, which takes quadratic time.
const maxStraightened = 1500

// straighten takes out the bends that the library puts in every layer, where that brings no arc onto a node or across another.
func (d *Drawing) straighten() {
	if d.points() > maxStraightened {
		return
	}
	between, outlines := map[[2]int]int{}, make([][]point, len(d.routes))
	for i, r := range d.routes {
		between[d.arcs[i].ends()]++
		outlines[i] = r.outline()
	}
	for i := range d.arcs {
		a := &d.arcs[i]
		if between[a.ends()] > 1 {
			continue
		}
		crossed := func(outline []point) (count int) {
			for j, other := range outlines {
				if j != i {
					count += crossings(outline, other)
				}
			}
			return count
		}
		most := crossed(outlines[i])
		adopt := func(bends ...point) bool {
			r := d.route(a, bends...)
			outline := r.outline()
			if d.obstacles(a, outline, d.room) > 0 || crossed(outline) > most {
				return false
			}
			d.routes[i], outlines[i] = r, outline
			return true
		}
		if adopt() || a.label != "" {
			continue
		}
		for bend := len(d.routes[i]) - 2; bend > 0; bend-- {
			r := d.routes[i]
			adopt(slices.Concat(r[1:bend], r[bend+1:len(r)-1])...)
		}
	}
}

// obstacles counts the nodes of other arcs that a line comes near, given half the size of each.
func (d *Drawing) obstacles(a *arc, outline []point, half func(node int) point) (count int) {
	for n := range d.nodes {
		if n != a.from && n != a.to && (rectangle{d.centres[n], half(n)}).grown(1.5*gap).meets(outline...) {
			count++
		}
	}
	return count
}

// route returns the line of an arc that bends towards some points, from border to border.
func (d *Drawing) route(a *arc, bends ...point) route {
	r := slices.Concat(route{d.centres[a.from]}, bends, route{d.centres[a.to]})
	last := len(r) - 1
	r[0], r[last] = d.border(a.from, r[1]), d.border(a.to, r[last-1])
	return r
}

func (d *Drawing) border(n int, to point) point {
	if d.nodes[n].shape == circle {
		return towards(d.centres[n], to, radius)
	}
	return d.body(n).border(to)
}

// captionBounds returns those of a node's caption on some side. That of a transition is 0.
func (d *Drawing) captionBounds(n int, side point) rectangle {
	half, distance := complex(d.captions[n].width/2, d.captions[n].height/2), radius+gap
	if real(side) != 0 && imag(side) != 0 {
		distance *= 0.7
	}
	return rectangle{d.centres[n] + complex(real(side)*(distance+real(half)), imag(side)*(distance+imag(half))), half}
}

// chooseSides puts each place's caption where it covers least, and returns how many arcs they all cover.
func (d *Drawing) chooseSides() (total int) {
	const coveredText = 10 // is as bad as so many arcs
	outlines, taken := make([][]point, len(d.routes)), make([]rectangle, len(d.nodes))
	for i, r := range d.routes {
		if outlines[i] = r.outline(); d.arcs[i].label != "" {
			taken = append(taken, weightBounds(d.arcs[i].label, r))
		}
	}
	for n := range d.nodes {
		taken[n] = d.body(n)
	}
	d.sides = make([]point, len(d.nodes))
	for n := range d.nodes {
		if d.nodes[n].shape != circle || d.captions[n].width == 0 {
			continue
		}
		least := math.MaxInt
		for _, side := range []point{1, -1, -1i, 1i, 1 - 1i, -1 - 1i, 1 + 1i, -1 + 1i} {
			bounds, covered := d.captionBounds(n, side).grown(1), 0
			for other, r := range taken {
				if other != n && bounds.overlaps(r) {
					covered += coveredText
				}
			}
			for i := 0; i < len(outlines) && covered < least; i++ {
				if bounds.meets(outlines[i]...) {
					covered++
				}
			}
			if covered < least {
				least, d.sides[n] = covered, side
			}
		}
		taken, total = append(taken, d.captionBounds(n, d.sides[n])), total+least
	}
	return total
}

func weightBounds(label string, r route) rectangle {
	return rectangle{r.middle(), complex(textWidth(label, nameSize)/2+1, nameSize/2)}
}

func (d *Drawing) crop() {
	var points []point
	include := func(r rectangle) { points = append(points, r.centre-r.half, r.centre+r.half) }
	for n := range d.nodes {
		include(d.body(n))
		include(d.captionBounds(n, d.sides[n]))
	}
	for i, r := range d.routes {
		include(weightBounds(d.arcs[i].label, r))
		points = append(points, r.outline()...)
	}
	d.bounds = enclosing(points).grown(margin)
}
