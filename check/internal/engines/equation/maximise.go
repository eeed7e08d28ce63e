package equation

import (
	"context"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/schedule"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/vass"
	"github.com/reachsat/reachsat/solvers"
)

// farAbove is how far beyond what was reached a run is sought when there is no ceiling: so far that it needs loops.
const farAbove = 1 << 12

// Maximise implements [engine.Maximiser]. It caps the sum by the rational optimum, and then asks for the ceiling
// itself, which is usually reached. Each refutation doubles the distance of the next question from the ceiling.
func (e *Engine) Maximise(ctx context.Context, sum petri.Sum, known engine.Range) error {
	r := e.relax(ctx)
	for gap := petri.Tokens(0); ; {
		if err := r.lowerCeiling(ctx, sum, known); err != nil {
			return err
		}
		reached, ceiling := known.Limits()
		if reached >= ceiling {
			return nil
		}
		target := petri.Saturated(2, reached, farAbove)
		if ceiling != petri.Unlimited {
			target = ceiling - min(gap, (ceiling-reached)/2)
		}
		b := predicate.NewBuilder(e.net)
		wanted := b.Predicate(b.AtLeast(predicate.In(0), sum, target), 1)
		if b.Err() != nil {
			return b.Err()
		}
		script, err := e.decide(ctx, engine.Query{Predicate: wanted, Witnesses: 1})
		switch {
		case err != nil:
			return err
		case script == nil:
			known.Cap(target - 1)
			gap = min(2*gap+1, petri.MaxTokens)
			continue
		}
		script.Steps = trace.MarkPumps(e.net, script.Steps)
		known.Reach(*script)
		if reached, now := known.Limits(); reached < target || now == petri.Unlimited && reached < now {
			return schedule.ErrNoRun
		}
	}
}

// maxClimbs is how many ever higher solutions make a sum count as unbounded in the relaxation.
const maxClimbs = 7

// lowerCeiling caps a sum by its greatest value in the rational relaxation, if it finds one.
// It does not refine, since a ceiling soon is worth more than a lower one late.
func (r *relaxation) lowerCeiling(ctx context.Context, sum petri.Sum, known engine.Range) error {
	value := vass.SumOver(r.Marking, sum)
	upwards := search{Aim: solvers.Aim{Low: vass.SumOver(r.Marking, sum.Negated()), Relaxed: true}}
	best, _ := known.Limits()
	for climb := range maxClimbs {
		// The optimum mostly comes at once. If it does not, the steps grow.
		target := petri.Saturated(1, 1<<(10*max(climb-3, 0)), best)
		if _, ceiling := known.Limits(); target > min(ceiling, petri.MaxTokens) {
			break
		}
		s, err := r.ask(ctx, upwards, r.atLeast(petri.Inequality{Sum: sum, Bound: target}))
		if s == nil {
			if err == nil {
				known.Cap(target - 1)
			}
			return err
		}
		found, fits := intervalOf(value.Value(r.solver.Number))
		if !fits {
			break
		}
		best = max(found.floor, target)
	}
	return nil
}
