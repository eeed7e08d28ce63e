package explicit

import (
	"math/rand/v2"

	"github.com/reachsat/reachsat/check/internal/heap"
	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/internal/memory"
)

// agenda says which state to expand next. No one order suits all nets, so three take turns: the nearest to the goal;
// dives from a state at random, which get out of dead ends that look near; and the oldest, so that none waits for ever.
type agenda struct {
	meter   *memory.Meter
	random  *rand.Rand
	inOrder bool // only the oldest, which is breadth first

	taken   []bool // by state
	nearest heap.Heap[int64, markings.ID]
	oldest  markings.ID // all before it are taken
	turn    int

	child    markings.ID // the nearest that was added since the last was taken, or 0
	distance int64       // of child
}

// The turns of a round, in states.
const (
	nearestTurns = 256
	diveTurns    = 992
	oldestTurns  = 32
	round        = nearestTurns + diveTurns + oldestTurns
)

// add notes the next state, in the order of their numbers.
func (a *agenda) add(id markings.ID, distance int64) {
	if a.taken = append(memory.Reserve(a.meter, a.taken, 1), false); a.inOrder {
		return
	}
	if a.nearest.PushCharged(a.meter, distance, id); a.child == 0 || distance <= a.distance {
		a.child, a.distance = id, distance
	}
}

func (a *agenda) next() (id markings.ID, found bool) {
	for int(a.oldest) < len(a.taken) && a.taken[a.oldest] {
		a.oldest++
	}
	if int(a.oldest) == len(a.taken) {
		return 0, false
	}
	switch turn := a.turn % round; {
	case a.inOrder || turn >= nearestTurns+diveTurns:
		id = a.oldest
	case turn < nearestTurns:
		for id = a.nearest.Pop(); a.taken[id]; {
			id = a.nearest.Pop()
		}
	case turn > nearestTurns && a.child != 0:
		id = a.child
	default:
		id = a.anyState()
	}
	a.taken[id], a.child = true, 0
	a.turn++
	return id, true
}

// anyState draws a state that waits. Old ones are favoured: they are few, and differ most from each other.
func (a *agenda) anyState() markings.ID {
	span := len(a.taken) - int(a.oldest)
	for range 8 {
		if id := a.oldest + markings.ID(a.random.IntN(span)>>a.random.IntN(8)); !a.taken[id] {
			return id
		}
	}
	return a.oldest
}
