package explicit

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// layout says what a state has after its marking: a 1 for each signal that has changed an odd number of times, then,
// if they are tracked, a 1 for each dummy that nothing has followed yet, and the number of those.
type layout struct {
	net      *petri.Net
	trailing bool
	buffer   []petri.Arc
}

func (l *layout) signal(s petri.Signal) petri.Place { return petri.Place(len(l.net.Places) + int(s)) }

func (l *layout) dummy(t petri.Transition) petri.Place {
	return petri.Place(len(l.net.Places) + len(l.net.Signals) + int(t))
}

func (l *layout) initialState() petri.Marking {
	further := len(l.net.Signals)
	if l.trailing {
		further += len(l.net.Transitions) + 1
	}
	return append(l.net.InitialMarking(), make(petri.Marking, further)...)
}

func (l *layout) inverted(state petri.Marking, s petri.Signal) bool { return state[l.signal(s)] == 1 }

func (l *layout) settled(state petri.Marking) bool { return !l.trailing || state[len(state)-1] == 0 }

// changes returns what t does to a state beyond its marking.
func (l *layout) changes(state petri.Marking, t petri.Transition) []petri.Arc {
	if !l.net.STG && !l.trailing {
		return nil
	}
	info, changes := &l.net.Transitions[t], l.buffer[:0]
	if l.trailing {
		changes = l.appendTrailing(changes, state, t)
	}
	if info.Edge != petri.NoEdge {
		changes = append(changes, petri.Arc{Place: l.signal(info.Signal), Weight: 1 - 2*state[l.signal(info.Signal)]})
	}
	l.buffer = changes
	return changes
}

func (l *layout) appendTrailing(changes []petri.Arc, state petri.Marking, t petri.Transition) []petri.Arc {
	info := &l.net.Transitions[t]
	for _, a := range info.Pre {
		for _, u := range l.net.Places[a.Place].Producers {
			if followed := (petri.Arc{Place: l.dummy(u), Weight: -1}); u != t && state[followed.Place] == 1 && !slices.Contains(changes, followed) {
				changes = append(changes, followed)
			}
		}
	}
	count := petri.Arc{Place: petri.Place(len(state) - 1), Weight: -petri.Tokens(len(changes))}
	if info.Edge == petri.NoEdge && state[l.dummy(t)] == 0 {
		changes = append(changes, petri.Arc{Place: l.dummy(t), Weight: 1})
		count.Weight++
	}
	return append(changes, count)
}
