// Package trace replays firing sequences on a net as it was read. It knows nothing of any encoding.
package trace

import (
	"iter"
	"math"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Trace is a firing sequence with every firing written out.
type Trace []petri.Transition

// Names returns the name of each step.
func (t Trace) Names(net *petri.Net) []string {
	names := make([]string, len(t))
	for i, step := range t {
		names[i] = net.Transitions[step].Name
	}
	return names
}

// Steps returns the same firings as steps.
func (t Trace) Steps() Steps {
	steps := make(Steps, len(t))
	for i, transition := range t {
		steps[i].Transition = transition
	}
	return steps
}

// Script returns the script that fires the trace from the initial marking.
func (t Trace) Script() Script { return Script{Steps: t.Steps()} }

// Script is a run in short: where it starts, and what fires.
type Script struct {
	Start petri.Marking // nil for the net's initial marking, or the least one if the start is open
	Steps Steps
}

// Steps is a firing sequence in which parts may repeat. Nothing changes it once made, so parts may be shared.
type Steps []Step

// Step is a loop, or else one firing.
type Step struct {
	Transition petri.Transition
	Loop       *Loop
}

// Loop repeats some steps.
type Loop struct {
	Times int64
	Body  Steps
	Pump  bool // it could repeat without limit, as [Pumped] checks
}

// Repeat appends a body so many times.
func (s Steps) Repeat(times int64, body ...Step) Steps {
	switch {
	case times == 0 || len(body) == 0:
		return s
	case times == 1:
		return append(s, body...)
	}
	return append(s, Step{Loop: &Loop{Times: times, Body: slices.Clone(body)}})
}

// Len returns the number of firings, or math.MaxInt64 if that is less.
func (s Steps) Len() (firings int64) {
	for _, step := range s {
		times, each := int64(1), int64(1)
		if step.Loop != nil {
			times, each = step.Loop.Times, step.Loop.Body.Len()
		}
		firings = addFirings(firings, times, each)
	}
	return firings
}

func addFirings(firings, times, each int64) int64 {
	if each > 0 && times > (math.MaxInt64-firings)/each {
		return math.MaxInt64
	}
	return firings + times*each
}

// Mentioned yields each transition wherever the steps spell it, and so a loop's only once.
func (s Steps) Mentioned() iter.Seq[petri.Transition] {
	return func(yield func(petri.Transition) bool) { s.mention(yield) }
}

func (s Steps) mention(yield func(petri.Transition) bool) bool {
	for _, step := range s {
		if step.Loop == nil && !yield(step.Transition) || step.Loop != nil && step.Loop.Times > 0 && !step.Loop.Body.mention(yield) {
			return false
		}
	}
	return true
}

// Flat writes out every firing. Look at Len first: a few loops can stand for more than memory holds.
func (s Steps) Flat() Trace {
	flat := make(Trace, 0, len(s))
	for _, step := range s {
		if step.Loop == nil {
			flat = append(flat, step.Transition)
		} else {
			flat = append(flat, slices.Repeat(step.Loop.Body.Flat(), int(step.Loop.Times))...)
		}
	}
	return flat
}

// Names returns the name of each firing of Flat.
func (s Steps) Names(net *petri.Net) []string { return s.Flat().Names(net) }
