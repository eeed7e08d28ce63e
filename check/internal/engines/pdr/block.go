package pdr

import (
	"context"

	"github.com/reachsat/reachsat/check/internal/regress"
	"github.com/reachsat/reachsat/frontends/trace"
)

// obligation is a cube in which every reachable marking leads to the target, and a frame to remove it from.
// As an error, it is one that meets the start.
type obligation struct {
	cube  regress.Cube
	level regress.Level
	step  trace.Step
	next  *obligation // nil in the target
	depth int
}

func (*obligation) Error() string { return "the target can be reached" }

func (o *obligation) steps() (steps trace.Steps) {
	for ; o.next != nil; o = o.next {
		steps = append(steps, o.step)
	}
	return steps
}

// block removes a cube of the target from the top frame.
func (f *frames) block(ctx context.Context, target regress.Cube) error {
	// Those of each level are a stack, and the lowest level comes first.
	waiting := make([][]*obligation, 0, 8)
	schedule := func(o *obligation) {
		i := int(f.top - o.level)
		for len(waiting) <= i {
			waiting = append(waiting, nil)
		}
		waiting[i] = append(waiting[i], o)
	}
	for schedule(&obligation{cube: f.Restate(target), level: f.top}); len(waiting) > 0; {
		stack := &waiting[len(waiting)-1]
		if len(*stack) == 0 {
			waiting = waiting[:len(waiting)-1]
			continue
		}
		o := (*stack)[len(*stack)-1]
		*stack = (*stack)[:len(*stack)-1]
		result, err := f.discharge(ctx, o)
		var before *obligation
		switch {
		case err != nil:
			return err
		case result.level > 0:
			// Trying later frames at once finds witnesses that are longer than the frames are many.
			if result.level < f.top && o.depth <= int(f.top) {
				o.level = result.level + 1
				schedule(o)
			}
			if counts(result, o.cube) && o.depth <= int(f.top)+longestBody {
				if before, err = f.probe(ctx, o); err != nil {
					return err
				}
			}
		case f.MeetsStart(o.cube):
			return o
		default:
			schedule(o)
			before = f.predecessor(o, result, o.level-1)
		}
		for ; before != nil; before = f.accelerate(before) {
			if before.level == 0 || f.MeetsStart(before.cube) {
				return before
			}
			schedule(before)
		}
	}
	return nil
}

func (f *frames) predecessor(o *obligation, obstacle outcome, level regress.Level) *obligation {
	return &obligation{f.Restate(obstacle.before), level, trace.Step{Transition: obstacle.step}, o, o.depth + 1}
}

// discharge removes a cube from its frame and says up to which level, unless something is in the way.
func (f *frames) discharge(ctx context.Context, o *obligation) (result outcome, err error) {
	known, err := f.Excludes(ctx, o.cube, o.level)
	if err != nil {
		return result, err
	}
	if known {
		_, result.level = f.Explain()
	} else if result = f.check(o.cube, o.level); result.core != nil {
		if result, err = f.generalise(ctx, result, o.level, true); err != nil {
			return result, err
		}
		f.learn(result.core, result.level)
	}
	return result, f.Pay(ctx)
}
