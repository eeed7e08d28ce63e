package check

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/dimacs"
	"github.com/reachsat/reachsat/encode/opb"
	"github.com/reachsat/reachsat/encode/smtlib"
	"github.com/reachsat/reachsat/solvers"
)

// ExportFormat is a file format for solvers.
type ExportFormat struct {
	Name string // which is also its extension

	weighted, numbers bool   // what it holds besides clauses
	comment           string // starts a comment line
	boolean           string // comes before the number of a Boolean variable

	write      func(io.Writer, iter.Seq[string], *cnf.Problem) error
	read       func(name, text string) ([]string, *cnf.Problem, error)
	readAnswer func(name, text string, p *cnf.Problem) (*cnf.Answer, error)
}

// ExportFormats lists the formats, each of which holds more than the one before it.
func ExportFormats() []ExportFormat {
	return []ExportFormat{
		{"cnf", false, false, "c", "", dimacs.Write, dimacs.Read, dimacs.ReadAnswer},
		{"opb", true, false, "*", "x", opb.Write, opb.Read, opb.ReadAnswer},
		{"smt2", true, true, ";", "b", smtlib.Write, smtlib.Read, smtlib.ReadAnswer},
	}
}

func findFormat(test func(ExportFormat) bool) (ExportFormat, bool) {
	formats := ExportFormats()
	i := slices.IndexFunc(formats, test)
	return formats[max(i, 0)], i >= 0
}

func formatNamed(name string) (ExportFormat, error) {
	format, ok := findFormat(func(f ExportFormat) bool { return f.Name == name })
	if !ok {
		return format, fmt.Errorf("there is no export format %q", name)
	}
	return format, nil
}

// formatOf tells an export's format by the comment with which it starts.
func formatOf(text string) (ExportFormat, bool) {
	return findFormat(func(f ExportFormat) bool { return strings.HasPrefix(strings.TrimSpace(text), f.comment+" ") })
}

// formatFor returns the plainest format that holds all that a solver takes.
func formatFor(c solvers.Capabilities) ExportFormat {
	format, _ := findFormat(func(f ExportFormat) bool { return (f.weighted || !c.Weighted) && (f.numbers || !c.Numbers) })
	return format
}
