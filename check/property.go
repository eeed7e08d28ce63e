package check

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/reach"
	"github.com/reachsat/reachsat/frontends/source"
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

// isSingle reports whether the property comes down to whether one predicate is reachable.
func (p Property) isSingle() bool {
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
			standard.parsed = sync.OnceValues(func() (*reach.Spec, error) { return reach.Parse(&source.File{Name: name, Text: standard.Text()}) })
			p.standard = &standard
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

// WithoutEvents returns the property in a form that all engines take, if its Reach text uses the events of the prefix
// only as Workcraft's texts do. The verdict on a safe net is the same. Explanations name transitions instead. It is not for exports.
func (p Property) WithoutEvents() Property {
	if p.language == reachText {
		p.spec = p.spec.WithoutEvents()
	}
	return p
}
