package check

import (
	"context"
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// Standard is a property that has a name.
type Standard struct {
	Name    string
	Summary string
	STGOnly bool

	byDefault    func(*petri.Net) bool
	ofSignals    bool   // it presumes consistency, and follows the reading of dummies
	provenIfSafe bool   // its text misses violations in an unsafe net
	examination  string // its name in the Model Checking Contest

	survey           func(*petri.Net) *survey // for one that has no text
	holdsIfReachable bool
	derived          bool // it is one of programs or of VASS with balloons

	paired func(*session, context.Context, *task) (Result, error) // for one about a parallel composition

	parsed func() (*reach.Spec, error) // its text, when first needed: a command names its properties several times
}

// The names that other checks depend on.
const (
	safeness         = "safeness"
	consistency      = "consistency"
	deadlockFreeness = "deadlock-freeness"
	mutexProtocol    = "mutex-protocol"
	conformation     = "conformation"
)

// Standards lists the standard properties.
func Standards() []Standard {
	always := func(*petri.Net) bool { return true }
	forSTGs := func(n *petri.Net) bool { return n.STG }
	withMutexes := func(n *petri.Net) bool { return len(n.Mutexes) > 0 }
	return []Standard{
		{Name: safeness, Summary: "no place ever holds two tokens", byDefault: forSTGs, examination: "OneSafe"},
		{Name: consistency, Summary: "each signal's rising and falling edges alternate", STGOnly: true, byDefault: forSTGs},
		{Name: deadlockFreeness, Summary: "some transition is always enabled", byDefault: always, examination: "ReachabilityDeadlock"},
		{Name: "quasi-liveness", Summary: "every transition can fire at some time", examination: "QuasiLiveness", survey: surveyFirings, holdsIfReachable: true},
		{Name: "stable-marking", Summary: "some place has the same number of tokens at all times", examination: "StableMarking", survey: surveyChanges},
		{Name: string(petri.InputProperness), Summary: "no input is triggered by an internal signal or disabled by a local one", STGOnly: true, ofSignals: true, byDefault: forSTGs},
		{Name: "output-persistency", Summary: "no enabled output or internal signal is disabled by another", STGOnly: true, ofSignals: true, byDefault: forSTGs},
		{Name: mutexProtocol, Summary: "the grants of each mutex place answer their requests as a mutex does", STGOnly: true, ofSignals: true, byDefault: withMutexes},
		{Name: "output-determinacy", Summary: "equal sequences of signal edges enable the same local signals", STGOnly: true, paired: (*session).settleDeterminacy},
		{Name: string(petri.DIInterface), Summary: "no input is triggered by an input", STGOnly: true, ofSignals: true},
		{Name: string(petri.NoLocalSelfTriggering), Summary: "no edge of a local signal triggers its next edge", STGOnly: true, ofSignals: true},
		{Name: "csc", Summary: "states with equal signal values enable the same local signals", STGOnly: true, ofSignals: true},
		{Name: "usc", Summary: "different markings have different signal values", STGOnly: true, ofSignals: true, provenIfSafe: true},
		{Name: "normalcy", Summary: "each local signal's next value is monotone in the signal values", STGOnly: true, ofSignals: true},
		{Name: conformation, Summary: "no output is enabled that the environment is not ready for", STGOnly: true, paired: (*session).settleConformation},
	}
}

//go:embed properties/*.reach
var standardTexts embed.FS

// Text returns the Reach text that defines the property, or "" if it takes many questions or a parallel composition.
func (s Standard) Text() string {
	text, _ := standardTexts.ReadFile("properties/" + s.Name + ".reach")
	return string(text)
}

// FindStandard returns the standard property of a name.
func FindStandard(name string) (Standard, error) { return findStandard(name) }

// findStandard also suggests some other names.
func findStandard(name string, others ...string) (Standard, error) {
	var names []string
	for _, s := range Standards() {
		if s.Name == name {
			return s, nil
		}
		names = append(names, s.Name)
	}
	hint := "; the standard properties are " + strings.Join(names, ", ")
	if meant := source.Complete(name, append(names, others...)); meant != "" {
		hint = fmt.Sprintf("; did you mean %q?", meant)
	} else if others != nil {
		hint += "; programs and VASS with balloons have " + strings.Join(others, ", ")
	}
	return Standard{}, fmt.Errorf("there is no property %q%s", name, hint)
}

// Named returns the properties of some names: those of [Standards], "assertions", "termination" and
// "fair-termination" for a program, and the last two and "target" for a VASS with balloons.
func Named(names ...string) ([]Property, error) {
	derived := append(derivedProperties(program.Properties()), derivedProperty(vassb.Reachability))
	derivedNames := slices.Collect(source.Names(derived, func(p Property) string { return p.Name }))
	properties := make([]Property, len(names))
	for i, name := range names {
		if known := slices.Index(derivedNames, name); known >= 0 {
			properties[i] = derived[known]
		} else if _, err := findStandard(name, derivedNames...); err != nil {
			return nil, err
		} else if properties[i], err = parseProperty(standardName, name, &source.File{}); err != nil {
			return nil, err
		}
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
