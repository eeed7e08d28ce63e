package directed

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// move is some firings of a transition in a row.
type move struct {
	transition petri.Transition
	column     int32
	times      int64
}

func (m move) step() trace.Step {
	return trace.Steps{}.Repeat(m.times, trace.Step{Transition: m.transition})[0]
}

const (
	// bulk is the count from which firings are worth a loop.
	bulk = 16

	// longestCycle limits the moves in the body of a loop.
	longestCycle = 256

	// patience is how many plans in a row may fail to bring a dive nearer.
	patience = 4
)

// dive follows plans from the current marking for as long as they lead to new markings and come nearer.
// It needs a new plan only after a move that was not wholly part of an optimum.
func (s *search) dive(ctx context.Context, estimate float64) error {
	s.path = s.path[:0]
	nearest, chances := math.Inf(1), 0
	for planned, safe := false, false; !s.found(); {
		if !planned {
			if ok, err := s.evaluate(ctx, estimate); !ok {
				return err
			}
		}
		if !(planned && safe) && !s.unstick() {
			return nil
		}
		s.branch(s.distance)
		if estimate = s.distance; estimate < nearest-0.5 {
			nearest, chances = estimate, patience
		} else if !(planned && safe) {
			if chances--; chances < 0 {
				return nil
			}
		}
		var moved bool
		var err error
		if moved, err = s.repeat(); moved {
			safe = false
		} else if err == nil {
			var m move
			if m, safe, err = s.step(); m.times == 0 {
				return err
			}
			planned = !s.extra[m.column] && s.counts[m.column] > float64(m.times)-slight
			s.take(m.column, float64(m.times))
			s.path = append(s.path, m)
		}
		if err = cmp.Or(err, s.spend(ctx)); err != nil {
			return err
		}
	}
	return nil
}

// detourPenalty is added to the distance of a marking whose plan has a column that can never fire.
const detourPenalty = 5

// unstick adds detours to the plan, if the guide takes them. If there are none to be had, it is done with the marking.
func (s *search) unstick() bool {
	if s.guide == sketches {
		return true
	}
	stuck := s.stuck()
	if s.jammed = len(stuck); s.jammed == 0 || s.guide == optima {
		return true
	}
	if s.jammed = 0; s.detour(s.state.Enabled(), stuck) {
		return true
	}
	s.branch(s.distance + detourPenalty)
	return false
}

// step makes a move of the plan that leads to a new marking. It prefers one that is safe: it leaves no more
// columns stuck than there are. Then it prefers a whole firing to a fraction, and a rare column to a frequent one.
func (s *search) step() (m move, safe bool, err error) {
	s.listMoves()
	for _, safe := range []bool{true, false} {
		for _, m := range s.moves {
			if safe && s.guide != sketches && s.stuckAfter(m.column, petri.Tokens(m.times)) > s.jammed {
				continue
			}
			if fresh, err := s.jump(s.columns[m.column].effect, m.times, m.step()); fresh || err != nil {
				return m, safe, err
			}
		}
	}
	return move{}, false, nil
}

func (s *search) listMoves() {
	s.moves = s.moves[:0]
	for _, t := range s.state.Enabled() {
		if j := s.columnOf[t]; j != noColumn && s.counts[j] > 0 {
			m := move{t, j, 1}
			if s.counts[j] >= bulk {
				m.times = max(min(s.state.MaxTimes(t), whole(s.counts[j])), 1)
			}
			s.moves = append(s.moves, m)
		}
	}
	rank := func(m move) float64 {
		if count := s.counts[m.column]; count > 1-slight {
			return min(count, bulk)
		}
		return bulk + 1 - s.counts[m.column]
	}
	s.random.Shuffle(len(s.moves), func(i, j int) { s.moves[i], s.moves[j] = s.moves[j], s.moves[i] })
	slices.SortFunc(s.moves, func(a, b move) int { return cmp.Compare(rank(a), rank(b)) })
	s.work += pace.Work(4*len(s.state.Enabled()) + 50*len(s.moves))
}

// whole rounds a count down to one that a loop can have.
func whole(count float64) int64 { return int64(min(count+slight, 1<<61)) }

// repeat fires the moves since the last firing of the latest column again, if the plan has many rounds of them.
func (s *search) repeat() (bool, error) {
	last := len(s.path) - 1
	if last < 0 || s.counts[s.path[last].column] < bulk {
		return false, nil
	}
	s.cycle.Clear()
	uses, rounds := map[int32]float64{}, math.Inf(1)
	var body trace.Steps
	for _, m := range slices.Backward(s.path) {
		if len(body) > 0 && m.column == s.path[last].column {
			break
		}
		uses[m.column] += float64(m.times)
		s.work += 100
		if rounds = min(rounds, s.counts[m.column]/uses[m.column]); rounds < 2 || len(body) == min(last, longestCycle) {
			return false, nil
		}
		body = append(body, m.step())
		s.cycle.Prepend(m.step())
	}
	times := min(whole(rounds), s.cycle.MaxTimes(s.marking))
	if times < 2 {
		return false, nil
	}
	slices.Reverse(body)
	fresh, err := s.jump(s.cycle.Effect(), times, trace.Step{Loop: &trace.Loop{Times: times, Body: body}})
	if fresh {
		for _, m := range s.path[len(s.path)-len(body):] {
			s.take(m.column, float64(times)*float64(m.times))
		}
		s.path = s.path[:0]
	}
	return fresh, err
}

// jump takes a step that has some effect so many times, if that leads to a new marking.
func (s *search) jump(effect []petri.Arc, times int64, step trace.Step) (bool, error) {
	s.changes = s.changes[:0]
	for _, a := range effect {
		if a.Weight != 0 {
			s.changes = append(s.changes, petri.Arc{Place: a.Place, Weight: a.Weight * petri.Tokens(times)})
		}
	}
	id, fresh, err := s.set.Add(s.changes, step.Transition)
	if errors.Is(err, petri.ErrOverflow) {
		return false, nil
	}
	if fresh {
		if step.Loop != nil {
			s.loops[id] = step
			s.set.Meter().Charge(int64(100 + 16*len(step.Loop.Body)))
		}
		s.depth += float32(trace.Steps{step}.Len())
		s.visit(id)
		s.catchUp()
	}
	return fresh, err
}
