package programs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/engines/explicit"
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// witness returns the replayed run of a violation in a model that cuts calls. It returns nil
// for a loop that repeats only as long as nobody looks at dead locals.
func (q *question) witness(ctx context.Context, r *rung, stem, loop trace.Steps) (*program.Run, error) {
	if loop == nil {
		stem = q.shorten(ctx, r, stem)
	}
	schedule, err := r.Schedule(stem, loop)
	if err != nil {
		return nil, err
	}
	switch run, err := program.Replay(ctx, q.program, q.k, q.property, *schedule); {
	case err == nil:
		return q.joined(ctx, run), nil
	case ctx.Err() != nil || errors.Is(err, program.ErrTooLarge):
		return nil, fmt.Errorf("a violation was found, but not confirmed: %w", err)
	case loop != nil && !r.KeepDead:
		return nil, nil
	default:
		panic(fmt.Sprintf("a schedule does not replay: %v", err))
	}
}

// joined returns the run without needless changes of turn, if that is a witness too.
func (q *question) joined(ctx context.Context, run *program.Run) *program.Run {
	if schedule := run.Joined(); schedule != nil {
		if plainer, err := program.Replay(ctx, q.program, q.k, q.property, *schedule); err == nil {
			return plainer
		}
	}
	return run
}

// shorteningWork is what each attempt at a shorter run may take. That only makes it easier to read.
const shorteningWork = 20 * pace.Millisecond

// shorten looks for a run to the goal with the fewest turns, or else leaves out what it can of a given one.
func (q *question) shorten(ctx context.Context, r *rung, run trace.Steps) trace.Steps {
	resources := q.workshop.Resources("shortest")
	defer resources.Memory.Release()
	search := explicit.New(r.Net, resources)
	defer search.Close()
	limited, end := pace.Within(ctx, shorteningWork)
	defer end()
	if answer, err := search.Solve(limited, engine.Query{Predicate: r.Goal, Witnesses: 1, Shortest: true}); err == nil && len(answer.Witnesses) > 0 {
		return answer.Witnesses[0][0].Steps
	}
	const maxFirings = 10_000
	if run.Len() > maxFirings {
		return run
	}
	limited, end = pace.Within(ctx, shorteningWork)
	defer end()
	firings := run.Flat()
	for width := len(firings) - 1; width > 0; width-- {
		for i := len(firings) - 1 - width; i >= 0; i = min(i, len(firings)-width) - 1 {
			if pace.Spend(limited, 20*pace.Work(len(firings)+len(r.Net.Places))) != nil {
				return firings.Steps()
			}
			if rest := r.stillReaching(slices.Concat(firings[:i], firings[i+width:])); rest != nil {
				firings = rest
			}
		}
	}
	return firings.Steps()
}

// stillReaching returns those of some transitions that can fire one after the other, if they reach the goal.
func (r *rung) stillReaching(firings trace.Trace) (fired trace.Trace) {
	marking := r.Net.InitialMarking()
	for _, t := range firings {
		if r.Net.Enabled(marking, t) && r.Net.Fire(marking, t) {
			fired = append(fired, t)
		}
	}
	if !r.Goal.HoldsIn(marking) {
		return nil
	}
	return fired
}
