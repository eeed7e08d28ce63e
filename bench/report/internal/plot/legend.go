package plot

import (
	"image"
	"slices"

	"github.com/go-analyze/charts/chartdraw"
)

const keyWidth = 48

// legend has the named series on one line if they fit, and else in as many columns as do.
type legend struct {
	series  []Series
	columns []int // their left edges
}

func (p Plot) legend() legend {
	l := legend{series: slices.DeleteFunc(slices.Clone(p.Series), func(s Series) bool { return s.Name == "" })}
	ruler := chartdraw.SVG(0, 0)
	ruler.SetDPI(72)
	room := p.Width * unitsPerPixel
	for n := max(len(l.series), 1); ; n-- {
		widths, total := make([]int, n), 0
		for i, s := range l.series {
			widths[i%n] = max(widths[i%n], keyWidth+2*padding+chartdraw.Draw.MeasureText(ruler, clip(s.Name), textStyle("")).Width())
		}
		l.columns = nil
		for _, width := range widths {
			l.columns, total = append(l.columns, total), total+width
		}
		if total <= room || n == 1 {
			for i := range l.columns {
				l.columns[i] += max(room-total+padding, 0) / 2
			}
			return l
		}
	}
}

func (l legend) height() int {
	return (len(l.series) + len(l.columns) - 1) / len(l.columns) * lineHeight
}

func (l legend) draw(r chartdraw.Renderer, top int) {
	for i, s := range l.series {
		x, y := l.columns[i%len(l.columns)], top+i/len(l.columns)*lineHeight+lineHeight/2-padding/2
		start, middle, end := image.Pt(x, y), image.Pt(x+keyWidth/2, y), image.Pt(x+keyWidth, y)
		switch s.Kind {
		case Curve:
			s.Look.line(r, []image.Point{start, end}, "key")
			s.Look.marks(r, []image.Point{middle}, "key")
		case Dots:
			s.draw(r, []image.Point{end.Sub(image.Pt(markRadius, 0))}, "key")
		case Rule:
			s.draw(r, []image.Point{start, end}, "key")
		case Bars:
			s.draw(r, []image.Point{middle, end}, "key")
		}
		chartdraw.Draw.Text(r, clip(s.Name), end.X+padding*3/4, y+fontSize/3, textStyle("label "+s.Look.class))
	}
}
