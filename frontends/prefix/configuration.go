package prefix

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
)

// configuration is one copy of the constraint that some events are a configuration without
// cut-offs, with the terms that speak of its state.
type configuration struct {
	*index
	events   []logic.Term // by event that is not a cut-off: it has fired
	consumed []logic.Term // by condition: one of its consumers has fired
	scratch  []logic.Term

	markedTerms     map[petri.Place]logic.Term
	highTerms       map[petri.Signal]logic.Term
	silentTerms     map[petri.Event]logic.Term
	pastCutoffTerms map[petri.Transition]logic.Term
}

func newConfiguration(x *index) *configuration {
	return &configuration{
		index: x, markedTerms: map[petri.Place]logic.Term{},
		highTerms: map[petri.Signal]logic.Term{}, silentTerms: map[petri.Event]logic.Term{},
		pastCutoffTerms: map[petri.Transition]logic.Term{},
	}
}

const stepsPerPoll = 4096

// constrain says that each event implies its causes and that no condition is consumed twice.
// It goes on where an interrupted call stopped.
func (c *configuration) constrain(ctx context.Context) error {
	for e := petri.Event(len(c.events)); e < c.prefix.FirstCutoff(); e++ {
		if e%stepsPerPoll == 0 {
			if err := c.interruption(ctx); err != nil {
				return err
			}
		}
		c.addEvent(e)
	}
	for b := petri.Condition(len(c.consumed)); b < c.prefix.FirstCutoffOutput(); b++ {
		if b%stepsPerPoll == 0 {
			if err := c.interruption(ctx); err != nil {
				return err
			}
		}
		c.addCondition(b)
	}
	return c.interruption(ctx)
}

func (c *configuration) addEvent(e petri.Event) {
	fired, causes := c.graph.NewVar(), c.scratch[:0]
	if c.events = append(c.events, fired); c.choices.CausesOfConditions {
		return
	}
	for _, b := range c.prefix.Preset(e) {
		causes = append(causes, c.fired(c.prefix.Producer(b)))
	}
	slices.Sort(causes)
	for _, cause := range slices.Compact(causes) {
		if cause != logic.True {
			c.formula.Add(logic.AtLeastOne, fired.Not(), cause)
		}
	}
	c.scratch = causes
}

func (c *configuration) addCondition(b petri.Condition) {
	consumers := c.scratch[:0]
	for _, e := range c.withoutCutoffs(c.prefix.Consumers(b)) {
		consumers = append(consumers, c.events[e])
	}
	// Conditions with the same consumers get the same term, and need the constraint only once.
	nodes := c.graph.Len()
	c.consumed = append(c.consumed, c.graph.Or(consumers...))
	if c.graph.Len() > nodes {
		c.formula.Add(logic.AtMostOne, consumers...)
	}
	if cause := c.prefix.Producer(b); c.choices.CausesOfConditions && cause != petri.NoEvent && len(consumers) > 0 {
		c.formula.Add(logic.AtLeastOne, c.consumed[b].Not(), c.events[cause])
	}
	c.scratch = consumers
}

// fired is true of NoEvent, the producer of the initial conditions, and never of a cut-off.
func (c *configuration) fired(e petri.Event) logic.Term {
	switch {
	case e == petri.NoEvent:
		return logic.True
	case c.prefix.IsCutoff(e):
		return logic.False
	}
	return c.events[e]
}

func (c *configuration) inCut(b petri.Condition) logic.Term {
	if b >= c.prefix.FirstCutoffOutput() {
		return logic.False
	}
	return c.graph.And(c.fired(c.prefix.Producer(b)), c.consumed[b].Not())
}

func (c *configuration) marked(p petri.Place) logic.Term {
	term, ok := c.markedTerms[p]
	if !ok {
		c.scratch = c.scratch[:0]
		for _, b := range c.prefix.Holdings(p) {
			c.scratch = append(c.scratch, c.inCut(b))
		}
		term = c.graph.Or(c.scratch...)
		c.markedTerms[p] = term
	}
	return term
}

// counter returns, for each k, the term for "more than k events of the chain have fired".
func (c *configuration) counter(events chain) []logic.Term {
	counter := make([]logic.Term, len(events))
	for k, level := range events {
		c.scratch = c.scratch[:0]
		for _, e := range level {
			c.scratch = append(c.scratch, c.events[e])
		}
		counter[k] = c.graph.Or(c.scratch...)
	}
	return counter
}

// high is the signal's initial level, inverted by each of its events that has fired.
func (c *configuration) high(ctx context.Context, s petri.Signal) (logic.Term, error) {
	if term, ok := c.highTerms[s]; ok {
		return term, nil
	}
	inversions, err := c.inversions(ctx, s)
	if err != nil {
		return logic.False, err
	}
	c.highTerms[s] = c.graph.Parity(inversions...).NotIf(c.initialCode[s] == petri.High)
	return c.highTerms[s], nil
}

// inversions returns terms of which an odd number is true exactly if an odd number of the signal's events has fired.
func (c *configuration) inversions(ctx context.Context, s petri.Signal) (terms []logic.Term, err error) {
	if c.choices.SignalsByParity {
		for _, t := range c.net.Signals[s].Transitions {
			for _, e := range c.prefix.Occurrences(t) {
				terms = append(terms, c.fired(e))
			}
		}
		return terms, nil
	}
	chains, err := c.chainsOfSignal(ctx, s)
	for _, events := range chains {
		counter := append(c.counter(events), logic.False)
		var oddCounts []logic.Term
		for k := 0; k+1 < len(counter); k += 2 {
			oddCounts = append(oddCounts, c.graph.And(counter[k], counter[k+1].Not()))
		}
		terms = append(terms, c.graph.Or(oddCounts...))
	}
	return terms, err
}

// settled says that some event follows each dummy that has fired.
func (c *configuration) settled() logic.Term {
	var followed []logic.Term
	for e := range c.prefix.FirstCutoff() {
		if c.net.IsDummy(c.prefix.Transition(e)) {
			c.scratch = append(c.scratch[:0], c.events[e].Not())
			for b := range c.prefix.Postset(e) {
				c.scratch = append(c.scratch, c.consumed[b])
			}
			followed = append(followed, c.graph.Or(c.scratch...))
		}
	}
	return c.graph.And(followed...)
}
