package explicit

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
)

// space is a breadth-first search of all states that goes only as far as it is asked.
type space struct {
	*explorer
	layout
	expanded  markings.ID   // the states before this one have had their successors staged
	levelEnds []markings.ID // by depth: the first state that is deeper
	code      *petri.CodeInference

	footprints []footprint // by transition
	steps      []petri.Transition

	stroll *stroll // if not nil, it finds the states instead, and depths mean nothing
}

func newSpace(g *game.Game, meter *memory.Meter, trailingDummies bool) *space {
	s := &space{layout: layout{net: g.Net, trailing: trailingDummies}, code: petri.NewCodeInference(g.Net), levelEnds: []markings.ID{1}}
	s.explorer = newExplorer(g, s.initialState(), meter)
	s.footprints = make([]footprint, len(g.Net.Transitions))
	for t := range s.footprints {
		s.footprints[t] = newFootprint(g, petri.Transition(t))
	}
	return s
}

// depth returns the length of a shortest trace to a state.
func (s *space) depth(id markings.ID) int {
	depth, _ := slices.BinarySearch(s.levelEnds, id+1)
	return depth
}

// reach searches until the state id exists, and reports false if there are not so many.
func (s *space) reach(ctx context.Context, id markings.ID) (bool, error) {
	if s.stroll != nil {
		err := s.stroll.extend(ctx, s, id)
		return err == nil, err
	}
	for id >= s.Len() {
		if s.exhausted() {
			return false, nil
		}
		if err := s.step(ctx); err != nil {
			return false, err
		}
	}
	return true, nil
}

func (s *space) exhausted() bool { return s.expanded == s.Len() }

// batchSize is how many successors are looked up together.
const batchSize = 32

// step stages the successors of one more state. It leaves out a step that could have come before the last one and has
// a lower number: the other order finds that state, by induction on the depth and on falling numbers.
func (s *space) step(ctx context.Context) error {
	if err := s.poll(ctx); err != nil {
		return err
	}
	s.visit(s.expanded)
	_, last := s.Origin(s.expanded)
	s.steps = s.steps[:0]
	for _, t := range s.enabled() {
		if s.net.STG {
			s.observe(t)
		}
		if s.work += 4; t >= last || s.trailing || !s.footprints[t].canPrecede(&s.footprints[last]) {
			s.steps = append(s.steps, t)
		}
	}
	slices.Sort(s.steps)
	for _, t := range s.steps {
		if err := s.Stage(s.game, t, s.changes(s.Marking(), t)...); err != nil {
			return err
		}
	}
	endsLevel := s.expanded+1 == s.levelEnds[len(s.levelEnds)-1]
	if endsLevel || s.Staged() >= batchSize {
		if _, err := s.Commit(); err != nil {
			return err
		}
	}
	if s.expanded++; endsLevel {
		s.levelEnds = append(memory.Reserve(s.Meter(), s.levelEnds, 1), s.Len())
	}
	return nil
}

func (s *space) observe(t petri.Transition) {
	if info := &s.net.Transitions[t]; info.Edge != petri.NoEdge {
		s.code.Observe(t, s.inverted(s.Marking(), info.Signal), len(s.levelEnds))
		s.work += 10
	}
}

// initialCode searches until no further run can change the initial levels. If it has expanded so
// many states before that, or fails, it returns the levels that it has.
func (s *space) initialCode(ctx context.Context, most markings.ID) (code petri.Code, err error) {
	midLevel := func() bool { return s.expanded > 0 && s.depth(s.expanded) == s.depth(s.expanded-1) }
	for err == nil && s.expanded < most && !s.exhausted() && (!s.code.Decided() || midLevel()) {
		err = s.step(ctx)
	}
	return s.code.Code(s.exhausted()), err
}
