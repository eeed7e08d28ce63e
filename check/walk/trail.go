package walk

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/memory"
)

// maxMoves keeps a trail within 32 MB.
const maxMoves = 1 << 21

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
	steps trace.Steps
	move  int // that repeats it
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
	t.bodies = append(t.bodies, body{t.spell(nil, from), len(t.moves)})
	t.push(move{times, ^petri.Transition(len(t.bodies) - 1)})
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

// prepend grows a cycle by the move at a position.
func (t *trail) prepend(c *game.Cycle, at int) {
	switch m := t.moves[at]; {
	case m.transition < 0:
		c.PrependLoop(m.times, t.bodies[^m.transition].steps...)
	case m.times > 1:
		c.PrependLoop(m.times, trace.Step{Transition: m.transition})
	default:
		c.Prepend(trace.Step{Transition: m.transition})
	}
}
