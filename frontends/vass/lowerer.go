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

// ErrInexpressible is the error for a predicate on events, conditions or enabledness through dummies.
var ErrInexpressible = errors.New("the state equation cannot speak of events, conditions or enabledness through dummies")

// Lower returns a relaxation of a predicate. The initial code is needed only for the signals that it reads.
func (l *Lowerer) Lower(p *predicate.Predicate, initial petri.Code) (*lowering.Lowering, error) {
	if p.Mentions(func(a predicate.Atom) bool { return !a.OnMarking() && a.Kind != predicate.High }) {
		return nil, ErrInexpressible
	}
	for len(l.equations) < p.States {
		l.equations = append(l.equations, NewEquation(l.formula, l.net))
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
		Meaning: lowering.Meaning{UnsatProvesUnreachable: true},
	}, nil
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
