package check

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// Property is a question about a model, most often by a bad situation. It can be checked on many models, also concurrently.
// [Named], [Reach], [Invariant], [Formula] and [Never] make one.
type Property struct {
	Name string

	language  language
	text      string
	spec      *reach.Spec
	standard  *Standard
	formula   *formula.Formula
	situation *situation

	environment     *petri.Net
	environmentName string
}

func (p Property) String() string { return p.Name }

// IsStandard reports whether the property is one of [Standards], or of a program.
func (p Property) IsStandard() bool { return p.standard != nil }

// isDerived reports whether the property is one of programs or of VASS with balloons.
func (p Property) isDerived() bool {
	return p.language == balloonTarget || p.IsStandard() && p.standard.derived
}

// IsBound reports whether the property asks for a greatest number of tokens.
func (p Property) IsBound() bool { return p.formula != nil && p.formula.Kind == formula.Bound }

// IsSingle reports whether the property comes down to whether one predicate is reachable.
func (p Property) IsSingle() bool {
	return !p.IsBound() && !p.isPaired() && (p.standard == nil || p.standard.survey == nil)
}

// ContestName returns the name of the property in the Model Checking Contest, and whether its TRUE is our Violated.
func (p Property) ContestName() (name string, negated bool) {
	if p.IsStandard() && p.standard.examination != "" {
		return p.standard.examination, p.standard.Name == deadlockFreeness
	}
	return p.Name, false
}

// verdict is the one place where reachability becomes a verdict.
func (p Property) verdict(reachable bool) Verdict {
	wanted := p.formula != nil && p.formula.Kind != formula.Always || p.IsStandard() && p.standard.holdsIfReachable
	if reachable == wanted {
		return Holds
	}
	return Violated
}

// language is the way in which a property was given.
type language string

const (
	reachText       language = "reach"
	signalAssertion language = "assertion"
	standardName    language = "standard"
	contestFormula  language = "formula"
	balloonTarget   language = "vassb"
	goPredicate     language = "go"
)

// Reach returns the property that no reachable state satisfies a Reach text.
func Reach(name string, text *source.File) (Property, error) {
	return parseProperty(reachText, name, text)
}

// Invariant returns the property that every reachable state satisfies a signal assertion.
func Invariant(name string, text *source.File) (Property, error) {
	return parseProperty(signalAssertion, name, text)
}

// Formula returns the property of a contest formula, a LoLA formula or a file's own target. It holds if that is true.
// The name stands in if the formula has none.
func Formula(name string, f *formula.Formula) Property {
	if f == nil {
		return Property{Name: name, language: contestFormula} // which a check refuses
	}
	return Property{Name: cmp.Or(f.ID, name), language: contestFormula, formula: f}
}

// storedText is what [parseProperty] needs besides the language and the name.
func (p Property) storedText() string {
	if p.formula != nil {
		return p.formula.Text()
	}
	return p.text
}

func parseProperty(in language, name string, text *source.File) (p Property, err error) {
	if text == nil {
		return p, fmt.Errorf("the text of property %q is nil", name)
	}
	p = Property{Name: name, language: in, text: text.Text}
	switch in {
	case reachText:
		p.spec, err = reach.Parse(text)
	case signalAssertion:
		p.spec, err = reach.ParseAssertion(text)
	case standardName:
		var standard Standard
		if standard, err = FindStandard(name); err == nil {
			if p.standard = &standard; standard.Text() != "" {
				p.spec, err = reach.Parse(&source.File{Name: name, Text: standard.Text()})
			}
		}
	case contestFormula:
		var read []*formula.Formula
		if read, err = formula.Read(text); err == nil && len(read) != 1 {
			err = text.Whole("expected one formula")
		} else if err == nil {
			p.formula = read[0]
		}
	default:
		err = fmt.Errorf("there is no property language %q", in)
	}
	return p, err
}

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
		{Name: "quasi-liveness", Summary: "every transition can fire at some time", examination: "QuasiLiveness", survey: firings, holdsIfReachable: true},
		{Name: "stable-marking", Summary: "some place has the same number of tokens at all times", examination: "StableMarking", survey: changes},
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
