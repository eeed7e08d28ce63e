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
	Blank         string // is written in a plot without points
	Width, Height int    // in pixels, without the legend
	X, Y          Axis
	Series        []Series
}

// The library draws at whole units, so a pixel has two of them. The other lengths are in units.
const (
	unitsPerPixel = 2
	fontSize      = 26 // as in plot.css
	lineHeight    = 40
	padding       = 16
	maxLabel      = 56 // in characters
)

// WriteFile writes the plot as a document of its own.
func (p Plot) WriteFile(w io.Writer) error {
	return p.write(w, ` xmlns="http://www.w3.org/2000/svg"`, CSS)
}

// WriteInline writes the plot for a page that includes [CSS].
func (p Plot) WriteInline(w io.Writer) error { return p.write(w, "", "") }

func (p Plot) write(w io.Writer, attributes, css string) error {
	x, y := p.X.scale(), p.Y.scale()
	legend := p.legend()
	grid := chartdraw.Style{StrokeColor: drawing.Color{R: 128, G: 128, B: 128, A: 50}, StrokeWidth: 1.5}
	margins := chartdraw.Box{Top: padding, Left: padding, Right: 2 * padding, Bottom: 2*padding + lineHeight + legend.height()}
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
		legend.draw(r, chart.Height-legend.height())
	}}
	var svg strings.Builder
	if err := chart.Render(chartdraw.SVGWithCSS(css, ""), &svg); err != nil {
		return err
	}
	// The library's opening tag has neither a class nor a size.
	_, content, _ := strings.Cut(svg.String(), ">")
	_, err := fmt.Fprintf(w, `<svg%s class="plot" width="%d" height="%d" viewBox="0 0 %d %d">%s`+"\n",
		attributes, p.Width, chart.Height/unitsPerPixel, chart.Width, chart.Height, content)
	return err
}

func (p Plot) drawNames(r chartdraw.Renderer, canvas chartdraw.Box) {
	x, y := canvas.Center()
	upright := textStyle("name y")
	upright.TextRotationDegrees = 270
	if !slices.ContainsFunc(p.Series, func(s Series) bool { return len(s.Points) > 0 }) {
		chartdraw.Draw.Text(r, p.Blank, x, y, textStyle("name"))
	}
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
