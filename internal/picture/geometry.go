package picture

import (
	"fmt"
	"math"
	"math/cmplx"
	"strings"
)

// point is x + iy, with y growing downwards.
type point = complex128

func towards(from, to point, distance float64) point {
	return from + cmplx.Rect(distance, cmplx.Phase(to-from))
}

func spell(p point) string { return fmt.Sprintf("%.1f %.1f", real(p), imag(p)) }

// rectangle reaches from its centre by half its size in each direction.
type rectangle struct{ centre, half point }

func enclosing(points []point) rectangle {
	low, high := points[0], points[0]
	for _, p := range points {
		low = complex(min(real(low), real(p)), min(imag(low), imag(p)))
		high = complex(max(real(high), real(p)), max(imag(high), imag(p)))
	}
	return rectangle{(low + high) / 2, (high - low) / 2}
}

func (r rectangle) grown(by float64) rectangle { return rectangle{r.centre, r.half + complex(by, by)} }

func (r rectangle) contains(p point) bool {
	return math.Abs(real(p-r.centre)) < real(r.half) && math.Abs(imag(p-r.centre)) < imag(r.half)
}

func (r rectangle) overlaps(other rectangle) bool {
	return rectangle{r.centre, r.half + other.half}.contains(other.centre)
}

// border returns where the ray from the centre to a point leaves the rectangle.
func (r rectangle) border(to point) point {
	d := cmplx.Rect(1, cmplx.Phase(to-r.centre))
	return towards(r.centre, to, min(real(r.half)/math.Abs(real(d)), imag(r.half)/math.Abs(imag(d))))
}

// meets reports whether a line through some points enters the rectangle.
func (r rectangle) meets(points ...point) bool {
	for i := 1; i < len(points); i++ {
		if r.meetsSegment(points[i-1], points[i]) {
			return true
		}
	}
	return false
}

func (r rectangle) meetsSegment(a, b point) bool {
	from, to := a-r.centre, b-r.centre
	if min(real(from), real(to)) > real(r.half) || max(real(from), real(to)) < -real(r.half) ||
		min(imag(from), imag(to)) > imag(r.half) || max(imag(from), imag(to)) < -imag(r.half) {
		return false
	}
	other := cmplx.Conj(r.half)
	return r.contains(a) || r.contains(b) || cross(from, to, -r.half, r.half) || cross(from, to, -other, other)
}

// cross reports whether the segments ab and cd do, other than at their ends.
func cross(a, b, c, d point) bool {
	side := func(from, to, p point) float64 { return imag(cmplx.Conj(to-from) * (p - from)) }
	return side(a, b, c)*side(a, b, d) < 0 && side(c, d, a)*side(c, d, b) < 0
}

func crossings(a, b []point) (count int) {
	for i := 1; i < len(a); i++ {
		for j := 1; j < len(b); j++ {
			if cross(a[i-1], a[i], b[j-1], b[j]) {
				count++
			}
		}
	}
	return count
}

// route is a line from its first point to its last. The points between pull it their way, as in a quadratic B-spline.
type route []point

// joint returns where the curve that point i controls ends.
func (r route) joint(i int) point {
	switch i {
	case 0:
		return r[0]
	case len(r) - 2:
		return r[i+1]
	}
	return (r[i] + r[i+1]) / 2
}

// apex returns the middle of the curve that point i controls.
func (r route) apex(i int) point { return (r.joint(i-1) + 2*r[i] + r.joint(i)) / 4 }

// middle returns a point on the line that is about half way.
func (r route) middle() point {
	if len(r) == 2 {
		return (r[0] + r[1]) / 2
	}
	if len(r)%2 == 0 {
		return r.joint(len(r)/2 - 1)
	}
	return r.apex(len(r) / 2)
}

// outline returns straight pieces that follow the line closely.
func (r route) outline() []point {
	if len(r) == 2 {
		return r
	}
	points := []point{r[0]}
	for i := 1; i < len(r)-1; i++ {
		points = append(points, r.apex(i), r.joint(i))
	}
	return points
}

func (r route) path() string {
	var d strings.Builder
	if d.WriteString("M" + spell(r[0])); len(r) == 2 {
		d.WriteString("L" + spell(r[1]))
	}
	for i := 1; i < len(r)-1; i++ {
		d.WriteString("Q" + spell(r[i]) + " " + spell(r.joint(i)))
	}
	return d.String()
}
