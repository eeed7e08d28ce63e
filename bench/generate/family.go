// Package generate builds families of models of any size, with known verdicts: nets, STGs, counter systems,
// VASS with balloons and thread programs. It calls no engine, so that the engines' tests can use it.
package generate

import (
	"context"
	"fmt"
	"io"
	"slices"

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

// Family is a model for each size N from Least to Greatest.
type Family struct {
	Name, Summary   string
	Least, Greatest int
	Extension       string // of the format that [Family.Write] uses, with its dot
	Known           []Known
	K               int // of a program: the known verdicts speak of the runs with K + 1 turns a thread

	net func(n int) *petri.Net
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
	return Family{}, fmt.Errorf("unknown family %q%s", name, source.Suggest(name, slices.Values(names)))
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
	}
	return &load.Model{Net: f.net(n)}, nil
}

// Write writes the model of size n in the family's own format.
func (f Family) Write(w io.Writer, n int) error {
	m, err := f.Build(n)
	if err != nil {
		return err
	}
	conversion, err := m.Convert(context.Background(), f.FileName(n), "")
	if err != nil {
		return err
	}
	return conversion.Write(w)
}
