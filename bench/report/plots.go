package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/bench/report/internal/plot"
	"github.com/reachsat/reachsat/bench/results"
)

const nothingSolved = "nothing solved"

// picture is a plot with the name by which it is asked for.
type picture struct {
	plot.Plot
	Name, Caption string
}

// WritePlot writes one plot as SVG: "cactus", "cactus-all", "phases", "scatter:COLUMN" (against the baseline)
// or "growth:FAMILY:PROPERTY". What follows a colon may be left out where that leaves no doubt.
func (r *Report) WritePlot(w io.Writer, name string) error {
	all := r.pictures()
	var fitting []picture
	for _, p := range all {
		if p.Name == name {
			return p.WriteFile(w)
		} else if strings.HasPrefix(p.Name, name+":") {
			fitting = append(fitting, p)
		}
	}
	problem := "there are several plots %q:\n  %s"
	switch len(fitting) {
	case 1:
		return fitting[0].WriteFile(w)
	case 0:
		problem, fitting = "these results have no plot %q, only:\n  %s", all
	}
	return fmt.Errorf(problem, name, strings.Join(each(fitting, func(p picture) string { return p.Name }), "\n  "))
}

func (r *Report) pictures() []picture {
	return slices.Concat(r.cactuses(), each(r.rivals(), r.scatter), r.growths(), r.phases())
}

// timeAxis covers the times of the solved instances.
func (r *Report) timeAxis(rows []row) plot.Axis {
	low, high := math.Inf(1), 0.0
	for _, row := range rows {
		for _, c := range row.cells {
			if c.solved() {
				low, high = min(low, c.seconds), max(high, c.seconds)
			}
		}
	}
	if high == 0 {
		high = min(max(rows[0].limit, shortest), longest)
		low = high / 100
	}
	return plot.Log(r.clock(), low, high)
}

func (r *Report) cactuses() []picture {
	const how = "Each column's times in rising order: further right solves more, and lower is faster."
	common := r.common()
	if len(common) == len(r.rows) {
		return []picture{{r.cactus(common), "cactus", how}}
	}
	all := picture{r.cactus(r.rows), "cactus-all", "All instances. The columns ran different ones, so the curves cannot be compared."}
	all.Title = "The columns ran different instances"
	if len(common) == 0 {
		all.Name = "cactus"
		return []picture{all}
	}
	shared := picture{r.cactus(common), "cactus", how}
	shared.Title = "The instances that every column ran"
	return []picture{shared, all}
}

func (r *Report) cactus(rows []row) plot.Plot {
	curve := func(columns ...int) (points []plot.Point) {
		var times []float64
		for _, row := range rows {
			if c := row.best(columns); c.solved() {
				times = append(times, c.seconds)
			}
		}
		slices.Sort(times)
		for i, seconds := range times {
			points = append(points, plot.Point{X: float64(i + 1), Y: seconds})
		}
		return points
	}
	p := plot.Plot{Blank: nothingSolved, Width: 760, Height: 420,
		X: plot.Count("instances solved, of "+integer(len(rows)), len(rows)), Y: r.timeAxis(rows)}
	if len(r.columns) > 1 {
		p.Series = []plot.Series{{Name: virtualBest, Kind: plot.Rule, Look: plot.Class("best"), Points: curve(r.allColumns()...)}}
	}
	for c := range r.columns {
		p.Series = append(p.Series, plot.Series{Name: r.label(c), Look: plot.Nth(c), Points: curve(c)})
	}
	return roomy(p)
}

// growths has a plot for each question about a generated family that was run at several sizes.
func (r *Report) growths() (pictures []picture) {
	type question struct{ family, property string }
	var order []question
	groups := map[question][]row{}
	for _, row := range r.rows {
		if row.family == "" || row.size <= 0 {
			continue
		}
		q := question{results.Printable(row.family), row.Question()}
		if groups[q] = append(groups[q], row); len(groups[q]) == 2 {
			order = append(order, q)
		}
	}
	for _, q := range order {
		p := r.growth(groups[q])
		p.Title = q.family + ", " + q.property
		pictures = append(pictures, picture{Plot: p, Name: "growth:" + q.family + ":" + q.property})
	}
	return pictures
}

func (r *Report) growth(rows []row) plot.Plot {
	p := plot.Plot{Blank: nothingSolved, Width: 500, Height: 340,
		X: plot.Log("size", float64(rows[0].size), float64(rows[len(rows)-1].size)), Y: r.timeAxis(rows)}
	for column := range r.columns {
		curve := plot.Series{Name: r.label(column), Look: plot.Nth(column)}
		for _, row := range rows {
			if c := row.cells[column]; c.solved() {
				curve.Points = append(curve.Points, plot.Point{X: float64(row.size), Y: c.seconds})
			}
		}
		if len(curve.Points) > 0 {
			p.Series = append(p.Series, curve)
		}
	}
	return roomy(p)
}

// roomy enlarges a plot of many curves, whose legend would otherwise be taller than itself.
func roomy(p plot.Plot) plot.Plot {
	if len(p.Series) > 12 {
		p.Width, p.Height = 1000, 520
	}
	return p
}
