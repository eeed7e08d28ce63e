package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/bench/results"
)

// notes say what a reader must know before trusting the scores.
func (r *Report) notes() (notes []string) {
	for _, c := range conditions() {
		if !c.shared {
			continue
		}
		if values := c.values(r.records); len(values) > 1 {
			notes = append(notes, fmt.Sprintf("The runs differ in their %s: %s.", c.name, strings.Join(values, "; ")))
		}
	}
	var mixed int
	for _, row := range r.rows {
		for _, c := range row.cells {
			mixed += count(c.mixed)
		}
	}
	if mixed > 0 {
		notes = append(notes, fmt.Sprintf("In %s the repeats ended in different ways; the median run counts.", counted(mixed, "case")))
	}
	digests, edited := map[results.Instance]string{}, map[results.Instance]bool{}
	for _, run := range r.records {
		if digests[run.Instance] == "" {
			digests[run.Instance] = run.Digest
		} else if run.Digest != "" && run.Digest != digests[run.Instance] {
			edited[run.Instance] = true
		}
	}
	if len(edited) > 0 {
		notes = append(notes, fmt.Sprintf("For %s, the runs had different files under one name.", counted(len(edited), "instance")))
	}
	return append(notes, r.silentColumns()...)
}

// silentColumns says why a column gave up on everything, which mostly means a broken solver or a pattern that does not fit.
func (r *Report) silentColumns() (notes []string) {
	for column, label := range r.labels() {
		cells := slices.DeleteFunc(each(r.rows, func(row row) cell { return row.cells[column] }), func(c cell) bool { return !c.ran() })
		if !slices.ContainsFunc(cells, func(c cell) bool { return c.outcome != gaveUp }) {
			first := cells[0].typical
			notes = append(notes, fmt.Sprintf("%s gave up on every instance. On %v: %s", label, first.Instance, results.Printable(first.Reason)))
		}
	}
	return notes
}
