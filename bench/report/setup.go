package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/bench/results"
)

// condition is something about a run that its time depends on.
type condition struct {
	name string
	of   func(*results.Record) string // "" if it does not apply
	// shared conditions must be the same for times to be comparable.
	shared bool
}

func conditions() []condition {
	return []condition{
		{"machine", func(r *results.Record) string {
			m := r.Machine
			if m.Cores == 0 {
				return ""
			}
			// Memory is in whole GiB, as the nodes of a cluster differ by a few pages.
			return fmt.Sprintf("%s, %s, %.0f GiB, %s/%s", m.CPU, counted(m.Cores, "core"), float64(m.Memory)/(1<<30), m.OS, m.Arch)
		}, true},
		{"time limit", func(r *results.Record) string { return fmt.Sprintf("%g s", r.Limits.Seconds) }, true},
		{"memory limit", func(r *results.Record) string { return bytesText(float64(r.Limits.Memory)) }, true},
		{"threads", func(r *results.Record) string { return when(r.Threads > 0 && !r.Outside(), integer(r.Threads)) }, true},
		{"version of reachsat", func(r *results.Record) string { return r.Reachsat }, true},
		{"tools", func(r *results.Record) string { return when(r.ToolVersion != "", r.Tool+" "+r.ToolVersion) }, false},
		{"solvers", func(r *results.Record) string {
			return when(r.SolverVersion != "" && r.AnsweringSolver != "", r.AnsweringSolver+" "+r.SolverVersion)
		}, false},
		{"hosts", func(r *results.Record) string { return r.Machine.Host }, false},
		{"dates", func(r *results.Record) string { return when(!r.Started.IsZero(), r.Started.Format("2006-01-02")) }, false},
	}
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// values returns those that the condition has in the records, sorted.
func (c condition) values(records []results.Record) []string {
	seen := map[string]bool{}
	for i := range records {
		seen[c.of(&records[i])] = true
	}
	delete(seen, "")
	return each(slices.Sorted(maps.Keys(seen)), results.Printable)
}

// setup lists the machines, limits and versions.
func (r *Report) setup() (lines [][2]string) {
	for _, c := range conditions() {
		if values := c.values(r.records); len(values) > 0 {
			lines = append(lines, [2]string{c.name, strings.Join(values, "; ")})
		}
	}
	return lines
}

func (r *Report) extent() string {
	return fmt.Sprintf("%s of %s on %s", counted(len(r.records), "run"), counted(len(r.columns), "column"), counted(len(r.rows), "instance"))
}
