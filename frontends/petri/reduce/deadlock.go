package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// refuteDeadlock notices a transition that is always enabled. The other rules then need not preserve deadlocks.
func (r *reducer) refuteDeadlock() {
	if r.deadlock && slices.ContainsFunc(r.live, func(t petri.Transition) bool {
		return len(r.transitions[t].pre) == 0 && r.transitions[t].ordinary()
	}) {
		r.deadlock, r.epilogue = false, nil
		r.goals = append(r.goals, r.newGoal(func(*predicate.Builder) logic.Term { return logic.False }))
		r.changes++
	}
}

// transient returns transitions that lead to no cycle, so that they run out once the others have stopped.
// Each lowers some place, and comes before all that take from a place that it raises.
func (r *reducer) transient() []petri.Transition {
	var order []petri.Transition
	takers := make([]int, len(r.places))     // that are not yet in the order
	waits := make([]int, len(r.transitions)) // for so many places to have no takers
	for _, p := range r.livePlaces {
		takers[p] = r.places[p].takers.live
	}
	for _, id := range r.live {
		t, lowers := &r.transitions[id], false
		for p, change := range t.effects {
			if lowers = lowers || change < 0; change > 0 && takers[p] > 0 {
				waits[id]++
			}
		}
		if !lowers || !t.ordinary() {
			waits[id]++
		}
		if waits[id] == 0 {
			order = append(order, id)
		}
	}
	for i := 0; i < len(order); i++ {
		for _, a := range r.transitions[order[i]].pre {
			if takers[a.Place]--; takers[a.Place] > 0 {
				continue
			}
			for _, giver := range r.givers(a.Place) {
				if r.transitions[giver].effect(a.Place) > 0 {
					if waits[giver]--; waits[giver] == 0 {
						order = append(order, giver)
					}
				}
			}
		}
	}
	slices.Reverse(order)
	return order
}

// exhaustLast has lifting fire some removed transitions in turn, each for as long as it can, to reach a deadlock.
func (r *reducer) exhaustLast(transitions []petri.Transition) {
	for _, id := range slices.Backward(transitions) {
		if r.deadlock {
			r.epilogue = append(r.epilogue, ending{id, r.transitions[id]})
		}
	}
}
