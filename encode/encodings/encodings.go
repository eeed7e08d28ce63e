// Package encodings is the table of the choices in turning a question into clauses. It names the encodings of
// package cnf, and lets a program add its own. It knows no model and no solver.
package encodings

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/reachsat/reachsat/encode/cnf"
)

// Choices picks a value for each key. The zero value is the defaults.
type Choices struct {
	Clauses cnf.Choices

	// Of the lowering of a prefix.
	CausesOfConditions bool // each consumed condition implies its cause, and not each event its causes
	SignalsByParity    bool // a signal's value is the parity of its events, and not that of the last one's depth
	StepsByEvents      bool // a bound on length counts events, and not positions in chains
	Deadlock           Deadlock

	names map[string]string // of the values that were set, by key; copies share it, so it is never changed
}

// Deadlock is a way to say that a configuration of a prefix enables nothing.
type Deadlock uint8

// The encodings of deadlock.
const (
	DeadlockByShape Deadlock = iota // whichever of the others suits the prefix
	DeadlockByPlaces
	DeadlockByEvents
)

// Key is one choice.
type Key struct {
	Name    string
	Summary string
	Values  []string // the default comes first
	Engine  string   // the only engine that it affects, or ""

	values []Value
}

// Value is an encoding with its name. [AtMostOne], [Cardinality] and [PseudoBoolean] make one.
type Value struct {
	key, name string
	choose    func(*Choices)
	empty     bool // it has no function, which stands for the default
}

// AtMostOne returns the value that "at-most-one=NAME" chooses.
func AtMostOne(name string, encode cnf.AtMostOne) Value {
	return Value{atMostOneKey, name, func(c *Choices) { c.Clauses.AtMostOne = encode }, encode == nil}
}

// Cardinality returns the value that "cardinality=NAME" chooses.
func Cardinality(name string, encode cnf.Cardinality) Value {
	return Value{cardinalityKey, name, func(c *Choices) { c.Clauses.Cardinality = encode }, encode == nil}
}

// PseudoBoolean returns the value that "pseudo-boolean=NAME" chooses.
func PseudoBoolean(name string, encode cnf.PseudoBoolean) Value {
	return Value{pseudoBooleanKey, name, func(c *Choices) { c.Clauses.PseudoBoolean = encode }, encode == nil}
}

// String returns the setting that chooses the value: KEY=NAME.
func (v Value) String() string { return v.key + "=" + v.name }

// Validate returns an error unless a program's own value has a function, and a name that can stand in an export's header.
func (v Value) Validate() error {
	unfit := func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }
	if v.choose == nil || v.empty || v.name == "" || strings.ContainsFunc(v.name, unfit) {
		return fmt.Errorf("the encoding %q needs a function, and a name of one word in ASCII", v)
	}
	return nil
}

// Of returns the name of the key's value in choices that [Choices.Set] has made.
func (k Key) Of(c Choices) string {
	if name, set := c.names[k.Name]; set {
		return name
	}
	return k.Values[0]
}

// Set applies a setting of the form KEY=VALUE, and returns its key. A program's own values come before the table's.
func (c *Choices) Set(setting string, own ...Value) (Key, error) {
	name, value, _ := strings.Cut(setting, "=")
	var keys []string
	for _, k := range Table() {
		if keys = append(keys, k.Name); k.Name != name {
			continue
		}
		ofKey := slices.DeleteFunc(slices.Clone(own), func(v Value) bool { return v.key != name })
		all := key(name, "", append(ofKey, k.values...)...)
		i := slices.Index(all.Values, value)
		if i < 0 {
			return Key{}, fmt.Errorf("%q is no value of %s; its values are: %s", value, name, strings.Join(all.Values, ", "))
		}
		all.values[i].choose(c)
		names := map[string]string{}
		maps.Copy(names, c.names)
		names[name], c.names = value, names
		return k, nil
	}
	return Key{}, fmt.Errorf("there is no encoding key %q; the keys are: %s", name, strings.Join(keys, ", "))
}
