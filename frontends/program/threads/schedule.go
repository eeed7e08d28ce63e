package threads

import (
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/trace"
)

// maxFirings bounds a run that is turned into a schedule, at some 200 bytes each.
const maxFirings = 1 << 20

// Schedule turns a run of a model that cuts calls into one of the program: either one that reaches the goal,
// and then the loop is nil, or a lasso. Unless the model keeps dead locals, a lasso may be none to [program.Replay].
func (m *Model) Schedule(stem, loop trace.Steps) (*program.Schedule, error) {
	if max(stem.Len(), loop.Len()) > maxFirings {
		return nil, fmt.Errorf("a violation was found, but it takes more than %d turns", maxFirings)
	}
	d, first, round := m.draft, stem.Flat(), loop.Flat()
	if len(round) > 0 {
		// The loop is to start between turns.
		start := 0
		for !d.places.values[d.moves[round[start]].in[0]].isIdle() {
			start++
		}
		first, round = append(first, round[:start]...), slices.Concat(round[start:], round[:start])
		return &program.Schedule{Stem: d.turns(first), Loop: d.turns(round)}, nil
	}
	schedule := &program.Schedule{Stem: d.turns(first)}
	if d.property != assertions {
		last := d.moves[first[len(first)-1]].stretch
		schedule.Endless = d.list[last.to.id].cycles.Cycle(d.nodes.values[last.end].head())
		// One round gives the dead locals the values that they keep.
		turn := &schedule.Stem[len(schedule.Stem)-1]
		turn.Moves = append(turn.Moves, schedule.Endless...)
	}
	return schedule, nil
}

// turns labels each pending thread with its place.
func (d *draft) turns(firings trace.Trace) (turns []program.Turn) {
	for _, t := range firings {
		m := d.moves[t]
		if m.stretch.take != nobody {
			turn := program.Turn{Resume: program.Label(m.in[1])}
			if d.places.values[m.in[1]].used == 0 {
				turn = program.Turn{Start: d.system.Start(m.stretch.take.top)}
			}
			turns = append(turns, turn)
		}
		turn := &turns[len(turns)-1]
		start := len(turn.Moves)
		for at := m.stretch.trail; at != nil; at = at.before {
			turn.Moves = append(turn.Moves, at.step.Move())
		}
		slices.Reverse(turn.Moves[start:])
		if len(m.out) > 1 && d.places.values[m.out[1]].used > 0 {
			turn.Leave = program.Label(m.out[1])
		}
	}
	return turns
}
