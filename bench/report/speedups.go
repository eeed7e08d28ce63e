package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aclements/go-moremath/stats"
)

func (r *Report) baselineLabel() string {
	if len(r.baseline) == 1 {
		return r.label(r.baseline[0])
	}
	return "the best of " + strings.Join(each(r.baseline, r.label), ", ")
}

// rivals are the columns outside the baseline.
func (r *Report) rivals() []int {
	return slices.DeleteFunc(r.allColumns(), func(c int) bool { return slices.Contains(r.baseline, c) })
}

// longEnough reports whether an instance takes the time that the options ask for.
func (r *Report) longEnough(base, c cell) bool {
	return base.seconds >= r.options.MinBaselineTime.Seconds() && max(base.seconds, c.seconds) >= r.options.MinTime.Seconds()
}

func (r *Report) speedup(base, c cell) (ratio float64, counts bool) {
	return base.seconds / c.seconds, base.solved() && c.solved() && r.longEnough(base, c)
}

func (r *Report) speedups() table {
	condition := "both solve"
	if least := r.options.MinTime; least > 0 {
		condition += fmt.Sprintf(" and either needs %g s", least.Seconds())
	}
	if least := r.options.MinBaselineTime; least > 0 {
		condition += fmt.Sprintf(" and the baseline needs %g s", least.Seconds())
	}
	t := table{
		Title: "Speed-up over " + r.baselineLabel(),
		Caption: "Speed-up and memory ratio are geometric means over the instances that " + condition + ". " +
			"Gained and lost are those that both ran and only one solves.",
		Header: []string{"column", "instances", "speed-up", "range", "slower on", "memory ratio", "gained", "lost"},
	}
	bases := each(r.rows, func(row row) cell { return row.best(r.baseline) })
	for _, column := range r.rivals() {
		var ratios, memory []float64
		var slower, gained, lost int
		for i, row := range r.rows {
			base, c := bases[i], row.cells[column]
			gained += count(c.solved() && base.ran() && !base.solved())
			lost += count(base.solved() && c.ran() && !c.solved())
			if ratio, counts := r.speedup(base, c); counts {
				ratios, slower = append(ratios, ratio), slower+count(ratio < 1)
				if base.memory > 0 && c.memory > 0 {
					memory = append(memory, c.memory/base.memory)
				}
			}
		}
		t.Rows = append(t.Rows, []string{r.label(column), integer(len(ratios)), figure(stats.GeoMean(ratios)), span(stats.Bounds(ratios)),
			integer(slower), figure(stats.GeoMean(memory)), integer(gained), integer(lost)})
	}
	return t
}

// instances has the time of each column, and each speed-up, on the instances that take long enough.
func (r *Report) instances() table {
	t := table{Title: "Instances", Caption: "Times are " + r.clock() + ".", Header: append([]string{"instance"}, r.labels()...)}
	rivals := r.rivals()
	for _, column := range rivals {
		t.Header = append(t.Header, "speed-up of "+r.label(column))
	}
	for _, row := range r.rows {
		base := row.best(r.baseline)
		if !slices.ContainsFunc(row.cells, func(c cell) bool { return r.longEnough(base, c) }) {
			continue
		}
		t.Rows = append(t.Rows, slices.Concat([]string{row.String()}, each(row.cells, cell.String), each(rivals, func(column int) string {
			ratio, counts := r.speedup(base, row.cells[column])
			if !counts {
				return none
			}
			return figure(ratio)
		})))
	}
	return t
}

// String is the time of a solved instance, or else the outcome.
func (c cell) String() string {
	switch {
	case c.solved():
		return figure(c.seconds)
	case c.ran():
		return string(c.outcome)
	}
	return none
}
