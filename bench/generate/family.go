// Package generate builds families of models of any size, with known verdicts: nets, STGs, counter systems,
// VASS with balloons and thread programs. It touches no file and calls no engine, so that the engines' tests can use it.
package generate

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// Target is the name of the property that a model's own target is unreachable.
const Target = "target"

// Known is a verdict that a family has at every size.
type Known struct {
	Property string // a standard property, or [Target]
	Holds    bool
}

// Verdict returns "holds" or "violated".
func (k Known) Verdict() string {
	if k.Holds {
		return "holds"
	}
	return "violated"
}

// Family is a model for each size N from Least to Greatest.
type Family struct {
	Name, Summary   string
	Least, Greatest int
	Extension       string // of the format that [Family.Write] uses, with its dot
	Known           []Known
	K               int // of a program: the known verdicts speak of the runs with K + 1 turns a thread

	// One of these makes the model.
	net  func(n int) *petri.Net
	text func(t text, n int)
}

// Find returns the family of a name.
func Find(name string) (Family, error) {
	var names []string
	for _, f := range Families() {
		if f.Name == name {
			return f, nil
		}
		names = append(names, f.Name)
	}
	return Family{}, fmt.Errorf("unknown family %q%s", source.Clip(name), source.Suggest(name, slices.Values(names)))
}

// FileName returns a name for the model of size n, such as buffer-8.ll_net.
func (f Family) FileName(n int) string { return fmt.Sprint(f.Name, "-", n, f.Extension) }

// CheckSize returns an error unless the family has a model of size n.
func (f Family) CheckSize(n int) error {
	if n < f.Least || n > f.Greatest {
		return fmt.Errorf("%s has sizes from %d to %d, and not %d", f.Name, f.Least, f.Greatest, n)
	}
	return nil
}

// Build returns the model of size n.
func (f Family) Build(n int) (*load.Model, error) {
	if err := f.CheckSize(n); err != nil {
		return nil, err
	} else if f.net != nil {
		return &load.Model{Net: f.net(n)}, nil
	}
	var file bytes.Buffer
	if err := f.Write(&file, n); err != nil {
		return nil, err
	}
	return load.Read(&file, f.FileName(n), "")
}

// Write writes the model of size n in the family's own format, with the known verdicts in a comment.
func (f Family) Write(w io.Writer, n int) error {
	if err := f.CheckSize(n); err != nil {
		return err
	}
	comment := f.Comment(n)
	if f.net == nil {
		t := text{bufio.NewWriter(w)}
		load.WriteComment(t.Writer, f.FileName(n), comment)
		f.text(t, n)
		return t.Flush()
	}
	conversion, err := (&load.Model{Net: f.net(n)}).Convert(context.Background(), f.FileName(n), "")
	if err != nil {
		return err
	}
	conversion.Comment = comment
	return conversion.Write(w)
}

// Comment returns the lines that describe the model of size n and its known verdicts.
func (f Family) Comment(n int) []string {
	lines := []string{fmt.Sprintf("%s, N = %d: %s", f.Name, n, f.Summary)}
	if f.K > 0 {
		lines[0] += fmt.Sprintf(" (k = %d)", f.K)
	}
	for _, k := range f.Known {
		lines = append(lines, fmt.Sprintf("%s: %s", k.Property, k.Verdict()))
	}
	return lines
}

// text writes a model in a language of its own.
type text struct{ *bufio.Writer }

func (t text) linef(format string, args ...any) { fmt.Fprintf(t, format+"\n", args...) }

// list fills a pattern with each number from first to last, and joins the results.
func list(pattern string, first, last int, separator string) string {
	var items []string
	for i := first; i <= last; i++ {
		items = append(items, fmt.Sprintf(pattern, i))
	}
	return strings.Join(items, separator)
}
