// Package predicate is the form that every property language ends in: a Boolean term over facts
// about one or more reachable states. It knows nets and terms, and no language.
package predicate

import (
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
)

// State numbers, from 0, the states that a predicate speaks of. Each is chosen independently.
type State int

// MaxStates limits the states of a predicate; each costs a copy of the whole encoding.
const MaxStates = 64

// Kind says what an [Atom] states.
type Kind uint8

// The kinds of atom. The last four speak of a prefix, where a state is a configuration without cut-offs.
const (
	// Marked: Place holds at least Tokens tokens, which is 1 or more.
	Marked Kind = iota
	// Linear: Sum, which names two or more places, is at least Tokens.
	Linear
	// High: Signal is 1.
	High
	// Excited: Transition is enabled now or after some dummies. If After is a transition, that one
	// fires first; the atom has no set value where After is disabled.
	Excited
	// InCut: Condition is in the cut of the configuration.
	InCut
	// Fired: Event is in the configuration.
	Fired
	// EventEnabled: Event extends the configuration.
	EventEnabled
	// EventExcited: Event extends the configuration now or after some dummy events. Where dummies
	// enable its transition only by way of a cut-off, all events of that transition are excited.
	EventExcited
)

// Atom is a fact about one state. The fields that its kind does not mention are zero.
type Atom struct {
	Kind       Kind
	State      State
	Place      petri.Place
	Tokens     petri.Tokens
	Sum        *petri.Sum // normal, with coprime weights of which the first is positive; equal sums share a pointer
	Signal     petri.Signal
	Transition petri.Transition
	After      petri.Transition
	Condition  petri.Condition
	Event      petri.Event
}

// OnPrefix reports whether the atom speaks of an event or a condition.
func (a Atom) OnPrefix() bool { return a.Kind >= InCut }

// Comparison returns a Marked or Linear atom as "sum is at least bound". The sum must not be changed.
func (a Atom) Comparison() (sum petri.Sum, bound petri.Tokens) {
	if a.Kind == Linear {
		return *a.Sum, a.Tokens
	}
	return petri.Sum{{Place: a.Place, Weight: 1}}, a.Tokens
}

// OnMarking reports whether the atom is Marked or Linear.
func (a Atom) OnMarking() bool { return a.Kind <= Linear }

// Predicate describes a situation whose reachability is in question.
type Predicate struct {
	Graph  *logic.Graph
	Root   logic.Term
	Atoms  []Atom // what each variable of Graph stands for
	States int    // at least 1; a witness has one trace for each

	// Settled admits only states that are reached with no trailing dummy: after each dummy of
	// the trace, some later step takes or reads a token from a place that the dummy marked.
	Settled bool
}

// Mentions reports whether Root contains an atom that passes the test.
func (p *Predicate) Mentions(test func(Atom) bool) bool {
	for _, t := range p.Graph.Cone(p.Root) {
		if p.Graph.Op(t) == logic.OpVar && test(p.Atoms[p.Graph.Var(t)]) {
			return true
		}
	}
	return false
}

// Plain reports whether the predicate speaks of one marking and nothing else.
func (p *Predicate) Plain() bool {
	return p.States == 1 && !p.Settled && !p.Mentions(func(a Atom) bool { return !a.OnMarking() })
}

// HoldsIn evaluates a plain predicate.
func (p *Predicate) HoldsIn(m petri.Marking) bool {
	return logic.NewEvaluator(p.Graph, func(v logic.Var) bool { return p.Atoms[v].HoldsIn(m) }).Holds(p.Root)
}

// HoldsIn evaluates a Marked or Linear atom.
func (a Atom) HoldsIn(m petri.Marking) bool {
	if a.Kind == Linear {
		return a.Sum.AtLeast(m, a.Tokens)
	}
	return m[a.Place] >= a.Tokens
}

// ReadsSignals reports whether the predicate depends on the value of a signal.
func (p *Predicate) ReadsSignals() bool {
	return p.Mentions(func(a Atom) bool { return a.Kind == High })
}
