package walk

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/memory"
)

const (
	maxMoves   = 1 << 21 // keeps a trail within 32 MB
	maxNesting = 3       // of loops; each level doubles the cost of a replay, at least
)

// move fires a transition some times. A negative transition is the complement of an index into the bodies.
type move struct {
	times      int64
	transition petri.Transition
}

// trail is the run so far.
type trail struct {
	memory *memory.Meter
	moves  []move
	bodies []body
	spelt  trace.Steps // the first moves; witnesses share it, so it only grows in place
}

type body struct {
	steps   trace.Steps
	move    int // that repeats it
	nesting int
}

func (t *trail) push(m move) {
	if len(t.moves) == cap(t.moves) {
		t.moves = memory.Reserve(t.memory, t.moves, 1)
	}
	t.moves = append(t.moves, m)
}

// cut keeps the first n moves.
func (t *trail) cut(n int) {
	for t.moves = t.moves[:n]; len(t.bodies) > 0 && t.bodies[len(t.bodies)-1].move >= n; {
		t.bodies = t.bodies[:len(t.bodies)-1]
	}
	if n < len(t.spelt) {
		t.spelt = t.spelt[:n:n]
	}
}

// repeat adds a move that repeats those from a position on.
func (t *trail) repeat(from int, times int64) {
	b := body{t.spell(nil, from), len(t.moves), 1}
	for at := from; at < b.move; at++ {
		b.nesting = max(b.nesting, 1+t.nesting(at))
	}
	t.bodies = append(t.bodies, b)
	t.push(move{times, ^petri.Transition(len(t.bodies) - 1)})
}

func (t *trail) nesting(at int) int {
	if m := t.moves[at]; m.transition < 0 {
		return t.bodies[^m.transition].nesting
	}
	return 0
}

// spell appends a step for each move from a position on.
func (t *trail) spell(steps trace.Steps, from int) trace.Steps {
	steps = slices.Grow(steps, len(t.moves)-from)
	for _, m := range t.moves[from:] {
		if m.transition < 0 {
			steps = append(steps, trace.Step{Loop: &trace.Loop{Times: m.times, Body: t.bodies[^m.transition].steps}})
		} else {
			steps = steps.Repeat(m.times, trace.Step{Transition: m.transition})
		}
	}
	return steps
}

func (t *trail) steps() trace.Steps {
	t.spelt = t.spell(t.spelt, len(t.spelt))
	return slices.Clip(t.spelt)
}

// prepend grows a cycle by the move at a position, and reports false if that is nested too deeply for it.
func (t *trail) prepend(c *game.Cycle, at int) bool {
	switch m := t.moves[at]; {
	case t.nesting(at) == maxNesting:
		return false
	case m.transition < 0:
		c.PrependLoop(m.times, t.bodies[^m.transition].steps...)
	case m.times > 1:
		c.PrependLoop(m.times, trace.Step{Transition: m.transition})
	default:
		c.Prepend(trace.Step{Transition: m.transition})
	}
	return true
}
