// Package prefix lowers a predicate over the reachable states of a net to a formula whose models
// are tuples of configurations of a complete prefix. It knows no engine, and calls no solver.
package prefix

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/stats"
)

// Lowerer lowers any number of predicates into one formula, with one copy of the configuration
// constraint for each state that a predicate speaks of. It is not safe for concurrent use.
// After an error it can be used again.
type Lowerer struct {
	index   *index
	formula *logic.Formula
	copies  map[predicate.State]*configuration
}

// NewLowerer returns a lowerer that may take about memoryLimit bytes; 0 sets no limit.
func NewLowerer(p *unfold.Prefix, choices encodings.Choices, memoryLimit int64) *Lowerer {
	formula := logic.NewFormula()
	return &Lowerer{index: newIndex(p, formula, choices, memoryLimit), formula: formula, copies: map[predicate.State]*configuration{}}
}

// Formula returns the formula that all the lowerings share.
func (l *Lowerer) Formula() *logic.Formula { return l.formula }

// ProvesConsistency reports whether the STG is consistent for a plain reason: every edge suits its
// own causes, and no other edge of its signal can fire beside it. False decides nothing.
func (l *Lowerer) ProvesConsistency(ctx context.Context) (bool, error) {
	net := l.index.net
	if !l.index.prefix.LocallyConsistent() {
		return false, nil
	}
	for s, info := range net.Signals {
		if info.Kind == petri.Dummy {
			continue
		}
		// A transition with no input fires again and again, beside itself.
		if slices.ContainsFunc(info.Transitions, func(t petri.Transition) bool { return len(net.Transitions[t].Pre) == 0 }) {
			return false, nil
		}
		if racing, err := l.index.racing(ctx, petri.Signal(s)); racing || err != nil {
			return false, err
		}
	}
	return true, nil
}

// Lowered is a lowering, with the terms that are needed to choose among its models.
type Lowered struct {
	lowering.Lowering

	// By state; nil where the goal does not depend on it, so that the initial state will do.
	states []*configuration
}

// Lower lowers a predicate. With everyState set, even the states on which it does not depend range
// over all configurations, as they must for listing all witnesses.
func (l *Lowerer) Lower(ctx context.Context, p *predicate.Predicate, everyState bool) (*Lowered, error) {
	defer stats.Enter(ctx, stats.Encode).Leave()
	states := make([]*configuration, p.States)
	var err error
	graph := l.formula.Graph
	goal := graph.Import(p.Graph, p.Root, func(v logic.Var) logic.Term {
		atom, term := p.Atoms[v], logic.False
		if err != nil || atom.Kind == predicate.Marked && atom.Tokens > 1 {
			return term
		}
		if states[atom.State], err = l.configurationOf(ctx, atom.State); err == nil {
			term, err = states[atom.State].atom(ctx, atom)
		}
		return term
	})
	for s := range predicate.State(p.States) {
		if err == nil && everyState && goal != logic.False {
			states[s], err = l.configurationOf(ctx, s)
		}
		if c := states[s]; err == nil && c != nil && p.Settled {
			goal = graph.And(goal, c.settled())
		}
	}
	if err != nil {
		return nil, err
	}
	return l.lowered(p, goal, states), nil
}

func (l *Lowerer) configurationOf(ctx context.Context, s predicate.State) (*configuration, error) {
	if l.copies[s] == nil {
		l.copies[s] = newConfiguration(l.index)
	}
	return l.copies[s], l.copies[s].constrain(ctx)
}

func (l *Lowerer) lowered(p *predicate.Predicate, goal logic.Term, states []*configuration) *Lowered {
	lowered := &Lowered{states: states}
	lowered.Lowering = lowering.Lowering{
		Formula: l.formula, Goal: goal, States: p.States, Settled: p.Settled, Firings: lowered.firings,
		Meaning: lowering.Meaning{SatProvesReachable: true, UnsatProvesUnreachable: true},
	}
	return lowered
}

// firings lists the events of each configuration in the order of their numbers, which puts causes first.
func (l *Lowered) firings(yield func(lowering.Firing) bool) {
	for s, c := range l.states {
		if c == nil {
			continue
		}
		for e, fired := range c.events {
			if !yield(lowering.Firing{State: predicate.State(s), Transition: c.prefix.Transition(petri.Event(e)), Fired: fired}) {
				return
			}
		}
	}
}

// Steps returns terms of which as many are true as the traces have steps in all.
func (l *Lowered) Steps(ctx context.Context) ([]logic.Term, error) {
	defer stats.Enter(ctx, stats.Encode).Leave()
	var steps []logic.Term
	for _, c := range l.states {
		if c == nil {
			continue
		}
		if c.choices.StepsByEvents {
			steps = append(steps, c.events...)
			continue
		}
		chains, err := c.stepChains(ctx)
		if err != nil {
			return nil, err
		}
		for _, chain := range chains {
			steps = append(steps, c.counter(chain)...)
		}
	}
	return steps, nil
}

// EndsLike returns a term that is true when each state has the marking and the code in which its trace ends.
func (l *Lowered) EndsLike(ctx context.Context, traces []trace.Script) (logic.Term, error) {
	defer stats.Enter(ctx, stats.Encode).Leave()
	var same []logic.Term
	for s, c := range l.states {
		run, err := trace.Play(ctx, c.net, c.initialCode, traces[s])
		if err != nil {
			return logic.False, err
		}
		for p, tokens := range run.Marking {
			same = append(same, c.marked(petri.Place(p)).NotIf(tokens == 0))
		}
		for signal, level := range run.Code {
			if level == petri.Unknown {
				continue
			}
			high, err := c.high(ctx, petri.Signal(signal))
			if err != nil {
				return logic.False, err
			}
			same = append(same, high.NotIf(level == petri.Low))
		}
	}
	return l.Formula.Graph.And(same...), nil
}
