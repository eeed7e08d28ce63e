package pdr

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/check/internal/regress"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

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

// counts reports whether a lemma blocks a cube only because a bound is many more steps away than there are frames.
func counts(lemma outcome, c regress.Cube) bool {
	return lemma.level != regress.Always && slices.ContainsFunc(lemma.core, func(l regress.Literal) bool {
		return c.Implies(regress.Literal{Form: l.Form, Bound: l.Bound + longestBody + petri.Tokens(lemma.level)})
	})
}

// probe goes back from an obligation with no regard to the frames, and returns the first loop that it meets, or nil.
func (f *frames) probe(ctx context.Context, o *obligation) (*obligation, error) {
	for range longestBody {
		result := f.check(o.cube, regress.Always)
		if result.core != nil {
			if err := f.Pay(ctx); err != nil {
				return nil, err
			}
			f.learn(result.core, result.level)
		}
		if result.before == nil {
			break
		}
		o = f.predecessor(o, result, o.level)
		if loop := f.accelerate(o); loop != nil {
			return loop, f.Pay(ctx)
		}
	}
	return nil, f.Pay(ctx)
}
