// Package lasso poses the question whether a net has a fair infinite run, and checks witnesses of one.
// It knows no engine, and calls no solver.
//
// A witness is a stem and a loop that takes from no place more than it gives, and there is one whenever there is a
// fair run. Such a run comes to a point after which it serves only the duties that it serves infinitely often, and
// the others are never due. For each of those, the Pending places then stay empty or, once one is marked, the Ready
// places do. By Dickson's lemma the later markings have an infinite ascending subsequence, and between two of these
// that are far enough apart, all other duties are served. What fires between them is the loop. A place that stays
// empty in its first round is empty at both ends, and so stays empty in every round.
package lasso

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

// Problem asks for an infinite run of a place/transition net that meets all duties.
type Problem struct {
	Net     *petri.Net
	Control []petri.Place // hold one token between them at the start, which every transition keeps; may be nil
	Duties  []Duty
}

// Duty is due in a marking with a token on a Pending place and one on a Ready place.
// If it is due infinitely often, a transition of ServedBy must fire infinitely often.
//
// Unless Ready is nil, a transition that takes from Pending and gives nothing to it must be in ServedBy.
// Otherwise a duty could test for zero, and the problem would be undecidable.
type Duty struct {
	Pending  []petri.Place
	Ready    []petri.Place // of Control; nil means always, and empty but not nil means never
	ServedBy []petri.Transition
}

// Lasso is the infinite run that fires Stem and then Loop for ever.
type Lasso struct {
	Stem trace.Script
	Loop trace.Steps
}

// Validate returns an error unless the problem keeps the rules of its types.
func (p Problem) Validate() error {
	if p.Net.Features != (petri.Features{}) {
		return errors.New("infinite runs are decided only for nets with one initial marking, no inhibitor arcs and no assignments")
	}
	control, pending := make([]bool, len(p.Net.Places)), make([]bool, len(p.Net.Places))
	fill(control, p.Control, true)
	if len(p.Control) > 0 {
		var start []petri.Arc
		for _, c := range p.Control {
			start = append(start, petri.Arc{Place: c, Weight: p.Net.Places[c].Initial})
		}
		if tokens(start, control) != 1 {
			return errors.New("the control places must start with one token between them")
		}
		for i := range p.Net.Transitions {
			if t := &p.Net.Transitions[i]; tokens(t.Pre, control) != tokens(t.Post, control) {
				return fmt.Errorf("transition %q changes the number of tokens on the control places", t.Name)
			}
		}
	}
	serves := make([]bool, len(p.Net.Transitions))
	for i, duty := range p.Duties {
		if duty.Ready == nil {
			continue
		}
		if slices.ContainsFunc(duty.Ready, func(c petri.Place) bool { return !control[c] }) {
			return fmt.Errorf("duty %d is ready at a place that is no control place", i)
		}
		fill(pending, duty.Pending, true)
		fill(serves, duty.ServedBy, true)
		for _, place := range duty.Pending {
			for _, t := range p.Net.Places[place].Consumers {
				if info := &p.Net.Transitions[t]; !serves[t] && tokens(info.Post, pending) == 0 {
					return fmt.Errorf("transition %q can end duty %d without serving it", info.Name, i)
				}
			}
		}
		fill(pending, duty.Pending, false)
		fill(serves, duty.ServedBy, false)
	}
	return nil
}

func fill[ID ~int32](set []bool, members []ID, value bool) {
	for _, id := range members {
		set[id] = value
	}
}

// tokens adds up the weights of the arcs to some places, as far as 2.
func tokens(arcs []petri.Arc, among []bool) (total petri.Tokens) {
	for _, a := range arcs {
		if among[a.Place] {
			total = min(total+a.Weight, 2)
		}
	}
	return total
}

// Check returns an error unless the lasso is a fair infinite run.
func Check(p Problem, l Lasso) error {
	if err := p.Validate(); err != nil {
		return err
	}
	before, err := trace.Play(context.Background(), p.Net, nil, l.Stem)
	if err != nil {
		return fmt.Errorf("in the stem: %w", err)
	}
	after, err := trace.Play(context.Background(), p.Net, nil, trace.Script{Steps: slices.Concat(l.Stem.Steps, l.Loop)})
	if err != nil {
		return fmt.Errorf("in the loop: %w", err)
	}
	if l.Loop.Len() == 0 {
		return errors.New("the loop is empty")
	}
	marked, fired := make([]bool, len(p.Net.Places)), make([]bool, len(p.Net.Transitions))
	for place, count := range before.Marking {
		if marked[place] = count > 0; after.Marking[place] < count {
			return fmt.Errorf("the loop cannot repeat: place %q loses tokens", p.Net.Places[place].Name)
		}
	}
	noteFirings(p.Net, l.Loop, fired, marked)
	isMarked := func(place petri.Place) bool { return marked[place] }
	for _, duty := range p.Duties {
		// A duty that is not served stays pending once it is, and so is due when it is next ready.
		i := slices.IndexFunc(duty.Pending, isMarked)
		if i >= 0 && (duty.Ready == nil || slices.ContainsFunc(duty.Ready, isMarked)) &&
			!slices.ContainsFunc(duty.ServedBy, func(t petri.Transition) bool { return fired[t] }) {
			return fmt.Errorf("the loop is not fair to place %q", p.Net.Places[duty.Pending[i]].Name)
		}
	}
	return nil
}

// noteFirings records which transitions fire in some steps, and which places they mark.
func noteFirings(net *petri.Net, steps trace.Steps, fired, marked []bool) {
	for _, step := range steps {
		if step.Loop == nil {
			fired[step.Transition] = true
			for _, a := range net.Transitions[step.Transition].Post {
				marked[a.Place] = true
			}
		} else if step.Loop.Times > 0 {
			noteFirings(net, step.Loop.Body, fired, marked)
		}
	}
}
