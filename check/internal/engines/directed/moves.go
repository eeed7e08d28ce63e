package directed

import (
	"cmp"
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

	// longPlan is the number of columns from which it is too dear to look at the whole plan for each move.
	longPlan = 192
)

// whole rounds a count down to one that a loop can have.
func whole(count float64) int64 { return int64(min(count+slight, 1<<61)) }

// listMoves lists what the plan lets fire now, in the order of rank and otherwise at random.
func (s *search) listMoves() {
	s.moves = s.moves[:0]
	for _, t := range s.state.Enabled() {
		if j := s.columnOf[t]; j != noColumn && s.counts[j] > 0 {
			s.moves = append(s.moves, s.moveOf(t))
		}
	}
	s.random.Shuffle(len(s.moves), func(i, j int) { s.moves[i], s.moves[j] = s.moves[j], s.moves[i] })
	slices.SortFunc(s.moves, func(a, b move) int { return cmp.Compare(s.rank(a), s.rank(b)) })
	s.work += pace.Work(4*len(s.state.Enabled()) + 50*len(s.moves))
}

func (s *search) moveOf(t petri.Transition) move {
	m := move{t, s.columnOf[t], 1}
	if count := s.counts[m.column]; count >= bulk {
		m.times = max(min(s.state.MaxTimes(t), whole(count)), 1)
	}
	return m
}

// rank prefers a whole firing to a fraction, and a rare column to a frequent one, which has other chances.
func (s *search) rank(m move) float64 {
	if count := s.counts[m.column]; whole(count) > 0 {
		return min(count, bulk)
	}
	return bulk + 1 - s.counts[m.column]
}

// step makes one move that leads to a new marking, if it can a safe one.
func (s *search) step() (moved bool, err error) {
	s.listMoves()
	for _, s.safe = range []bool{true, false} {
		for _, m := range s.moves {
			if s.safe && s.guide != sketches && s.jams(m.column, petri.Tokens(m.times), s.jammed) {
				continue
			}
			s.cycle.Clear()
			s.cycle.Prepend(m.step())
			if moved, err = s.jump(1, m); moved || err != nil {
				s.path = append(s.path, m)
				return moved, err
			}
		}
	}
	return false, nil
}

// stride makes many moves of a long plan at once, with no regard for safety.
func (s *search) stride() (moved bool, err error) {
	if len(s.support) < longPlan || s.careful {
		return false, nil
	}
	var made []move
	taken := map[int32]bool{}
	for before, quota := -1, len(s.support)/4; before < len(made); {
		before = len(made)
		s.listMoves()
		for _, m := range s.moves {
			if len(made) == quota || taken[m.column] || whole(s.counts[m.column]) == 0 || !s.state.IsEnabled(m.transition) {
				continue
			}
			if m = s.moveOf(m.transition); s.state.FireTimes(m.transition, m.times) {
				made, taken[m.column] = append(made, m), true
			}
		}
	}
	s.cycle.Clear()
	for _, m := range slices.Backward(made) {
		s.state.UndoTimes(m.transition, m.times)
		s.cycle.Prepend(m.step())
	}
	if s.work += pace.Work(150 * len(made)); len(made) < 2 {
		return false, nil
	}
	return s.jump(1, made...)
}

// repeat makes the moves since the last but one of the latest column again, if the plan has many rounds of them.
func (s *search) repeat() (moved bool, err error) {
	last := len(s.path) - 1
	if last < 0 || s.counts[s.path[last].column] < bulk {
		return false, nil
	}
	s.cycle.Clear()
	uses, rounds, first := map[int32]float64{}, math.Inf(1), last
	for ; first == last || s.path[first].column != s.path[last].column; first-- {
		m := s.path[first]
		uses[m.column] += float64(m.times)
		s.work += 100
		if rounds = min(rounds, s.counts[m.column]/uses[m.column]); rounds < 2 || first == max(last-longestCycle, 0) {
			return false, nil
		}
		s.cycle.Prepend(m.step())
	}
	if times := min(whole(rounds), s.cycle.MaxTimes(s.marking)); times >= 2 {
		return s.jump(times, s.path[first+1:]...)
	}
	return false, nil
}

// jump makes some rounds of moves, which the cycle sums up and which can fire, if that leads to a new marking.
func (s *search) jump(rounds int64, moves ...move) (moved bool, err error) {
	s.changes = s.changes[:0]
	for _, a := range s.cycle.Effect() {
		if a.Weight != 0 {
			s.changes = append(s.changes, petri.Arc{Place: a.Place, Weight: a.Weight * petri.Tokens(rounds)})
		}
	}
	id, fresh, err := s.set.Add(s.changes, moves[0].transition)
	if errors.Is(err, petri.ErrOverflow) {
		return false, nil
	} else if !fresh {
		return false, err
	}
	var body trace.Steps
	for _, m := range moves {
		firings := float64(rounds) * float64(m.times)
		s.planned = s.take(m.column, firings) && s.planned
		body, s.depth = append(body, m.step()), s.depth+float32(firings)
	}
	if steps := (trace.Steps{}).Repeat(rounds, body...); steps.Len() > 1 {
		s.leaps[id] = steps
		s.set.Meter().Charge(int64(100 + 16*len(body)))
	}
	s.tidy()
	s.visit(id)
	s.catchUp()
	return true, nil
}
