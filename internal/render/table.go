package render

import (
	"fmt"
	"strings"
)

const (
	maxRows = 400 // of one list of steps; those of a longer one are left out in the middle
	maxCell = 56  // in bytes
)

// table aligns rows of ASCII cells, between which there may be notes.
type table struct {
	indent  string
	numeric []bool // by column: it is aligned to the right
	rows    [][]string
	widths  []int
}

func (t *table) row(cells ...string) {
	t.widths = append(t.widths, make([]int, max(0, len(cells)-len(t.widths)))...)
	for i, cell := range cells {
		t.widths[i] = max(t.widths[i], len(cell))
	}
	t.rows = append(t.rows, cells)
}

func (t *table) note(format string, args ...any) {
	t.rows = append(t.rows, []string{fmt.Sprintf(format, args...)})
}

// shows reports whether to show the ith of n steps, and notes where some are left out.
func (t *table) shows(i, n int) bool {
	if i == maxRows/2 && n > maxRows {
		t.note(".. %s left out, which --json has", counted(n-maxRows, "step"))
	}
	return i < maxRows/2 || i >= n-maxRows/2
}

func (t *table) write(out *strings.Builder) {
	for _, cells := range t.rows {
		var line strings.Builder
		for i, cell := range cells {
			width := -t.widths[i]
			if i < len(t.numeric) && t.numeric[i] {
				width = -width
			}
			fmt.Fprintf(&line, "%*s  ", width, cell)
		}
		out.WriteString(t.indent + strings.TrimRight(line.String(), " ") + "\n")
	}
}

func clip(cell string) string {
	if len(cell) <= maxCell {
		return cell
	}
	return cell[:maxCell-3] + "..."
}
