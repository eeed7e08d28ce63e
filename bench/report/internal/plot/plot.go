// Package plot draws series of points as SVG. It knows nothing of benchmarks and touches no file.
//
// Everything in a picture is styled by class, so that a page can give it other colours.
package plot

import (
	_ "embed"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"github.com/go-analyze/charts/chartdraw"
	"github.com/go-analyze/charts/chartdraw/drawing"
)

// CSS styles the pictures, for a white ground.
//
//go:embed plot.css
var CSS string

// Plot is a picture with its legend below it.
type Plot struct {
	Title         string
	Width, Height int // in pixels, without the legend
	X, Y          Axis
	Series        []Series
}

// The library draws at whole units, so a pixel has two of them. The other lengths are in units.
const (
	unitsPerPixel = 2
	fontSize      = 26 // as in plot.css
	lineHeight    = 40
	padding       = 16
	keyWidth      = 56
	maxLabel      = 56 // in characters
)

// WriteFile writes the plot as a document of its own.
func (p Plot) WriteFile(w io.Writer) error { return p.write(w, CSS) }

// WriteInline writes the plot for a page that includes [CSS].
func (p Plot) WriteInline(w io.Writer) error { return p.write(w, "") }

func (p Plot) write(w io.Writer, css string) error {
	x, y := p.X.scale(), p.Y.scale()
	legend := p.legend()
	grid := chartdraw.Style{StrokeColor: drawing.Color{R: 128, G: 128, B: 128, A: 50}, StrokeWidth: 1.5}
	margins := chartdraw.Box{Top: padding, Left: padding, Right: 2 * padding, Bottom: padding + lineHeight + legend.height()}
	if p.Title != "" {
		margins.Top += lineHeight
	}
	if p.Y.Name != "" {
		margins.Left += lineHeight
	}
	chart := chartdraw.Chart{
		Width: p.Width * unitsPerPixel, Height: p.Height*unitsPerPixel + legend.height(), DPI: 72,
		Background: chartdraw.Style{ClassName: "ground", Padding: margins},
		Canvas:     chartdraw.Style{ClassName: "canvas"},
		XAxis:      chartdraw.XAxis{Range: x, Style: textStyle("axis"), GridLines: p.X.grid(), GridMajorStyle: grid},
		YAxis: chartdraw.YAxis{Range: y, Style: textStyle("axis"), GridLines: p.Y.grid(), GridMajorStyle: grid,
			AxisType: chartdraw.YAxisSecondary /* on the left */, Zero: chartdraw.GridLine{Style: chartdraw.Hidden()}},
		YAxisSecondary: chartdraw.HideYAxis(),
		Series:         []chartdraw.Series{chartdraw.ContinuousSeries{}}, // it wants one, but has only round marks
	}
	chart.Elements = []chartdraw.Renderable{func(r chartdraw.Renderer, canvas chartdraw.Box, _ chartdraw.Style) {
		r.ResetStyle()
		for _, s := range p.Series {
			at := make([]image.Point, len(s.Points))
			for i, point := range s.Points {
				at[i] = image.Pt(canvas.Left+x.Translate(point.X), canvas.Bottom-y.Translate(point.Y))
			}
			s.draw(r, at, "data")
		}
		p.drawNames(r, canvas)
		legend.draw(r, chart.Width, chart.Height-legend.height())
	}}
	var svg strings.Builder
	if err := chart.Render(chartdraw.SVGWithCSS(css, ""), &svg); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, `<svg class="plot" width="%d" height="%d"%s`+"\n",
		p.Width, chart.Height/unitsPerPixel, strings.TrimPrefix(svg.String(), "<svg"))
	return err
}

func (p Plot) drawNames(r chartdraw.Renderer, canvas chartdraw.Box) {
	x, y := canvas.Center()
	upright := textStyle("name y")
	upright.TextRotationDegrees = 270
	chartdraw.Draw.Text(r, clip(p.Title), x, canvas.Top-padding, textStyle("name title"))
	chartdraw.Draw.Text(r, clip(p.X.Name), x, canvas.Bottom+2*lineHeight, textStyle("name x"))
	chartdraw.Draw.Text(r, clip(p.Y.Name), padding+fontSize*3/4, y, upright)
}

func textStyle(class string) chartdraw.Style {
	return chartdraw.Style{ClassName: class, FontStyle: chartdraw.FontStyle{Font: chartdraw.GetDefaultFont(), FontSize: fontSize}}
}

// clip shortens a label in the middle, since those of one plot often differ only at the end.
func clip(label string) string {
	if runes := []rune(label); len(runes) > maxLabel {
		return string(runes[:maxLabel/3]) + "…" + string(runes[len(runes)-maxLabel*2/3:])
	}
	return label
}

// legend lists the named series in as many columns as fit.
type legend struct {
	series         []Series
	columns, pitch int
}

func (p Plot) legend() legend {
	l := legend{series: slices.DeleteFunc(slices.Clone(p.Series), func(s Series) bool { return s.Name == "" }), pitch: 1}
	ruler := chartdraw.SVG(0, 0)
	ruler.SetDPI(72)
	for _, s := range l.series {
		l.pitch = max(l.pitch, keyWidth+3*padding+chartdraw.Draw.MeasureText(ruler, clip(s.Name), textStyle("")).Width())
	}
	l.columns = max(1, min(len(l.series), p.Width*unitsPerPixel/l.pitch))
	return l
}

func (l legend) height() int { return (len(l.series) + l.columns - 1) / l.columns * lineHeight }

func (l legend) draw(r chartdraw.Renderer, width, top int) {
	left := max(padding, (width-l.columns*l.pitch)/2+padding)
	for i, s := range l.series {
		x, y := left+i%l.columns*l.pitch, top+i/l.columns*lineHeight+lineHeight/2-padding/2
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
