package forward

import (
	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/internal/memory"
)

// agenda says which open node to work on next. Nodes with many omegas come first, as they tend to cover the others.
// Among those, depth first finds long pumps, and breadth first short ones. Dives from the oldest node act as restarts.
type agenda struct {
	deep, broad markings.Queue
	oldest      markings.ID // all before it are closed
	diver       markings.ID
	turn        int
}

// The turns of a round.
const (
	deepTurns  = 256
	broadTurns = 128
	diveTurns  = 128
)

func (a *agenda) add(meter *memory.Meter, id markings.ID, n *node) {
	rank := -int64(len(n.stratum.places)) << 32
	a.deep.Push(meter, rank+min(n.distance, 1<<31), id)
	a.broad.Push(meter, rank+int64(id), id)
	a.diver = id
}

func (a *agenda) next(nodes []*node) (id markings.ID, found bool) {
	for int(a.oldest) < len(nodes) && nodes[a.oldest].closed {
		a.oldest++
	}
	if int(a.oldest) == len(nodes) {
		return 0, false
	}
	turn := a.turn % (deepTurns + broadTurns + diveTurns)
	switch a.turn++; {
	case turn < deepTurns:
		return firstOpen(&a.deep, nodes), true
	case turn < deepTurns+broadTurns:
		return firstOpen(&a.broad, nodes), true
	case turn == deepTurns+broadTurns || nodes[a.diver].closed:
		a.diver = a.oldest
	}
	return a.diver, true
}

func firstOpen(q *markings.Queue, nodes []*node) markings.ID {
	for nodes[q.First()].closed {
		q.Pop()
	}
	return q.First()
}
