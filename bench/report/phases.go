package report

import (
	"github.com/aclements/go-moremath/vec"

	"github.com/reachsat/reachsat/bench/report/internal/plot"
	"github.com/reachsat/reachsat/bench/results"
)

func phaseNames() []string {
	return []string{"read", "reduce", "unfold", "encode", "solve", "decode", "search", "other"}
}

// phaseTimes ends with the time outside all phases, such as the start of the process. It is nil for a run that reports none.
func phaseTimes(run *results.Record) []float64 {
	p := run.Phases
	if p == (results.Phases{}) {
		return nil
	}
	times := []float64{p.Read, p.Reduce, p.Unfold, p.Encode, p.Solve, p.Decode, p.Search}
	return append(times, max(0, run.Seconds-vec.Sum(times)))
}

// phaseTotals adds up the solved instances of each column that reports phases.
func (r *Report) phaseTotals() (labels []string, totals [][]float64) {
	for column := range r.columns {
		total := make([]float64, len(phaseNames()))
		for _, row := range r.rows {
			if c := row.cells[column]; c.solved() {
				for phase, seconds := range phaseTimes(c.typical) {
					total[phase] += min(max(seconds, 0), longest)
				}
			}
		}
		if vec.Sum(total) > 0 {
			labels, totals = append(labels, r.label(column)), append(totals, total)
		}
	}
	return labels, totals
}

// phases is a plot of their shares, unless no column reports any.
func (r *Report) phases() []picture {
	labels, totals := r.phaseTotals()
	if len(labels) == 0 {
		return nil
	}
	p := plot.Plot{Width: 760, Height: 70 + 24*len(labels), X: plot.Count("share of the time on solved instances (%)", 100), Y: plot.Names(labels)}
	names := phaseNames()
	for phase, name := range names {
		bars := plot.Series{Name: name, Kind: plot.Bars, Look: plot.Nth(phase)}
		if phase == len(names)-1 {
			bars.Look = plot.Class("neutral")
		}
		for i, total := range totals {
			for _, upTo := range []int{phase, phase + 1} {
				bars.Points = append(bars.Points, plot.Point{X: 100 * vec.Sum(total[:upTo]) / vec.Sum(total), Y: -float64(i)})
			}
		}
		p.Series = append(p.Series, bars)
	}
	return []picture{{p, "phases", "The phases run from left to right in the order of the legend. “Other” is mostly the start of the process."}}
}

func (r *Report) phaseTable() table {
	t := table{Title: "Seconds by phase, on the instances that each column solves", Header: append([]string{"column"}, phaseNames()...)}
	labels, totals := r.phaseTotals()
	for i, label := range labels {
		t.Rows = append(t.Rows, append([]string{label}, each(totals[i], figure)...))
	}
	return t
}
