// Package trace replays firing sequences on a net as it was read. It knows nothing of any encoding.
package trace

import (
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Trace is a firing sequence from the initial marking.
type Trace []petri.Transition

// Names returns the name of each step.
func (t Trace) Names(net *petri.Net) []string {
	names := make([]string, len(t))
	for i, step := range t {
		names[i] = net.Transitions[step].Name
	}
	return names
}

// Run is a trace that was replayed, and where it ends.
type Run struct {
	Steps   Trace
	Marking petri.Marking
	Code    petri.Code // Unknown where the initial level was, until the signal rises or falls
	Settled bool       // after each dummy, some step takes or reads a token from a place that it marked
}

// BlockedError is the error for a trace with a step that cannot fire.
type BlockedError struct {
	Step  int // from 0
	Name  string
	Cause string
}

func (e *BlockedError) Error() string {
	return fmt.Sprintf("step %d, %s, is not enabled: %s", e.Step+1, e.Name, e.Cause)
}

// Replay fires the steps from the initial marking and the given initial code, which may be nil.
// With a [*BlockedError] it returns the run up to that step.
func Replay(net *petri.Net, initial petri.Code, steps Trace) (*Run, error) {
	run := &Run{Steps: steps, Marking: net.InitialMarking(), Code: make(petri.Code, len(net.Signals))}
	copy(run.Code, initial)
	trailing := map[petri.Transition]bool{}
	for i, t := range steps {
		info := &net.Transitions[t]
		if kind, arc, blocked := net.Obstacle(run.Marking, t); blocked {
			run.Steps = steps[:i]
			return run, &BlockedError{Step: i, Name: info.Name, Cause: describe(net, run.Marking, kind, arc)}
		}
		net.Fire(run.Marking, t)
		for dummy := range trailing {
			for _, a := range info.Pre {
				if petri.Weight(net.Transitions[dummy].Post, a.Place) > 0 {
					delete(trailing, dummy)
				}
			}
		}
		if net.IsDummy(t) {
			trailing[t] = true
		} else if net.STG {
			run.Code[info.Signal] = levelAfter(info.Edge, run.Code[info.Signal])
		}
	}
	run.Settled = len(trailing) == 0
	return run, nil
}

// AllSettled reports whether some traces fire and end with no trailing dummy.
func AllSettled(net *petri.Net, traces []Trace) bool {
	return !slices.ContainsFunc(traces, func(steps Trace) bool {
		run, err := Replay(net, nil, steps)
		return err != nil || !run.Settled
	})
}

func levelAfter(edge petri.Edge, before petri.Level) petri.Level {
	switch {
	case before == petri.Unknown && edge == petri.Rise:
		return petri.High
	case before == petri.Unknown && edge == petri.Fall:
		return petri.Low
	}
	return before.Inverted()
}

func describe(net *petri.Net, m petri.Marking, kind petri.ArcKind, arc petri.Arc) string {
	place := net.Places[arc.Place].Name
	switch {
	case kind == petri.Inhibit:
		return fmt.Sprintf("place %s inhibits it", place)
	case arc.Weight == 1:
		return fmt.Sprintf("place %s is empty", place)
	}
	return fmt.Sprintf("it needs %d tokens on place %s, which has %d", arc.Weight, place, m[arc.Place])
}
