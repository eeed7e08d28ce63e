package report

import (
	_ "embed"
	"html/template"
	"io"
	"strings"

	"github.com/reachsat/reachsat/bench/report/internal/plot"
	"github.com/reachsat/reachsat/bench/results"
)

var (
	//go:embed page/report.html
	pageLayout string
	//go:embed page/report.css
	pageStyle string
	//go:embed page/plots.js
	plotsScript string
	//go:embed page/instances.js
	instancesScript string
)

// Limits on what a page shows, past which it would be slow to open and no easier to read.
const (
	maxScatters = 4
	maxGrowths  = 60
)

// page is what page/report.html shows.
type page struct {
	Extent, Alarm, Clock     string
	Disagreements, Notes     []string
	Tables                   []table
	Cactuses, Growths, Phase []picture
	Scatters                 []pair
	OmittedGrowths           int
	PhaseTable               table
	Setup                    [][2]string
	Data                     pageData
	PlotStyle, Style         template.CSS
	Script                   template.JS
}

// pair is a scatter plot, with its columns as indices into [pageData.Columns]. X is -1 for a baseline of several.
type pair struct {
	picture
	XColumn, YColumn int
}

// pageData is what the scripts make the table of instances from, and further scatter plots.
type pageData struct {
	Columns  []string  `json:"columns"`
	Baseline []int     `json:"baseline"`
	Clock    string    `json:"clock"`
	Axis     []float64 `json:"axis"` // of the scatter plots: least, greatest, and the edge for the unsolved
	Rows     []pageRow `json:"rows"`
}

type pageRow struct {
	Model    string      `json:"model"`
	Property string      `json:"property"`
	Cells    []*pageCell `json:"cells"` // nil where a column was not run
}

// pageCell has short keys, as there may be 100,000.
type pageCell struct {
	Outcome outcome `json:"o"`
	Seconds float32 `json:"s"`
	Value   string  `json:"v,omitempty"`
	Reason  string  `json:"r,omitempty"`
}

// WriteHTML writes a page that needs no other file.
func (r *Report) WriteHTML(w io.Writer) error {
	layout, err := template.New("report.html").Funcs(template.FuncMap{"svg": inline}).Parse(pageLayout)
	if err != nil {
		return err
	}
	growths := r.growths()
	p := page{
		Extent: r.extent(), Alarm: r.alarm(), Disagreements: r.disagreementLines(), Notes: r.notes(), Clock: r.clock(),
		Tables: append(r.summary(), r.speedups()), Cactuses: r.cactuses(), Phase: r.phases(), PhaseTable: r.phaseTable(),
		Growths: growths[:min(len(growths), maxGrowths)], OmittedGrowths: max(0, len(growths)-maxGrowths),
		Setup: r.setup(), Data: r.pageData(),
		PlotStyle: template.CSS(plot.CSS), Style: template.CSS(pageStyle), Script: template.JS(instancesScript + plotsScript),
	}
	rivals, baseline := r.rivals(), -1
	if len(r.baseline) == 1 {
		baseline = r.baseline[0]
	}
	for _, column := range rivals[:min(len(rivals), maxScatters)] {
		p.Scatters = append(p.Scatters, pair{r.scatter(column), baseline, column})
	}
	return layout.Execute(w, p)
}

func inline(p plot.Plot) (template.HTML, error) {
	var svg strings.Builder
	err := p.WriteInline(&svg)
	return template.HTML(svg.String()), err // the plotting library has escaped the names
}

func (r *Report) pageData() pageData {
	axis, edge := r.timeAxis(r.rows).WithEdge()
	return pageData{r.labels(), r.baseline, r.clock(), []float64{axis.Min, axis.Max, edge}, each(r.rows, func(row row) pageRow {
		return pageRow{results.Printable(row.Model), row.Question(), each(row.cells, func(c cell) *pageCell {
			if !c.ran() {
				return nil
			}
			return &pageCell{c.outcome, float32(c.seconds), c.typical.Value, when(c.outcome != timedOut, c.typical.Reason)}
		})}
	})}
}
