package exportfile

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

// Format is a file format for solvers.
type Format struct {
	Name              string // which is also its extension
	Weighted, Numbers bool   // what it holds besides clauses

	comment string // starts a comment line
	boolean string // comes before the number of a Boolean variable

	Write      func(io.Writer, iter.Seq[string], *cnf.Problem) error
	read       func(name, text string) ([]string, *cnf.Problem, error)
	readAnswer func(name, text string, p *cnf.Problem) (*cnf.Answer, error)
}

// Formats lists the formats, each of which holds more than the one before it.
func Formats() []Format {
	return []Format{
		{"cnf", false, false, "c", "", dimacs.Write, dimacs.Read, dimacs.ReadAnswer},
		{"opb", true, false, "*", "x", opb.Write, opb.Read, opb.ReadAnswer},
		{"smt2", true, true, ";", "b", smtlib.Write, smtlib.Read, smtlib.ReadAnswer},
	}
}

func findFormat(test func(Format) bool) (Format, bool) {
	formats := Formats()
	i := slices.IndexFunc(formats, test)
	return formats[max(i, 0)], i >= 0
}

// FormatNamed returns the format of a name.
func FormatNamed(name string) (Format, error) {
	format, ok := findFormat(func(f Format) bool { return f.Name == name })
	if !ok {
		return format, fmt.Errorf("there is no export format %q", name)
	}
	return format, nil
}

// formatOf tells an export's format by the comment with which it starts.
func formatOf(text string) (Format, bool) {
	return findFormat(func(f Format) bool { return strings.HasPrefix(strings.TrimSpace(text), f.comment+" ") })
}

// FormatFor returns the plainest format that holds all that a solver takes.
func FormatFor(c solvers.Capabilities) Format {
	format, _ := findFormat(func(f Format) bool { return (f.Weighted || !c.Weighted) && (f.Numbers || !c.Numbers) })
	return format
}
