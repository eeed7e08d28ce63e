package check

import (
	"errors"
	"fmt"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// Never returns the property that no reachable state satisfies a term of a builder: reachable is Violated.
// The term may speak of tokens, transitions and signals in several states, but not of a prefix.
// The property is about the builder's net alone. It keeps a copy, so the builder can be used further.
func Never(name string, b *predicate.Builder, term logic.Term) (Property, error) {
	switch {
	case b == nil || b.Net() == nil:
		return Property{}, fmt.Errorf("property %q needs a builder with a net", name)
	case b.Err() != nil:
		return Property{}, fmt.Errorf("property %q: %w", name, b.Err())
	case term.Node() >= b.Graph.Len():
		return Property{}, fmt.Errorf("property %q: the term is not one of this builder", name)
	}
	p := b.Predicate(term, 1)
	if err := countStates(b.Net(), p); err != nil {
		return Property{}, fmt.Errorf("property %q: %w", name, err)
	}
	built := &situation{b.Net(), p}
	built.predicate = built.copy()
	return Property{Name: name, language: goPredicate, situation: built}, nil
}

// situation is a predicate that was built in Go, with the net whose nodes it numbers.
type situation struct {
	net       *petri.Net
	predicate *predicate.Predicate
}

// copy returns the predicate in a graph of its own, so that calls which share a property share nothing that changes.
func (s *situation) copy() *predicate.Predicate {
	b := predicate.NewBuilder(s.net)
	return b.Predicate(b.Import(s.predicate), s.predicate.States)
}

// countStates sets p.States, and refuses all that the engines could not take.
func countStates(net *petri.Net, p *predicate.Predicate) error {
	if p.Graph.Vars() != len(p.Atoms) {
		return errors.New("the graph has a variable that the builder did not make")
	}
	for _, t := range p.Graph.Cone(p.Root) {
		switch p.Graph.Op(t) {
		case logic.OpTrue, logic.OpAnd, logic.OpXor, logic.OpAtLeast:
		case logic.OpVar:
			atom := p.Atoms[p.Graph.Var(t)]
			if err := checkAtom(net, atom); err != nil {
				return err
			}
			p.States = max(p.States, int(atom.State)+1)
		default:
			return errors.New("sums must be sums of tokens, from the builder's AtLeast")
		}
	}
	return nil
}

func checkAtom(net *petri.Net, a predicate.Atom) error {
	switch {
	case a.State < 0 || a.State >= predicate.MaxStates:
		return fmt.Errorf("there is no state %d; the states are 0 to %d", a.State, predicate.MaxStates-1)
	case a.OnPrefix():
		return errors.New("only a Reach text can speak of events and conditions")
	case a.OnMarking():
		sum, bound := a.Comparison()
		if bound > petri.MaxTokens {
			return petri.ErrOverflow
		}
		for _, addend := range sum {
			if uint(addend.Place) >= uint(len(net.Places)) {
				return fmt.Errorf("the net has no place %d", addend.Place)
			}
		}
	case a.Kind == predicate.High && (uint(a.Signal) >= uint(len(net.Signals)) || net.Signals[a.Signal].Kind == petri.Dummy):
		return fmt.Errorf("the net has no signal %d", a.Signal)
	case a.Kind == predicate.Excited && uint(a.Transition) >= uint(len(net.Transitions)):
		return fmt.Errorf("the net has no transition %d", a.Transition)
	}
	return nil
}
