package report

import (
	"cmp"
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/reachsat/reachsat/bench/results"
)

// WriteCSV writes a row for each run.
func (r *Report) WriteCSV(w io.Writer) error {
	judges := map[results.Instance]judge{}
	for _, row := range r.rows {
		judges[row.Instance] = row.judge
	}
	lines := [][]string{each(fields(&results.Record{}, notRun), func(f field) string { return f.name })}
	for _, run := range r.records {
		lines = append(lines, each(fields(&run, judges[run.Instance].outcome(&run)), func(f field) string { return f.value }))
	}
	return csv.NewWriter(w).WriteAll(lines)
}

type field struct{ name, value string }

// fields are read by scripts: add new ones at the end.
func fields(r *results.Record, o outcome) []field {
	return []field{
		word("model", r.Model), word("property", r.Property), word("given", r.Given), word("family", r.Family), whole("size", r.Size),
		word("column", r.Column.String()), word("tool", r.Tool), word("engine", r.Engine), word("solver", r.Solver),
		word("encoding", r.Encoding), word("flags", r.Flags), whole("repeat", r.Repeat),
		word("status", r.Status), word("verdict", r.Verdict), word("value", r.Value),
		word("expected", cmp.Or(r.ExpectedValue, string(r.Expected))), word("wrong", strconv.FormatBool(o == wrong)), word("reason", r.Reason),
		decimal("seconds", r.Seconds), decimal("cpu_seconds", r.CPUSeconds), whole("peak_memory", r.PeakMemory),
		decimal("read", r.Phases.Read), decimal("reduce", r.Phases.Reduce), decimal("unfold", r.Phases.Unfold), decimal("encode", r.Phases.Encode),
		decimal("solve", r.Phases.Solve), decimal("decode", r.Phases.Decode), decimal("search", r.Phases.Search),
		whole("variables", r.Formula.Variables), whole("clauses", r.Formula.Clauses), whole("constraints", r.Formula.Constraints),
		whole("events", r.Prefix.Events), whole("conditions", r.Prefix.Conditions), whole("cutoffs", r.Prefix.Cutoffs),
		whole("solver_calls", r.SolverCalls), word("answering_engine", r.AnsweringEngine), word("answering_solver", r.AnsweringSolver),
		word("solver_version", r.SolverVersion), word("tool_version", r.ToolVersion), word("reachsat_version", r.Reachsat),
		decimal("time_limit", r.Limits.Seconds), whole("memory_limit", r.Limits.Memory), whole("threads", r.Threads),
		word("host", r.Machine.Host), word("cpu", r.Machine.CPU), word("started", when(!r.Started.IsZero(), r.Started.Format(time.RFC3339))),
		word("outcome", o),
	}
}

// Literal puts an apostrophe before what a spreadsheet would take for a formula.
func Literal(text string) string {
	if strings.IndexAny(strings.TrimLeft(text, " \t\r\n"), "=+-@") == 0 {
		return "'" + text
	}
	return text
}

func word[Text ~string](name string, value Text) field { return field{name, Literal(string(value))} }

func whole[Integer int | int64](name string, n Integer) field {
	return field{name, strconv.FormatInt(int64(n), 10)}
}

func decimal(name string, x float64) field { return field{name, strconv.FormatFloat(x, 'f', -1, 64)} }
