// Package unfold builds complete finite prefixes of the unfoldings of safe Petri nets.
// It knows no predicate and no solver, and opens no file.
package unfold

import (
	"iter"
	"sort"
	"sync"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/stats"
)

// Prefix is a complete prefix: every reachable marking, with every signal code it can have, is
// that of a configuration without cut-offs, and every event that extends such a configuration is
// present. Events are numbered with causes first and cut-offs last. A Prefix never changes.
type Prefix struct {
	net *petri.Net
	core
	cutoffs       eventTable
	corresponding []petri.Event        // by cut-off
	code          *petri.CodeInference // has observed every event

	indexConsumers sync.Once
	consumerStart  []int32
	consumers      []petri.Event

	indexOccurrences sync.Once
	occurrences      [][]petri.Event

	indexHoldings sync.Once
	holdings      [][]petri.Condition
}

// Net returns the net that was unfolded.
func (p *Prefix) Net() *petri.Net { return p.net }

// Events returns the number of events, cut-offs included.
func (p *Prefix) Events() int { return p.events.len() + p.cutoffs.len() }

// Conditions returns the number of conditions, the outputs of cut-offs included.
func (p *Prefix) Conditions() int { return len(p.conditions) + int(p.cutoffs.end().post) }

// Cutoffs returns the number of cut-off events.
func (p *Prefix) Cutoffs() int { return p.cutoffs.len() }

func (p *Prefix) size(complete bool) stats.PrefixSize {
	return stats.PrefixSize{Events: p.Events(), Conditions: p.Conditions(), Cutoffs: p.Cutoffs(), Complete: complete}
}

// FirstCutoff returns the least cut-off event, which is also the number of the other events.
func (p *Prefix) FirstCutoff() petri.Event { return petri.Event(p.events.len()) }

// FirstCutoffOutput returns the least condition that a cut-off produces, which is also the number
// of the other conditions.
func (p *Prefix) FirstCutoffOutput() petri.Condition { return petri.Condition(len(p.conditions)) }

// IsCutoff reports whether the prefix ends at e.
func (p *Prefix) IsCutoff(e petri.Event) bool { return e >= p.FirstCutoff() }

// Corresponding returns the smaller event that reaches the same state as a cut-off, or NoEvent
// for the initial state.
func (p *Prefix) Corresponding(cutoff petri.Event) petri.Event {
	return p.corresponding[cutoff-p.FirstCutoff()]
}

// Transition returns the transition of which e is an occurrence.
func (p *Prefix) Transition(e petri.Event) petri.Transition {
	if p.IsCutoff(e) {
		return p.cutoffs.rows[e-p.FirstCutoff()].transition
	}
	return p.events.rows[e].transition
}

// Preset returns the conditions that e consumes, ordered by place. They must not be changed.
func (p *Prefix) Preset(e petri.Event) []petri.Condition {
	if p.IsCutoff(e) {
		return p.cutoffs.preset(e - p.FirstCutoff())
	}
	return p.events.preset(e)
}

// Postset yields the conditions that e produces, ordered by place; for NoEvent, the initial ones.
func (p *Prefix) Postset(e petri.Event) iter.Seq[petri.Condition] {
	return func(yield func(petri.Condition) bool) {
		first, end := p.postset(e)
		for c := first; c < end; c++ {
			if !yield(c) {
				return
			}
		}
	}
}

func (p *Prefix) postset(e petri.Event) (first, end petri.Condition) {
	if !p.IsCutoff(e) {
		return p.events.outputs(e)
	}
	first, end = p.cutoffs.outputs(e - p.FirstCutoff())
	return first + p.FirstCutoffOutput(), end + p.FirstCutoffOutput()
}

// Producer returns the event that produces c, or NoEvent.
func (p *Prefix) Producer(c petri.Condition) petri.Event {
	if c < p.FirstCutoffOutput() {
		return p.conditions[c].producer
	}
	c -= p.FirstCutoffOutput()
	return p.FirstCutoff() + petri.Event(sort.Search(p.Cutoffs(), func(i int) bool { return p.cutoffs.rows[i+1].post > c }))
}

// Place returns the place that holds c.
func (p *Prefix) Place(c petri.Condition) petri.Place {
	if c < p.FirstCutoffOutput() {
		return p.conditions[c].place
	}
	e := p.Producer(c)
	first, _ := p.postset(e)
	return p.net.Transitions[p.Transition(e)].Post[c-first].Place
}

// Consumers returns the events that consume c, in increasing order. They must not be changed.
func (p *Prefix) Consumers(c petri.Condition) []petri.Event {
	if c >= p.FirstCutoffOutput() {
		return nil
	}
	p.indexConsumers.Do(p.sortConsumers)
	return p.consumers[p.consumerStart[c]:p.consumerStart[c+1]]
}

// sortConsumers is a counting sort. Filling moves each start to the next condition's, hence the shift by two.
func (p *Prefix) sortConsumers() {
	start := make([]int32, len(p.conditions)+2)
	for _, inputs := range [][]petri.Condition{p.events.inputs, p.cutoffs.inputs} {
		for _, c := range inputs {
			start[c+2]++
		}
	}
	for i := 2; i < len(start); i++ {
		start[i] += start[i-1]
	}
	consumers := make([]petri.Event, start[len(start)-1])
	first := petri.Event(0)
	for _, table := range []*eventTable{&p.events, &p.cutoffs} {
		for e := range petri.Event(table.len()) {
			for _, c := range table.preset(e) {
				consumers[start[c+1]] = first + e
				start[c+1]++
			}
		}
		first = p.FirstCutoff()
	}
	p.consumerStart, p.consumers = start, consumers
}

// Occurrences returns the events of t, in increasing order. They must not be changed.
func (p *Prefix) Occurrences(t petri.Transition) []petri.Event {
	p.indexOccurrences.Do(func() { p.occurrences = groupBy(petri.Event(p.Events()), len(p.net.Transitions), p.Transition) })
	return p.occurrences[t]
}

// Holdings returns the conditions of a place that no cut-off produces, in increasing order.
// They must not be changed.
func (p *Prefix) Holdings(place petri.Place) []petri.Condition {
	p.indexHoldings.Do(func() { p.holdings = groupBy(p.FirstCutoffOutput(), len(p.net.Places), p.Place) })
	return p.holdings[place]
}

// groupBy lists the numbers below count by their keys, in one allocation.
func groupBy[Node, Key ~int32](count Node, keys int, keyOf func(Node) Key) [][]Node {
	sizes := make([]int, keys)
	for n := range count {
		sizes[keyOf(n)]++
	}
	groups, free := make([][]Node, keys), make([]Node, count)
	for key, size := range sizes {
		groups[key], free = free[:0:size], free[size:]
	}
	for n := range count {
		groups[keyOf(n)] = append(groups[keyOf(n)], n)
	}
	return groups
}

// InitialCode returns the initial level of each signal.
func (p *Prefix) InitialCode() petri.Code { return p.code.Code(true) }

// LocallyConsistent reports whether each edge suits the level that its signal has after the edge's own causes.
func (p *Prefix) LocallyConsistent() bool { return !p.code.Contradicted() }
