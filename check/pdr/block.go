package pdr

import (
	"context"
	"slices"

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
		switch {
		case err != nil:
			return err
		case result.level > 0:
			// Trying later frames at once finds witnesses that are longer than the frames are many.
			if result.level < f.top && o.depth <= int(f.top) {
				o.level = result.level + 1
				schedule(o)
			}
			continue
		case f.MeetsStart(o.cube):
			return o
		}
		schedule(o)
		before := &obligation{f.Restate(result.before), o.level - 1, trace.Step{Transition: result.step}, o, o.depth + 1}
		for ; before != nil; before = f.accelerate(before) {
			if before.level == 0 || f.MeetsStart(before.cube) {
				return before
			}
			schedule(before)
		}
	}
	return nil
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

// longestBody limits the sequences that are tried as loops.
const longestBody = 16

// accelerate returns an obligation that repeats the steps from one to a later one with the same forms, or nil.
// Blocking that, the frames cannot get by with lemmas that only count steps (Amat, Dal Zilio and Hujsa, 2022).
func (f *frames) accelerate(from *obligation) *obligation {
	var body trace.Trace
	for o := from; o.next != nil && o.step.Loop == nil && !f.Assigns(o.step.Transition) && len(body) < longestBody; o = o.next {
		body = append(body, o.step.Transition)
		if !slices.EqualFunc(from.cube, o.next.cube, func(a, b regress.Literal) bool { return a.Form == b.Form }) {
			continue
		}
		if c, rounds := f.Repeated(o.next.cube, body); c != nil {
			loop := &trace.Loop{Times: int64(rounds), Body: body.Steps()}
			return &obligation{f.Restate(c), from.level, trace.Step{Loop: loop}, o.next, from.depth}
		}
	}
	return nil
}
