package shift

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// Lift turns a witness of the net, whose loop is nil for reachability, into one of the system.
// That needs Meaning.SatProvesReachable.
func (t *Translation) Lift(stem, loop trace.Steps) (lifted vassb.Trace, err error) {
	err = source.Attempt(func() {
		l := newLifter(t.moves, slices.Concat(stem, loop))
		lifted = vassb.Trace{Stem: l.lift(stem), Loop: l.lift(loop)}
	})
	return lifted, err
}

// lifter knows what the balloons of a run hold beyond their bases. Its methods abort on an overflow.
type lifter struct {
	moves   []move
	periods map[int]semilinear.Vector // by carrier
	pumped  petri.Tokens              // in all, so no one generous balloon gives more
}

func newLifter(moves []move, steps trace.Steps) *lifter {
	l := &lifter{moves: moves, periods: map[int]semilinear.Vector{}}
	l.tally(steps, 1)
	return l
}

func (l *lifter) tally(steps trace.Steps, times petri.Tokens) {
	for _, step := range steps {
		if step.Loop != nil {
			l.tally(step.Loop.Body, mulAdd(times, petri.Tokens(step.Loop.Times), 0))
		} else if m := l.moves[step.Transition]; m.pumps {
			l.pumped = mulAdd(1, times, l.pumped)
		} else if m.edge == noEdge {
			l.periods[m.carrier] = source.Must(l.periods[m.carrier].Plus(int64(times), m.base))
		}
	}
}

func (l *lifter) step(m move) vassb.Step {
	times, extra := int64(l.pumped), m.open
	if m.carrier > 0 {
		times, extra = 1, slices.DeleteFunc(slices.Clone(l.periods[m.carrier]), func(e semilinear.Entry) bool { return m.open.At(e.Axis) == 0 })
	}
	return vassb.Step{Edge: m.edge, Holds: source.Must(m.base.Plus(times, extra))}
}

func (l *lifter) lift(steps trace.Steps) (lifted []vassb.Step) {
	for _, step := range steps {
		if step.Loop != nil {
			lifted = repeat(lifted, step.Loop.Times, l.lift(step.Loop.Body))
		} else if m := l.moves[step.Transition]; m.edge != noEdge {
			lifted = repeat(lifted, 1, []vassb.Step{l.step(m)})
		}
	}
	return lifted
}

// repeat appends a block so many times, and joins it to a step before it that repeats the same.
func repeat(steps []vassb.Step, times int64, block []vassb.Step) []vassb.Step {
	if times == 0 || len(block) == 0 {
		return steps
	}
	if inner := block[0]; len(block) == 1 && inner.Block != nil {
		times, block = int64(mulAdd(petri.Tokens(times), petri.Tokens(inner.Times), 0)), inner.Block
	}
	if last := len(steps) - 1; last >= 0 && alike(steps[last].Block, block) {
		times, steps = int64(mulAdd(1, petri.Tokens(times), petri.Tokens(steps[last].Times))), steps[:last]
	} else if start := len(steps) - len(block); times > 1 && start >= 0 && alike(steps[start:], block) {
		times, steps = times+1, steps[:start]
	}
	if times == 1 {
		return append(steps, block...)
	}
	return append(steps, vassb.Step{Block: block, Times: times})
}

func alike(a, b []vassb.Step) bool {
	return slices.EqualFunc(a, b, func(a, b vassb.Step) bool {
		return a.Edge == b.Edge && a.Times == b.Times && slices.Equal(a.Holds, b.Holds) && alike(a.Block, b.Block)
	})
}
