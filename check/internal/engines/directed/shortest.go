package directed

import (
	"context"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/heap"
	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/check/internal/simplex"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// astar finds a shortest witness. Its bounds on distances are those of potentials for what the condition needs in
// any case, so they are exact. They need not be consistent, so a marking is taken up again if a shorter way turns up.
type astar struct {
	*cursor
	deadEnds *deadEnds
	nodes    []node // by marking
	queue    heap.Heap[float64, markings.ID]
	solved   potential // from the last optimum
}

type node struct {
	depth, distance int32
	open            bool
}

const (
	// farthest limits depths and distances, so that a key is exact.
	farthest = 1 << 24

	// dualScale makes the rounding of the duals cost a small fraction of a step.
	dualScale = 1 << 20

	// tieBreak is by how much the costs differ: enough for the simplex method, and too little to weaken a bound.
	tieBreak = 1e-4
)

// key orders by the total length, and then prefers the nearer.
func (n node) key() float64 { return float64(n.depth+n.distance)*2*farthest + float64(n.distance) }

func shortest(ctx context.Context, x *matrix, s *schedule, meter *memory.Meter) (*engine.Answer, error) {
	r := newRelaxation(x, s.condition, meter)
	if r.restart(s.random, tieBreak); !newAim(r, s).begin() {
		return &engine.Answer{}, nil
	}
	if r.listConfined(); len(r.confined) == 0 {
		return nil, engine.ErrNotShortest
	}
	a := &astar{cursor: newCursor(r, s.condition, meter), deadEnds: &deadEnds{relaxation: r}, nodes: []node{{}}}
	for a.enqueue(0, node{}); a.queue.Len() > 0; {
		key, id := a.queue.PopKeyed()
		if n := &a.nodes[id]; n.open && n.key() == key {
			n.open = false
			a.visit(id)
			if a.catchUp(); a.found() {
				return engine.Reached(a.set.TraceTo(a.at).Script()), nil
			}
			if err := a.takeUp(ctx); err != nil {
				return nil, err
			}
		}
		if err := a.spend(ctx, 100); err != nil {
			return nil, err
		}
	}
	return &engine.Answer{}, nil
}

func (a *astar) enqueue(id markings.ID, n node) {
	n.open = true
	a.nodes[id] = n
	a.queue.PushCharged(a.set.Meter(), n.key(), id)
}

// takeUp expands the current marking, unless it turns out to be further away than was known.
func (a *astar) takeUp(ctx context.Context) error {
	r, n := a.relaxation, a.nodes[a.at]
	if a.deadEnds.excludes(r.marking) {
		return nil
	}
	status, err := r.solve(ctx)
	if err != nil || status == simplex.Infeasible && a.deadEnds.learn() {
		return err
	}
	if status == simplex.Optimal {
		if p, ok := r.potentialOf(r.program.Duals(), dualScale); ok {
			a.solved = p
		}
	}
	if distance := a.distance(); distance > n.distance {
		a.enqueue(a.at, node{depth: n.depth, distance: distance})
		return nil
	}
	if n.depth == farthest {
		return markings.ErrFull
	}
	for _, t := range a.state.Enabled() {
		if r.columnOf[t] == noColumn {
			continue
		}
		id, fresh, err := a.set.Follow(r.game, t)
		if err != nil {
			return err
		}
		if a.nodes = memory.Extend(a.set.Meter(), a.nodes, int(id)+1); fresh || n.depth+1 < a.nodes[id].depth {
			a.set.Adopt(id, t)
			r.net.Fire(r.marking, t)
			a.enqueue(id, node{depth: n.depth + 1, distance: max(n.distance-1, a.nodes[id].distance, a.distance())})
			r.net.Unfire(r.marking, t)
		}
	}
	return nil
}

func (a *astar) distance() int32 {
	a.relaxation.work += pace.Work(50 + 3*len(a.solved.Sum))
	return int32(min(a.solved.steps(a.relaxation.marking), petri.Tokens(farthest)))
}
