package forward

import (
	"github.com/reachsat/reachsat/check/internal/heap"
	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/internal/memory"
)

// agenda says which open node to work on next. Three orders take turns. Two prefer nodes with many omegas, which tend
// to cover the others: depth first finds long pumps, and breadth first short ones. The third prefers nodes with a count
// that few others have reached, which leads out of a region that is large but monotonous.
type agenda struct {
	deep, broad, rare heap.Heap[int64, markings.ID]
	turn              int
}

// turnsInARow is how long one order goes on, which keeps the cursor near where it was.
const turnsInARow = 128

func (a *agenda) add(meter *memory.Meter, id markings.ID, n *node, rarity int) {
	rank := -int64(min(len(n.stratum.places), 1<<20)) * 2 * game.Far
	a.deep.PushCharged(meter, rank+n.distance, id)
	a.broad.PushCharged(meter, rank+int64(id), id)
	a.rare.PushCharged(meter, int64(rarity), id)
}

func (a *agenda) next(nodes []*node) (id markings.ID, found bool) {
	orders := [...]*heap.Heap[int64, markings.ID]{&a.deep, &a.broad, &a.deep, &a.rare}
	q := orders[a.turn/turnsInARow%len(orders)]
	for a.turn++; q.Len() > 0; q.Pop() {
		if !nodes[q.First()].closed {
			return q.First(), true
		}
	}
	return 0, false
}
