package predicate

import (
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
)

// Moment is a state of the predicate or, if After is a transition, its successor by that transition.
// Terms about a successor mean something only where After is enabled.
type Moment struct {
	State State
	After petri.Transition
}

// In returns the moment of the state itself.
func In(s State) Moment { return Moment{s, petri.NoTransition} }

// Builder makes the terms of predicates about one net.
type Builder struct {
	Graph *logic.Graph

	net       *petri.Net
	atoms     []Atom
	terms     map[Atom]logic.Term
	dummyCone map[petri.Transition][]petri.Place
}

// NewBuilder returns a builder with a graph of its own.
func NewBuilder(net *petri.Net) *Builder {
	return &Builder{
		Graph: logic.NewGraph(), net: net,
		terms: map[Atom]logic.Term{}, dummyCone: map[petri.Transition][]petri.Place{},
	}
}

// Predicate returns root as a predicate over that many states. It shares the builder's graph.
func (b *Builder) Predicate(root logic.Term, states int) *Predicate {
	return &Predicate{Graph: b.Graph, Root: root, Atoms: b.atoms, States: states}
}

// Atom returns the variable that stands for an atom.
func (b *Builder) Atom(a Atom) logic.Term {
	t, ok := b.terms[a]
	if !ok {
		t = b.Graph.NewVar()
		b.terms[a] = t
		b.atoms = append(b.atoms, a)
	}
	return t
}

// AtomOf returns what a variable of the graph stands for.
func (b *Builder) AtomOf(v logic.Var) Atom { return b.atoms[v] }

// Marked returns the term for "p holds at least that many tokens".
func (b *Builder) Marked(at Moment, p petri.Place, tokens petri.Tokens) logic.Term {
	if tokens > 0 && at.After != petri.NoTransition {
		tokens -= b.net.Effect(at.After, p)
	}
	if tokens <= 0 {
		return logic.True
	}
	return b.Atom(Atom{Kind: Marked, State: at.State, Place: p, Tokens: tokens})
}

// High returns the term for "s is 1". The signal is no dummy name.
func (b *Builder) High(at Moment, s petri.Signal) logic.Term {
	inverted := at.After != petri.NoTransition && b.net.Transitions[at.After].Signal == s
	return b.Atom(Atom{Kind: High, State: at.State, Signal: s}).NotIf(inverted)
}

// Enabled returns the term for "t can fire".
func (b *Builder) Enabled(at Moment, t petri.Transition) logic.Term {
	info := &b.net.Transitions[t]
	needs := make([]logic.Term, 0, 8)
	for _, a := range info.Pre {
		needs = append(needs, b.Marked(at, a.Place, a.Weight))
	}
	for _, a := range info.Inhibit {
		needs = append(needs, b.Marked(at, a.Place, a.Weight).Not())
	}
	return b.Graph.And(needs...)
}

// Excited returns the term for "t can fire now or after some dummies".
func (b *Builder) Excited(at Moment, t petri.Transition) logic.Term {
	cone, ok := b.dummyCone[t]
	if !ok {
		cone = b.net.DummyCone(t)
		b.dummyCone[t] = cone
	}
	if cone == nil {
		return b.Enabled(at, t)
	}
	// One atom for both moments lets "excited before and not after" fold to false.
	if at.After != petri.NoTransition && !b.touches(at.After, cone) {
		at.After = petri.NoTransition
	}
	return b.Atom(Atom{Kind: Excited, State: at.State, Transition: t, After: at.After})
}

func (b *Builder) touches(t petri.Transition, sorted []petri.Place) bool {
	among := func(a petri.Arc) bool {
		_, found := slices.BinarySearch(sorted, a.Place)
		return found
	}
	return slices.ContainsFunc(b.net.Transitions[t].In, among) || slices.ContainsFunc(b.net.Transitions[t].Out, among)
}
