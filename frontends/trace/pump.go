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
	pumped := make([]bool, len(net.Places))
	for p, info := range net.Places {
		pumped[p] = info.Extra == petri.Unlimited
	}
	for t := range steps.Mentioned() {
		for _, p := range tested(&net.Transitions[t]) {
			pumped[p] = false
		}
	}
	for _, step := range steps {
		if step.Loop != nil && step.Loop.Pump {
			if err := pump(net, step.Loop, pumped); err != nil {
				return nil, err
			}
		}
		for t := range (Steps{step}).Mentioned() {
			if info := &net.Transitions[t]; slices.ContainsFunc(tested(info), func(p petri.Place) bool { return pumped[p] }) {
				return nil, fmt.Errorf("transition %s depends on the size of a pumped place", info.Name)
			}
		}
	}
	return pumped, nil
}

func tested(t *petri.TransitionInfo) []petri.Place {
	return slices.Collect(petri.Tested(t.Inhibit, t.Assign))
}

func pump(net *petri.Net, l *Loop, pumped []bool) error {
	effect := map[petri.Place]petri.Tokens{}
	if err := addEffect(net, l.Body, 1, effect); err != nil {
		return err
	}
	for p, change := range effect {
		if change < 0 && !pumped[p] || l.Times < 1 {
			return errors.New("a pump cannot repeat without limit")
		}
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
