package plot

import (
	"fmt"
	"image"
	"math"

	"github.com/go-analyze/charts/chartdraw"
)

// Point is a pair of values.
type Point struct{ X, Y float64 }

// Kind says how the points of a series are drawn.
type Kind int

// The kinds of series.
const (
	Curve Kind = iota // a line, with as many marks as there is room for
	Dots              // marks alone
	Rule              // a line alone
	Bars              // a horizontal bar from each even point to the next one
)

// Series is a set of points with one look.
type Series struct {
	Name   string // in the legend; "" for none
	Kind   Kind
	Look   Look
	Points []Point
}

// Look is a colour, a dash pattern and a mark, so that none of them has to tell series apart alone.
type Look struct {
	class string
	mark  []image.Point // the corners of a polygon; none for a circle
}

// colours and dashes are the numbers of such classes in plot.css.
const colours, dashes = 7, 3

// Nth returns one of 42 looks that differ even without their dashes.
func Nth(n int) Look {
	marks := [][]image.Point{
		nil,
		{{0, -7}, {8, 7}, {-8, 7}},
		{{-6, -6}, {6, -6}, {6, 6}, {-6, 6}},
		{{0, -9}, {8, 0}, {0, 9}, {-8, 0}},
		{{0, 7}, {8, -7}, {-8, -7}},
		{{-7, -8}, {7, 0}, {-7, 8}},
	}
	return Look{fmt.Sprintf("series-%d colour-%d dash-%d", n, n%colours, n/colours%dashes), marks[n%len(marks)]}
}

// Class returns the look of a class in plot.css: "best", "guide", "faint" or "neutral". Its mark is a cross.
func Class(name string) Look {
	return Look{"series-" + name + " " + name, []image.Point{{-6, -6}, {6, 6}, {0, 0}, {-6, 6}, {6, -6}, {0, 0}}}
}

// Distances in the units of the picture.
const (
	markRadius  = 7
	markSpacing = 40 // along a curve
	resolution  = 4  // points that are closer look like one, so a plot's size does not grow with their number
	barHeight   = 34
)

func (s Series) draw(r chartdraw.Renderer, at []image.Point, role string) {
	switch s.Kind {
	case Curve:
		s.Look.line(r, spaced(at, resolution), role)
		s.Look.marks(r, spaced(at, markSpacing), role)
	case Dots:
		s.Look.marks(r, distinct(at), role+" dot")
	case Rule:
		s.Look.line(r, spaced(at, resolution), role)
	case Bars:
		for i := 0; i < len(at); i += 2 {
			box := chartdraw.Box{Left: at[i].X, Right: at[i+1].X, Top: at[i].Y - barHeight/2, Bottom: at[i].Y + barHeight/2}
			chartdraw.Draw.Box(r, box, chartdraw.Style{ClassName: role + " bar " + s.Look.class})
		}
	}
}

func (l Look) line(r chartdraw.Renderer, at []image.Point, role string) {
	r.SetClassName(role + " line " + l.class)
	trace(r, image.Point{}, at)
	r.Stroke()
}

func (l Look) marks(r chartdraw.Renderer, at []image.Point, role string) {
	r.SetClassName(role + " mark " + l.class)
	for _, p := range at {
		if l.mark == nil {
			r.Circle(markRadius, p.X, p.Y)
		} else {
			trace(r, p, l.mark)
			r.Close()
		}
		r.FillStroke()
	}
}

func trace(r chartdraw.Renderer, origin image.Point, corners []image.Point) {
	step := r.MoveTo
	for _, corner := range corners {
		step(origin.X+corner.X, origin.Y+corner.Y)
		step = r.LineTo
	}
}

// spaced keeps the ends of a line, and between them the points that are a distance from the last one kept.
func spaced(line []image.Point, distance float64) (kept []image.Point) {
	for i, p := range line {
		if i == 0 || i == len(line)-1 {
			kept = append(kept, p)
		} else if gap := p.Sub(kept[len(kept)-1]); math.Hypot(float64(gap.X), float64(gap.Y)) >= distance {
			kept = append(kept, p)
		}
	}
	return kept
}

func distinct(points []image.Point) (kept []image.Point) {
	seen := map[image.Point]bool{}
	for _, p := range points {
		if square := p.Div(markRadius); !seen[square] {
			seen[square] = true
			kept = append(kept, p)
		}
	}
	return kept
}
