package directed

import (
	"context"
	"math"

	"github.com/reachsat/reachsat/internal/pace"
)

// patience is how many plans in a row may fail to bring a dive nearer.
const patience = 4

// dive follows plans for as long as they lead to new markings and come nearer.
// It needs a new plan only after a move that was not wholly part of an optimum.
type dive struct {
	diving  bool
	planned bool // the plan is for the current marking
	safe    bool // and no more of it is stuck than before the last move
	jammed  int  // how many of its columns are stuck

	estimate, nearest float64
	chances           int
	path              []move // since the last leap
}

func (s *search) beginDive(estimate float64) {
	s.dive = dive{diving: true, estimate: estimate, nearest: math.Inf(1), path: s.path[:0]}
}

// descend takes one step, and reports whether the dive goes on. If not, it is done with the current marking.
func (s *search) descend(ctx context.Context) (bool, error) {
	known := s.planned && s.safe
	if !known {
		if ok, err := s.replan(ctx); !ok {
			return false, err
		}
	}
	s.branch(s.distance)
	if s.estimate = s.distance; s.distance < s.nearest-0.5 {
		s.nearest, s.chances = s.distance, patience
	} else if !known {
		if s.chances--; s.chances < 0 {
			return false, nil
		}
	}
	for _, leap := range []func() (bool, error){s.stride, s.repeat} {
		if moved, err := leap(); moved || err != nil {
			s.safe, s.path = false, s.path[:0]
			return moved, err
		}
	}
	return s.step()
}

// replan makes a plan, with detours if the guide takes them. If there is none, it is done with the marking.
func (s *search) replan(ctx context.Context) (bool, error) {
	for ; ; s.planned = false {
		if !s.planned {
			s.planned = true
			if ok, err := s.evaluate(ctx); !ok || s.guide == sketches {
				return ok, err
			}
		}
		stuck := s.stuck()
		if s.jammed = len(stuck); s.jammed == 0 || s.guide == optima {
			return true, nil
		}
		if s.jammed = 0; s.detour(s.state.Enabled(), stuck) {
			return true, nil
		}
		// The scout has been everywhere, so what it could not fire will not fire in the rest of this dive.
		for j, way := range s.ways {
			if way.cost == 0 {
				s.program.Ban(int32(j))
			}
		}
		s.work += pace.Work(2 * len(s.ways))
	}
}
