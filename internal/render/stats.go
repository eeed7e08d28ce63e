package render

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/internal/stats"
)

// Figures are the statistics of a call, with what only the command knows.
type Figures struct {
	check.Stats
	Solver, SolverVersion string
	PeakMemory            int64 // in bytes
}

type jsonStats struct {
	Phases        map[string]float64 `json:"phases"`
	Engines       map[string]float64 `json:"engines,omitempty"`
	Net           jsonNetSize        `json:"net,omitzero"`
	Reduced       *jsonNetSize       `json:"reduced,omitempty"`
	Prefix        jsonPrefixSize     `json:"prefix,omitzero"`
	Formula       jsonFormulaSize    `json:"formula,omitzero"`
	SolverCalls   int                `json:"solver_calls,omitempty"`
	SolverVersion string             `json:"solver_version,omitempty"`
	Depth         int                `json:"depth,omitempty"`
	States        int                `json:"states,omitempty"`
	PeakMemory    int64              `json:"peak_memory,omitempty"`
}

type jsonNetSize struct {
	Places      int `json:"places"`
	Transitions int `json:"transitions"`
	Arcs        int `json:"arcs"`
}

type jsonPrefixSize struct {
	Events     int  `json:"events"`
	Conditions int  `json:"conditions"`
	Cutoffs    int  `json:"cutoffs"`
	Complete   bool `json:"complete"`
}

type jsonFormulaSize struct {
	Variables   int `json:"variables"`
	Clauses     int `json:"clauses"`
	Constraints int `json:"constraints"`
}

func (f *Figures) json() *jsonStats {
	if f == nil {
		return nil
	}
	spelled := &jsonStats{
		Phases: map[string]float64{}, Engines: map[string]float64{},
		Net: jsonNetSize(f.Net), Reduced: (*jsonNetSize)(f.Reduced), Prefix: jsonPrefixSize(f.Prefix), Formula: jsonFormulaSize(f.Formula),
		SolverCalls: f.SolverCalls, SolverVersion: f.SolverVersion, Depth: f.Depth, States: f.States, PeakMemory: f.PeakMemory,
	}
	for phase, spent := range f.Phases {
		spelled.Phases[check.Phase(phase).String()] = seconds(spent)
	}
	for engine, spent := range f.Engines {
		spelled.Engines[engine] = seconds(spent)
	}
	return spelled
}

// Text spells the figures as lines, leaving out what does not apply.
func (f *Figures) Text(elapsed time.Duration) string {
	var out strings.Builder
	row := func(label, format string, args ...any) {
		fmt.Fprintf(&out, "  %-9s%s\n", label+":", fmt.Sprintf(format, args...))
	}
	out.WriteString("statistics\n")
	row("time", "%s", duration(elapsed))
	var phases, engines []string
	for phase, spent := range f.Phases {
		if spent > 0 {
			phases = append(phases, fmt.Sprint(check.Phase(phase), " ", duration(spent)))
		}
	}
	row("phases", "%s", inRows(phases))
	for _, name := range slices.SortedFunc(maps.Keys(f.Engines), func(a, b string) int { return cmp.Compare(f.Engines[b], f.Engines[a]) }) {
		engines = append(engines, name+" "+duration(f.Engines[name]))
	}
	if engines != nil {
		row("engines", "%s", inRows(engines))
	}
	if f.Net != (stats.NetSize{}) {
		row("net", "%s", netSize(f.Net))
	}
	if f.Reduced != nil {
		row("reduced", "%s", netSize(*f.Reduced))
	}
	if p := f.Prefix; p.Events > 0 {
		row("prefix", "%s, %s, %s%s", number(p.Events, "event"), number(p.Conditions, "condition"), number(p.Cutoffs, "cut-off"),
			map[bool]string{false: " (unfinished)"}[p.Complete])
	}
	if size := f.Formula; size != (stats.FormulaSize{}) {
		row("formula", "%s, %s, %s", number(size.Variables, "variable"), number(size.Clauses, "clause"), number(size.Constraints, "constraint"))
	}
	if f.SolverCalls > 0 {
		row("solver", "%s", strings.TrimSuffix(number(f.SolverCalls, "call")+", "+strings.TrimSpace(f.Solver+" "+f.SolverVersion), ", "))
	}
	if f.Depth > 0 {
		row("depth", "%d", f.Depth)
	}
	if f.States > 0 {
		row("states", "%s", humanize.Comma(int64(f.States)))
	}
	row("memory", "%s at the peak", humanize.IBytes(uint64(f.PeakMemory)))
	return out.String()
}

// inRows lists items in lines that fit a narrow terminal.
func inRows(items []string) string {
	var rows []string
	for row := range slices.Chunk(items, 3) {
		rows = append(rows, strings.Join(row, ", "))
	}
	return strings.Join(rows, ",\n"+strings.Repeat(" ", 11))
}

func netSize(size stats.NetSize) string {
	return fmt.Sprintf("%s, %s, %s", number(size.Places, "place"), number(size.Transitions, "transition"), number(size.Arcs, "arc"))
}

func duration(d time.Duration) string {
	if d >= time.Second {
		return fmt.Sprintf("%.2f s", d.Seconds())
	}
	return fmt.Sprintf("%.2f ms", 1000*d.Seconds())
}
