package trace

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Pumped returns, by place, whether some steps that have replayed show it to be unbounded (Karp and Miller, 1969).
// Each loop that is marked as a pump may lose tokens only from places that earlier ones pump, and from there on
// no pumped place may inhibit a step or take part in an assignment. A place with an Unlimited start counts as
// pumped if that much holds for it. So with enough rounds of the earlier pumps, each can repeat as often as wanted.
func Pumped(net *petri.Net, steps Steps) ([]bool, error) {
	pumped, lastTest := beforePumps(net, steps)
	for i, step := range steps {
		if step.Loop == nil || !step.Loop.Pump {
			continue
		}
		if err := pump(net, step.Loop, pumped, lastTest, i); err != nil {
			return nil, err
		}
	}
	return pumped, nil
}

// MarkPumps returns a copy of some steps in which each loop is marked that [Pumped] accepts after those before it.
func MarkPumps(net *petri.Net, steps Steps) Steps {
	pumped, lastTest := beforePumps(net, steps)
	steps = slices.Clone(steps)
	for i, step := range steps {
		if l := step.Loop; l != nil {
			steps[i].Loop = &Loop{Times: l.Times, Body: l.Body, Pump: pump(net, l, pumped, lastTest, i) == nil}
		}
	}
	return steps
}

// sizeTest is a transition that depends on the size of a place, and the position of its step.
type sizeTest struct {
	transition petri.Transition
	at         int
}

// beforePumps returns the places that count as pumped at the start, and the last test of each place that has any.
func beforePumps(net *petri.Net, steps Steps) (pumped []bool, lastTest map[petri.Place]sizeTest) {
	pumped, lastTest = make([]bool, len(net.Places)), map[petri.Place]sizeTest{}
	for p := range pumped {
		pumped[p] = net.Places[p].Extra == petri.Unlimited
	}
	for i := range steps {
		for t := range steps[i : i+1].Mentioned() {
			for p := range petri.Tested(net.Transitions[t].Inhibit, net.Transitions[t].Assign) {
				pumped[p], lastTest[p] = false, sizeTest{t, i}
			}
		}
	}
	return pumped, lastTest
}

// pump adds the places that the loop at a position fills. If that is no pump, it changes nothing and says why.
func pump(net *petri.Net, l *Loop, pumped []bool, lastTest map[petri.Place]sizeTest, at int) error {
	effect := map[petri.Place]petri.Tokens{}
	if err := addEffect(net, l.Body, 1, effect); err != nil {
		return err
	}
	spoiler := petri.NoTransition
	for p, change := range effect {
		if change < 0 && !pumped[p] || l.Times < 1 {
			return errors.New("a pump cannot repeat without limit")
		}
		if last, tested := lastTest[p]; change > 0 && tested && last.at >= at {
			spoiler = max(spoiler, last.transition)
		}
	}
	if spoiler != petri.NoTransition {
		return fmt.Errorf("transition %s depends on the size of a pumped place", net.Transitions[spoiler].Name)
	}
	for p, change := range effect {
		pumped[p] = pumped[p] || change > 0
	}
	return nil
}

func addEffect(net *petri.Net, steps Steps, times petri.Tokens, effect map[petri.Place]petri.Tokens) error {
	for _, step := range steps {
		if l := step.Loop; l != nil {
			inner, fits := petri.MulAdd(times, petri.Tokens(l.Times), 0)
			if !fits {
				return petri.ErrOverflow
			}
			if err := addEffect(net, l.Body, inner, effect); err != nil {
				return err
			}
			continue
		}
		info := &net.Transitions[step.Transition]
		if len(info.Assign) > 0 {
			return fmt.Errorf("transition %s has an assignment, and is in a pump", info.Name)
		}
		for _, a := range slices.Concat(petri.Sum(info.In).Negated(), info.Out) {
			var fits bool
			if effect[a.Place], fits = petri.MulAdd(times, a.Weight, effect[a.Place]); !fits {
				return petri.ErrOverflow
			}
		}
	}
	return nil
}
