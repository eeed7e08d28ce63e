// Package encodings is the table of the choices in turning a question into clauses.
package encodings

import (
	"fmt"
	"slices"
	"strings"
)

// Choices picks a value for each key. The zero value is the defaults.
type Choices struct {
	AtMostOne     AtMostOne
	Cardinality   Cardinality
	PseudoBoolean PseudoBoolean
	Tseitin       Tseitin
	Integers      Integers
	PrefixCauses  PrefixCauses
	PrefixSignals PrefixSignals
	PrefixSteps   PrefixSteps
}

// AtMostOne is a way to say that at most one of some literals is true.
type AtMostOne uint8

// The encodings of at-most-one.
const (
	AtMostOneCommander AtMostOne = iota
	AtMostOnePairwise
	AtMostOneSequential
	AtMostOneProduct
	AtMostOneBinary
	AtMostOneNative
)

// Cardinality is a way to say that at least k of some literals are true.
type Cardinality uint8

// The encodings of cardinality.
const (
	CardinalityNative Cardinality = iota
	CardinalityTotaliser
	CardinalitySequential
	CardinalitySorting
)

// PseudoBoolean is a way to bound a weighted sum of literals.
type PseudoBoolean uint8

// The encodings of weighted sums.
const (
	PseudoBooleanNative PseudoBoolean = iota
	PseudoBooleanAdder
	PseudoBooleanBDD
)

// Tseitin is how much of a gate's definition is written.
type Tseitin uint8

// The variants of Tseitin's encoding.
const (
	TseitinPolarity Tseitin = iota
	TseitinFull
)

// Integers is a way to spell a bounded integer in literals.
type Integers uint8

// The encodings of integers.
const (
	IntegersBinary Integers = iota
	IntegersOrder
)

// PrefixCauses is how a configuration is kept closed under causes.
type PrefixCauses uint8

// The encodings of causality.
const (
	CausesOfEvents PrefixCauses = iota
	CausesOfConditions
)

// PrefixSignals is how the value of a signal is read off a configuration.
type PrefixSignals uint8

// The encodings of signals.
const (
	SignalsByDepth PrefixSignals = iota
	SignalsByParity
)

// PrefixSteps is what is counted to bound the length of a trace.
type PrefixSteps uint8

// The encodings of length.
const (
	StepsByChains PrefixSteps = iota
	StepsByEvents
)

// Key is one choice.
type Key struct {
	Name    string
	Summary string
	Values  []string // in the order of their constants, so the default comes first
	Engine  string   // the only engine that it affects, or ""

	field func(*Choices) *uint8
}

// Table lists the keys.
func Table() []Key {
	return []Key{
		{
			"at-most-one", "at most one of some literals; native is commander where the solver or file has no such constraint",
			[]string{"commander", "pairwise", "sequential", "product", "binary", "native"}, "",
			func(c *Choices) *uint8 { return (*uint8)(&c.AtMostOne) },
		},
		{
			"cardinality", "at least k of some literals; native is totaliser where the solver or file has no such constraint",
			[]string{"native", "totaliser", "sequential", "sorting-network"}, "",
			func(c *Choices) *uint8 { return (*uint8)(&c.Cardinality) },
		},
		{
			"pseudo-boolean", "a bound on a weighted sum; native is adder where the solver or file has no such constraint",
			[]string{"native", "adder", "bdd"}, "",
			func(c *Choices) *uint8 { return (*uint8)(&c.PseudoBoolean) },
		},
		{
			"tseitin", "the directions in which a gate is defined",
			[]string{"polarity", "full"}, "",
			func(c *Choices) *uint8 { return (*uint8)(&c.Tseitin) },
		},
		{
			"integers", "a bounded integer, for a solver or file that has none",
			[]string{"binary", "order"}, "",
			func(c *Choices) *uint8 { return (*uint8)(&c.Integers) },
		},
		{
			"prefix-causes", "what implies its causes: each event, or each consumed condition",
			[]string{"events", "conditions"}, "prefix",
			func(c *Choices) *uint8 { return (*uint8)(&c.PrefixCauses) },
		},
		{
			"prefix-signals", "a signal's value: by the depth of its last event, or the parity of all",
			[]string{"depth", "parity"}, "prefix",
			func(c *Choices) *uint8 { return (*uint8)(&c.PrefixSignals) },
		},
		{
			"prefix-steps", "what --shortest counts: positions in chains of events, or single events",
			[]string{"chains", "events"}, "prefix",
			func(c *Choices) *uint8 { return (*uint8)(&c.PrefixSteps) },
		},
	}
}

// Of returns the key's value in some choices.
func (k Key) Of(c Choices) string { return k.Values[*k.field(&c)] }

// Set applies a setting of the form KEY=VALUE, and returns its key.
func (c *Choices) Set(setting string) (Key, error) {
	name, value, _ := strings.Cut(setting, "=")
	var names []string
	for _, key := range Table() {
		if names = append(names, key.Name); key.Name != name {
			continue
		}
		i := slices.Index(key.Values, value)
		if i < 0 {
			return Key{}, fmt.Errorf("%q is no value of %s; its values are: %s", value, name, strings.Join(key.Values, ", "))
		}
		*key.field(c) = uint8(i)
		return key, nil
	}
	return Key{}, fmt.Errorf("there is no encoding key %q; the keys are: %s", name, strings.Join(names, ", "))
}
