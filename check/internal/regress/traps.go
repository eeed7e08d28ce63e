package regress

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
	"github.com/reachsat/reachsat/internal/pace"
)

// trap keeps a trap that is marked at the start, and is empty by the bounds that are set.
func (l *Learner) trap(context.Context, Cube) error {
	var empty []petri.Place
	for p := range petri.Place(len(l.Net.Places)) {
		if l.holds(emptied(p)) {
			empty = append(empty, p)
		}
	}
	l.Work += 5 * pace.Work(len(l.Net.Places))
	if l.trapper == nil {
		l.trapper = structure.NewTraps(l.Net, l.live)
	}
	for trap := range l.trapper.Within(empty) {
		l.keep(trap, func(t petri.Transition) bool { return l.traps(t, trap.Sum) })
		break
	}
	l.Work += 2 * l.trapper.Work()
	return nil
}

// traps reports whether a transition that takes from some places also gives to them.
func (s *Space) traps(t petri.Transition, places petri.Sum) bool {
	info, among := &s.Net.Transitions[t], func(a petri.Arc) bool { return petri.SortedWeight(places, a.Place) != 0 }
	return !slices.ContainsFunc(info.Assign, func(a petri.Assignment) bool { return petri.SortedWeight(places, a.Place) != 0 }) &&
		(!slices.ContainsFunc(info.Pre, among) || slices.ContainsFunc(info.Post, among))
}

// leaves reports whether a transition that takes from a place leaves at least some tokens there.
func (s *Space) leaves(t petri.Transition, floor petri.Arc) bool {
	return !s.Assigns(t) &&
		(petri.SortedWeight(s.moves[t].effect, floor.Place) >= 0 || petri.Weight(s.Net.Transitions[t].Post, floor.Place) >= floor.Weight)
}
