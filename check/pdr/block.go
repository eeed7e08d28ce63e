package pdr

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/check/internal/regress"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

// obligation is a cube in which every reachable marking leads to the target, and a frame to remove it from.
// As an error, it is one that meets the start.
type obligation struct {
	cube  regress.Cube
	level regress.Level
	step  petri.Transition
	next  *obligation // nil in the target
}

func (*obligation) Error() string { return "the target can be reached" }

func (o *obligation) steps() (steps trace.Steps) {
	for ; o.next != nil; o = o.next {
		steps = append(steps, trace.Step{Transition: o.step})
	}
	return steps
}

// block removes a cube of the target from the top frame.
func (f *frames) block(ctx context.Context, target regress.Cube) error {
	var queue regress.Queue[*obligation]
	var pushes, held int64
	defer func() { f.meter.Charge(-held) }()
	schedule := func(o *obligation) {
		if pushes++; o.level <= f.top {
			queue.Push(int64(o.level)<<36-pushes, o)
		}
	}
	for schedule(&obligation{cube: target, level: f.top}); queue.Len() > 0; {
		o := queue.Pop()
		known, err := f.Excludes(ctx, o.cube, o.level)
		if err != nil {
			return err
		}
		result := outcome{}
		if known {
			_, result.level = f.Explain()
		} else if result = f.check(o.cube, o.level); result.core != nil {
			if result, err = f.generalise(ctx, result, o.level, true); err != nil {
				return err
			}
			f.learn(result.core, result.level)
		}
		if err := f.Pay(ctx); err != nil {
			return err
		}
		switch {
		case known || result.core != nil:
			// Trying later frames at once finds witnesses that are longer than the frames are many.
			o.level = min(result.level, f.top) + 1
		case f.MeetsStart(o.cube):
			return o
		default:
			before := &obligation{f.essential(result.before), o.level - 1, result.step, o}
			if f.MeetsStart(before.cube) {
				return before
			}
			f.meter.Charge(bytesOf(before.cube))
			held += bytesOf(before.cube)
			schedule(before)
		}
		schedule(o)
	}
	return nil
}

// essential drops the literals that always hold.
func (f *frames) essential(c regress.Cube) regress.Cube {
	return slices.DeleteFunc(c, func(l regress.Literal) bool { return f.Floor(l.Form) >= l.Bound })
}
