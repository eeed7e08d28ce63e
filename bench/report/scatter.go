package report

import (
	"slices"

	"github.com/reachsat/reachsat/bench/report/internal/plot"
)

// scatter sets a column against the baseline. All such plots have the same axes, so that the page can put another pair in one.
func (r *Report) scatter(column int) picture {
	axis, edge := r.timeAxis(r.rows).WithEdge()
	line := func(class string, x1, y1, x2, y2 float64) plot.Series {
		return plot.Series{Kind: plot.Rule, Look: plot.Class(class), Points: []plot.Point{{X: x1, Y: y1}, {X: x2, Y: y2}}}
	}
	low := axis.Min
	p := plot.Plot{Width: 500, Height: 470, X: axis, Y: axis}
	p.X.Name, p.Y.Name = r.baselineLabel()+" ("+r.clock()+")", r.label(column)+" ("+r.clock()+")"
	dots := []plot.Series{
		{Name: "holds", Kind: plot.Dots, Look: plot.Nth(0)},
		{Name: "violated", Kind: plot.Dots, Look: plot.Nth(1)},
		{Name: "neither solves", Kind: plot.Dots, Look: plot.Class("neutral")},
	}
	place := func(c cell) float64 {
		if c.solved() {
			return c.seconds
		}
		return edge
	}
	for _, row := range r.rows {
		if x, y := row.best(r.baseline), row.cells[column]; x.ran() && y.ran() {
			kind := slices.Index([]bool{x.outcome == holds || y.outcome == holds, x.solved() || y.solved(), true}, true)
			dots[kind].Points = append(dots[kind].Points, plot.Point{X: place(x), Y: place(y)})
		}
	}
	p.Series = dots
	p.Series = append(p.Series, line("guide", low, low, edge, edge), line("guide", low, edge, edge, edge), line("guide", edge, low, edge, edge))
	if edge > 10*low {
		p.Series = append(p.Series, line("faint", low, 10*low, edge/10, edge), line("faint", 10*low, low, edge, edge/10))
	}
	return picture{Plot: p, Name: "scatter:" + r.label(column)}
}
