package directed

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/reachsat/reachsat/check/directed/simplex"
	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// search looks for a way into one box, best first. From each marking that it takes up, it dives.
type search struct {
	*scout
	guide    guide
	deadEnds *deadEnds
	random   *rand.Rand

	set      *markings.Set
	frontier frontier
	loops    map[markings.ID]trace.Step // for the markings that a loop has led to
	exact    bool                       // nothing was discarded without a proof

	// The current marking. The state, the monitor and the relaxation lag behind it in the moved places.
	at      markings.ID
	depth   float32
	moved   []petri.Place
	state   *game.State
	monitor *game.Monitor

	path   []move // of the dive, since its last loop
	jammed int    // how many columns of the plan are stuck

	// Scratch.
	cycle   *game.Cycle
	edges   []edge
	moves   []move
	changes []petri.Arc
}

func newSearch(h *hunt, g guide) *search {
	s := &search{
		scout: h.scout, guide: g, deadEnds: h.deadEnds, random: h.schedule.random,
		set: markings.New(h.marking, h.meter), loops: map[markings.ID]trace.Step{}, exact: true,
		state: h.game.Start(nil), monitor: game.NewMonitor([]*predicate.Condition{h.condition}, h.marking), cycle: h.game.NewCycle(),
	}
	s.frontier = frontier{meter: s.set.Meter(), random: s.random}
	s.work += pace.Work(3000 + 40*len(h.marking) + 15*len(h.guards) + 60*len(h.condition.Nodes))
	return s
}

func (s *search) found() bool { return s.monitor.Holds(0) }

func (s *search) visit(id markings.ID) {
	s.at, s.moved = id, append(s.moved, s.set.Visit(id)...)
}

func (s *search) catchUp() {
	m := s.set.Marking()
	for _, p := range s.moved {
		s.state.Set(p, m[p])
	}
	s.monitor.Update(m, s.moved)
	s.update(m, s.moved)
	s.moved = s.moved[:0]
}

func (s *search) spend(ctx context.Context) error {
	work := s.work + s.frontier.work + s.set.Work() + pace.Work(s.state.Work()+s.monitor.Work()+s.cycle.Work())
	if s.work, s.frontier.work = 0, 0; s.set.Meter().Exceeded() {
		return memory.ErrLimit
	}
	return pace.Spend(ctx, work)
}

// advance tries the next firing of the frontier.
func (s *search) advance(ctx context.Context) error {
	from, e := s.frontier.next()
	s.visit(from.marking)
	if len(s.moved) > 4*len(s.marking) {
		s.catchUp()
	}
	id, fresh, err := s.set.Follow(s.game, e.transition)
	if errors.Is(err, petri.ErrOverflow) {
		s.exact = false
	} else if err != nil {
		return err
	}
	if fresh {
		s.visit(id)
		if s.depth = from.depth + 1; !s.deadEnds.excludes(s.set.Marking()) {
			s.catchUp()
			if err := s.dive(ctx, float64(e.distance)); err != nil {
				return err
			}
		}
	}
	return s.spend(ctx)
}

// branch puts the firings of the current marking on the frontier. The reduced costs bound their distances for free.
func (s *search) branch(distance float64) {
	s.edges = s.edges[:0]
	for _, t := range s.state.Enabled() {
		if j := s.columnOf[t]; j != noColumn {
			after := distance - s.costs[j]
			if s.guide == sketches && s.counts[j] == 0 {
				after = distance + 3
			} else if s.counts[j] == 0 {
				after += min(s.program.ReducedCost(j), 1e6)
			}
			s.edges = append(s.edges, edge{t, float32(after)})
		}
	}
	s.work += pace.Work(8 * len(s.state.Enabled()))
	s.frontier.add(s.at, s.depth, s.edges)
}

// evaluate solves the relaxation for the current marking, and reports whether there is a plan. If there is none,
// it is done with the marking.
func (s *search) evaluate(ctx context.Context, estimate float64) (bool, error) {
	if s.guide == sketches {
		row := s.sketch(s.state.Enabled())
		s.exact = s.exact && row < len(s.marking)
		return row < 0, nil
	}
	status, err := s.solve(ctx)
	switch {
	case err != nil:
	case status == simplex.Optimal:
		s.read()
	case status == simplex.Infeasible:
		s.exact = s.deadEnds.learn() && s.exact
	default:
		s.branch(estimate + 1)
	}
	return status == simplex.Optimal, err
}

// script returns the way to the current marking.
func (s *search) script() trace.Script {
	var steps trace.Steps
	for id := s.at; id != 0; {
		parent, t := s.set.Origin(id)
		step, isLoop := s.loops[id]
		if !isLoop {
			step.Transition = t
		}
		steps, id = append(steps, step), parent
	}
	slices.Reverse(steps)
	return trace.Script{Steps: steps}
}
