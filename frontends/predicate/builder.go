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
	sums      map[string]*petri.Sum
	dummyCone map[petri.Transition][]petri.Place
	err       error
}

// NewBuilder returns a builder with a graph of its own.
func NewBuilder(net *petri.Net) *Builder {
	return &Builder{
		Graph: logic.NewGraph(), net: net,
		terms: map[Atom]logic.Term{}, sums: map[string]*petri.Sum{}, dummyCone: map[petri.Transition][]petri.Place{},
	}
}

// Net returns the net that the terms are about.
func (b *Builder) Net() *petri.Net { return b.net }

// Predicate returns root as a predicate over that many states. It shares the builder's graph.
func (b *Builder) Predicate(root logic.Term, states int) *Predicate {
	return &Predicate{Graph: b.Graph, Root: root, Atoms: b.atoms, States: states}
}

// Atom returns the variable that stands for an atom.
func (b *Builder) Atom(a Atom) logic.Term {
	if a.Kind == Linear {
		a.Sum = b.intern(*a.Sum)
	}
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

// Import returns the root of another predicate about the same net as a term of this builder.
func (b *Builder) Import(p *Predicate) logic.Term {
	return b.Graph.Import(p.Graph, p.Root, func(v logic.Var) logic.Term { return b.Atom(p.Atoms[v]) })
}

// Marked returns the term for "p holds at least that many tokens".
func (b *Builder) Marked(at Moment, p petri.Place, tokens petri.Tokens) logic.Term {
	if tokens <= 0 {
		return logic.True
	}
	if at.After != petri.NoTransition {
		if b.net.Assignments {
			return b.AtLeast(at, petri.Sum{{Place: p, Weight: 1}}, tokens)
		}
		var fits bool
		if tokens, fits = petri.MulAdd(-1, b.net.Effect(at.After, p), tokens); !fits {
			return b.overflow()
		}
		return b.Marked(In(at.State), p, tokens)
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
	for _, a := range info.Assign {
		needs = append(needs, b.AtLeast(at, a.Sum, -a.Constant))
	}
	return b.Graph.And(needs...)
}

// Deadlock returns the term for "no transition can fire".
func (b *Builder) Deadlock(at Moment) logic.Term {
	disabled := make([]logic.Term, len(b.net.Transitions))
	for t := range disabled {
		disabled[t] = b.Enabled(at, petri.Transition(t)).Not()
	}
	return b.Graph.And(disabled...)
}

// Excited returns the term for "t can fire now or after some dummies".
func (b *Builder) Excited(at Moment, t petri.Transition) logic.Term {
	if !b.net.FollowsDummy(t) {
		return b.Enabled(at, t)
	}
	atom := func(after petri.Transition) logic.Term {
		return b.Atom(Atom{Kind: Excited, State: at.State, Transition: t, After: after})
	}
	if at.After == petri.NoTransition {
		return atom(petri.NoTransition)
	}
	// Saying what a step cannot change lets "excited before and not after" fold for nearly all steps.
	switch helps, hinders := b.influence(at.After, t); {
	case hinders:
		return atom(at.After)
	case helps:
		return b.Graph.Or(atom(petri.NoTransition), atom(at.After))
	}
	return atom(petri.NoTransition)
}

// influence says whether firing a step might make t excited, or stop it being so.
func (b *Builder) influence(step, t petri.Transition) (helps, hinders bool) {
	cone, ok := b.dummyCone[t]
	if !ok {
		cone = b.net.DummyCone(t)
		b.dummyCone[t] = cone
	}
	inCone := func(a petri.Arc) bool {
		_, found := slices.BinarySearch(cone, a.Place)
		return found
	}
	rival := func(u petri.Transition) bool { return u == t || u != step && b.net.IsDummy(u) }
	info := &b.net.Transitions[step]
	// What is excited after a dummy was so before it.
	helps = !b.net.IsDummy(step) && slices.ContainsFunc(info.Out, inCone)
	hinders = slices.ContainsFunc(info.In, func(a petri.Arc) bool {
		return inCone(a) && b.net.Effect(step, a.Place) < 0 && slices.ContainsFunc(b.net.Places[a.Place].Consumers, rival)
	})
	return helps, hinders
}
