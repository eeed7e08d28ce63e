package directed

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/check/internal/simplex"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// search looks for a way into one box, best first. From each marking that it takes up, it dives.
type search struct {
	*scout
	*cursor
	dive
	guide    guide
	deadEnds *deadEnds
	random   *rand.Rand
	careful  bool // it makes no strides

	frontier frontier
	leaps    map[markings.ID]trace.Steps // for the markings that more than one firing has led to
	depth    float32                     // of the current marking
	exact    bool                        // nothing was discarded without a proof

	// Scratch.
	cycle   *game.Cycle
	edges   []edge
	moves   []move
	changes []petri.Arc
}

func newSearch(h *hunt) *search {
	s := &search{
		scout: h.scout, cursor: newCursor(h.relaxation, h.schedule.condition, h.meter),
		guide: h.guide, deadEnds: h.deadEnds, random: h.schedule.random,
		leaps: map[markings.ID]trace.Steps{}, exact: true, cycle: h.game.NewCycle(),
	}
	// The attempts go through all combinations: greedy or much like A*, and with strides or without.
	attempt := h.schedule.attempts[h.guide] - 1
	s.frontier, s.careful = frontier{meter: s.set.Meter(), depthWeight: 0.9 * float64(attempt%2)}, attempt%3 == 1
	s.beginDive(0)
	return s
}

// advance takes one step of the dive, or else tries the next firing of the frontier.
func (s *search) advance(ctx context.Context) (err error) {
	if !s.diving {
		err = s.takeUp()
	} else if s.diving, err = s.descend(ctx); !s.diving {
		s.program.LiftBans()
	}
	work := s.frontier.work + pace.Work(s.cycle.Work())
	s.frontier.work = 0
	return cmp.Or(err, s.spend(ctx, work))
}

func (s *search) takeUp() error {
	from, e := s.frontier.next()
	s.visit(from.marking)
	id, fresh, err := s.set.Follow(s.game, e.transition)
	if errors.Is(err, petri.ErrOverflow) {
		s.exact = false
		return nil
	}
	if fresh {
		s.visit(id)
		if s.depth = from.depth + 1; !s.deadEnds.excludes(s.set.Marking()) {
			s.catchUp()
			s.beginDive(float64(e.distance))
		}
	}
	return err
}

// offSketch is how much further a firing is taken to lead if it is no part of a sketch.
const offSketch = 3

// branch puts the firings of the current marking on the frontier. The reduced costs bound their distances for free.
func (s *search) branch(distance float64) {
	s.edges = s.edges[:0]
	for _, t := range s.state.Enabled() {
		if j := s.columnOf[t]; j != noColumn {
			after := distance - s.costs[j]
			if s.guide == sketches && s.counts[j] == 0 {
				after = distance + offSketch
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
func (s *search) evaluate(ctx context.Context) (bool, error) {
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
		s.branch(s.estimate + 1)
	}
	return status == simplex.Optimal, err
}

// script returns the way to the current marking.
func (s *search) script() trace.Script {
	var leaps []trace.Steps
	for id := s.at; id != 0; {
		parent, t := s.set.Origin(id)
		leap := s.leaps[id]
		if leap == nil {
			leap = trace.Steps{{Transition: t}}
		}
		leaps, id = append(leaps, leap), parent
	}
	slices.Reverse(leaps)
	return trace.Script{Steps: slices.Concat(leaps...)}
}
