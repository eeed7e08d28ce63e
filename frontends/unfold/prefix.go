// Package unfold builds complete finite prefixes of the unfoldings of safe Petri nets.
package unfold

import (
	"iter"
	"sort"
	"sync"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Prefix is a complete prefix: every reachable marking, with every signal code it can have, is
// that of a configuration without cut-offs, and every event that extends such a configuration is
// present. Events are numbered with causes first and cut-offs last. A Prefix never changes.
type Prefix struct {
	net *petri.Net

	// By event. The two arrays of starts end with one more entry.
	transition []petri.Transition
	preStart   []int32
	postStart  []petri.Condition
	pre        []petri.Condition

	// By condition, without the outputs of cut-offs: those are most of a prefix and rarely asked for.
	place    []petri.Place
	producer []petri.Event

	corresponding []petri.Event // by cut-off
	initialCode   petri.Code

	indexConsumers sync.Once
	consumerStart  []int32
	consumers      []petri.Event
}

// Net returns the net that was unfolded.
func (p *Prefix) Net() *petri.Net { return p.net }

// Events returns the number of events, cut-offs included.
func (p *Prefix) Events() int { return len(p.transition) }

// Conditions returns the number of conditions, the outputs of cut-offs included.
func (p *Prefix) Conditions() int { return int(p.postStart[len(p.transition)]) }

// Cutoffs returns the number of cut-off events.
func (p *Prefix) Cutoffs() int { return len(p.corresponding) }

// FirstCutoff returns the least cut-off event, which is also the number of the other events.
func (p *Prefix) FirstCutoff() petri.Event { return petri.Event(p.Events() - p.Cutoffs()) }

// IsCutoff reports whether the prefix ends at e.
func (p *Prefix) IsCutoff(e petri.Event) bool { return e >= p.FirstCutoff() }

// Corresponding returns the smaller event that reaches the same state as a cut-off, or NoEvent
// for the initial state.
func (p *Prefix) Corresponding(cutoff petri.Event) petri.Event {
	return p.corresponding[cutoff-p.FirstCutoff()]
}

// Transition returns the transition of which e is an occurrence.
func (p *Prefix) Transition(e petri.Event) petri.Transition { return p.transition[e] }

// Preset returns the conditions that e consumes, ordered by place. They must not be changed.
func (p *Prefix) Preset(e petri.Event) []petri.Condition {
	return p.pre[p.preStart[e]:p.preStart[e+1]]
}

// Postset yields the conditions that e produces, ordered by place; for NoEvent, the initial ones.
func (p *Prefix) Postset(e petri.Event) iter.Seq[petri.Condition] {
	return func(yield func(petri.Condition) bool) {
		first, end := p.outputs(e)
		for c := first; c < end && yield(c); c++ {
		}
	}
}

func (p *Prefix) outputs(e petri.Event) (first, end petri.Condition) {
	if e == petri.NoEvent {
		return 0, p.postStart[0]
	}
	return p.postStart[e], p.postStart[e+1]
}

// Producer returns the event that produces c, or NoEvent.
func (p *Prefix) Producer(c petri.Condition) petri.Event {
	if int(c) < len(p.producer) {
		return p.producer[c]
	}
	return petri.Event(sort.Search(p.Events(), func(e int) bool { return p.postStart[e+1] > c }))
}

// Place returns the place that holds c.
func (p *Prefix) Place(c petri.Condition) petri.Place {
	if int(c) < len(p.place) {
		return p.place[c]
	}
	e := p.Producer(c)
	return p.net.Transitions[p.transition[e]].Post[c-p.postStart[e]].Place
}

// Consumers returns the events that consume c, in increasing order. They must not be changed.
func (p *Prefix) Consumers(c petri.Condition) []petri.Event {
	if int(c) >= len(p.place) {
		return nil
	}
	p.indexConsumers.Do(func() {
		// A counting sort. Filling moves each start to the next condition's, hence the shift by two.
		start := make([]int32, len(p.place)+2)
		for _, c := range p.pre {
			start[c+2]++
		}
		for i := 2; i < len(start); i++ {
			start[i] += start[i-1]
		}
		p.consumers = make([]petri.Event, len(p.pre))
		for e := range petri.Event(p.Events()) {
			for _, c := range p.Preset(e) {
				p.consumers[start[c+1]] = e
				start[c+1]++
			}
		}
		p.consumerStart = start
	})
	return p.consumers[p.consumerStart[c]:p.consumerStart[c+1]]
}

// InitialCode returns the initial level of each signal. It must not be changed.
func (p *Prefix) InitialCode() petri.Code { return p.initialCode }
