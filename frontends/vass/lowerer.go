package vass

import (
	"errors"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// Lowerer lowers any number of predicates into one formula, with a state equation for each of their states.
type Lowerer struct {
	net       *petri.Net
	formula   *logic.Formula
	equations []*Equation
	starts    []lowering.Start // of all of those
	inverted  map[signalIn]logic.Term
}

type signalIn struct {
	state  predicate.State
	signal petri.Signal
}

// NewLowerer returns a lowerer with a formula of its own.
func NewLowerer(net *petri.Net) *Lowerer {
	return &Lowerer{net: net, formula: logic.NewFormula(), inverted: map[signalIn]logic.Term{}}
}

// Formula returns the formula that all the lowerings share.
func (l *Lowerer) Formula() *logic.Formula { return l.formula }

// errInexpressible is the error for a predicate on events, conditions or enabledness through dummies.
var errInexpressible = errors.New("the state equation cannot speak of events, conditions or enabledness through dummies")

// Lower returns a relaxation of a predicate. The initial code is needed only for the signals that it reads.
func (l *Lowerer) Lower(p *predicate.Predicate, initial petri.Code) (*lowering.Lowering, error) {
	if p.Mentions(func(a predicate.Atom) bool { return !a.OnMarking() && a.Kind != predicate.High }) {
		return nil, errInexpressible
	}
	for len(l.equations) < p.States {
		l.addState()
	}
	g := l.formula.Graph
	goal := g.Import(p.Graph, p.Root, func(v logic.Var) logic.Term {
		a := p.Atoms[v]
		if a.Kind == predicate.High {
			return l.invertedTerm(signalIn{a.State, a.Signal}).NotIf(initial[a.Signal] == petri.High)
		}
		return atomHolds(g, l.equations[a.State].Marking, a)
	})
	firings := func(yield func(lowering.Firing) bool) {
		for s, e := range l.equations[:p.States] {
			for t, count := range e.Counts {
				if !yield(lowering.Firing{State: predicate.State(s), Transition: petri.Transition(t), Count: count}) {
					return
				}
			}
		}
	}
	return &lowering.Lowering{
		Formula: l.formula, Goal: goal, States: p.States, Settled: p.Settled, Firings: firings,
		Starts:  l.starts[:len(l.starts)/len(l.equations)*p.States],
		Meaning: lowering.Meaning{UnsatProvesUnreachable: true},
	}, nil
}

// addState adds an equation, with a variable for each start that the net leaves open.
func (l *Lowerer) addState() {
	g, e := l.formula.Graph, NewEquation(l.formula, l.net)
	for p, place := range l.net.Places {
		if place.Extra > 0 {
			tokens := g.NewNumber(StartDomain(&place))
			l.formula.Add(logic.AtLeastOne, g.Compare(append(linear.Sum{{Coefficient: -1, Var: tokens}}, e.Starts[p]...), linear.Equal, 0))
			l.starts = append(l.starts, lowering.Start{State: predicate.State(len(l.equations)), Place: petri.Place(p), Tokens: tokens})
		}
	}
	l.equations = append(l.equations, e)
}

func (l *Lowerer) invertedTerm(at signalIn) logic.Term {
	term, ok := l.inverted[at]
	if !ok {
		var edges linear.Sum
		for _, t := range l.net.Signals[at.signal].Transitions {
			edges = append(edges, linear.Monomial{Coefficient: 1, Var: l.equations[at.state].Counts[t]})
		}
		term = l.formula.Congruent(edges, 1, 2)
		l.inverted[at] = term
	}
	return term
}
