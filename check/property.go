package check

import (
	"embed"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/source"
)

// Property describes a bad situation. It can be checked on many nets, also concurrently.
type Property struct {
	Name string

	spec     *reach.Spec
	standard *Standard
}

// IsStandard reports whether the property is one of [Standards].
func (p Property) IsStandard() bool { return p.standard != nil }

// Reach returns the property that no reachable state satisfies a Reach text.
func Reach(name string, text *source.File) (Property, error) {
	spec, err := reach.Parse(text)
	return Property{Name: name, spec: spec}, err
}

// Invariant returns the property that every reachable state satisfies a signal assertion.
func Invariant(name string, text *source.File) (Property, error) {
	spec, err := reach.ParseAssertion(text)
	return Property{Name: name, spec: spec}, err
}

// Standard is a property that has a name.
type Standard struct {
	Name    string
	Summary string
	STGOnly bool

	byDefault    func(*petri.Net) bool
	ofSignals    bool // it presumes consistency, and follows the reading of dummies
	provenIfSafe bool // its text misses violations in an unsafe net
}

// The names that other checks depend on.
const (
	safeness         = "safeness"
	consistency      = "consistency"
	deadlockFreeness = "deadlock-freeness"
)

// Standards lists the standard properties.
func Standards() []Standard {
	always := func(*petri.Net) bool { return true }
	forSTGs := func(n *petri.Net) bool { return n.STG }
	return []Standard{
		{Name: safeness, Summary: "no place ever holds two tokens", byDefault: forSTGs},
		{Name: consistency, Summary: "each signal's rising and falling edges alternate", STGOnly: true, byDefault: forSTGs},
		{Name: deadlockFreeness, Summary: "some transition is always enabled", byDefault: always},
		{Name: "input-properness", Summary: "no input is triggered by an internal signal or disabled by a local one", STGOnly: true, ofSignals: true, byDefault: forSTGs},
		{Name: "output-persistency", Summary: "no enabled output or internal signal is disabled by another", STGOnly: true, ofSignals: true, byDefault: forSTGs},
		{Name: "csc", Summary: "states with equal signal values enable the same local signals", STGOnly: true, ofSignals: true},
		{Name: "usc", Summary: "different markings have different signal values", STGOnly: true, ofSignals: true, provenIfSafe: true},
	}
}

//go:embed properties/*.reach
var standardTexts embed.FS

// Text returns the Reach text that defines the property.
func (s Standard) Text() string {
	text, _ := standardTexts.ReadFile("properties/" + s.Name + ".reach")
	return string(text)
}

// FindStandard returns the standard property of a name.
func FindStandard(name string) (Standard, error) {
	var names []string
	for _, s := range Standards() {
		if s.Name == name {
			return s, nil
		}
		names = append(names, s.Name)
	}
	hint := source.Suggest(name, slices.Values(names))
	if hint == "" {
		hint = fmt.Sprintf("; the standard properties are %q", names)
	}
	return Standard{}, fmt.Errorf("there is no property %q%s", name, hint)
}

// Named returns the standard properties of some names.
func Named(names ...string) ([]Property, error) {
	properties := make([]Property, len(names))
	for i, name := range names {
		standard, err := FindStandard(name)
		if err != nil {
			return nil, err
		}
		if properties[i], err = Reach(name, &source.File{Name: name, Text: standard.Text()}); err != nil {
			return nil, &InternalError{err}
		}
		properties[i].standard = &standard
	}
	return properties, nil
}

// DefaultNames names the properties that are checked when none is asked for.
func DefaultNames(net *petri.Net) []string {
	var names []string
	for _, s := range Standards() {
		if s.byDefault != nil && s.byDefault(net) {
			names = append(names, s.Name)
		}
	}
	return names
}
