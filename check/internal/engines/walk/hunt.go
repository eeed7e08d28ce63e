package walk

import (
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

// goal is a query's condition, and what the walks remember about it.
type goal struct {
	condition *predicate.Condition
	deadlock  bool

	climbs uint
	spent  pace.Work // on climbs
}

// quarry is a goal at its position on a board.
type quarry struct {
	*goal
	position int
}

// hunt is the goals of one call.
type hunt struct {
	board   engine.Board
	open    []quarry // some may have closed since the last review
	settled int

	gauged bool // there is one goal, and what counts is how near a walk comes

	monitor   *game.Monitor
	watched   []quarry // by the monitor's position
	deadlocks []quarry // these need no monitor
	reviewAt  pace.Work
}

// review drops the goals that have closed, and stops watching them once they are many.
func (w *walker) review() {
	h := w.hunt
	h.open = slices.DeleteFunc(h.open, func(q quarry) bool { return !h.board.Open(q.position) })
	w.work += pace.Work(20 * len(h.open))
	h.reviewAt = w.work + 100*pace.Microsecond + pace.Work(500*len(h.open))
	if w.stopped = w.stopped || len(h.open) == 0; h.monitor != nil && 4*len(h.open) > 3*(len(h.watched)+len(h.deadlocks)) {
		return
	}
	h.watched, h.deadlocks = nil, nil
	var conditions []*predicate.Condition
	for _, q := range h.open {
		if q.deadlock {
			h.deadlocks = append(h.deadlocks, q)
		} else {
			h.watched, conditions = append(h.watched, q), append(conditions, q.condition)
		}
	}
	h.monitor = game.NewMonitor(conditions, w.marking)
	cost := pace.Work(h.monitor.Work())
	w.work, h.reviewAt = w.work+cost, h.reviewAt+4*cost
}

// settle gives the trail as the witness of a goal that holds.
func (w *walker) settle(q quarry) {
	h := w.hunt
	if !h.board.Open(q.position) {
		return
	}
	h.board.Settle(q.position, engine.Reached(w.script()))
	if h.settled++; len(h.open) <= fewGoals {
		h.reviewAt, w.payAt = 0, 0
	}
}

// fewGoals are quick to review after each that is settled.
const fewGoals = 32
