package lowering

import (
	"context"
	"errors"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/schedule"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/stats"
)

// The reasons why a model may be no witness.
var (
	// ErrNoRun says that the firings of a model could not be put in an order in which they fire.
	ErrNoRun = schedule.ErrNoRun

	// ErrStepCase is the error for a model in which [Lowering.Run] is false.
	ErrStepCase = errors.New("the solution is no run from the start: it shows only that induction fails at this depth")
)

// Decode turns a model into a script for each state. For a relaxation that can fail with [ErrNoRun].
// Counts become loops, and those beyond [petri.MaxTokens] give [petri.ErrOverflow].
func (l *Lowering) Decode(ctx context.Context, net *petri.Net, model Model) ([]trace.Script, error) {
	defer stats.Enter(ctx, stats.Decode).Leave()
	if l.Run != logic.True && !model.Value(l.Run) {
		return nil, ErrStepCase
	}
	scripts, err := l.listed(net, model)
	if err != nil || l.Meaning.SatProvesReachable {
		return scripts, err
	}
	for s := range scripts {
		script, counts := &scripts[s], make([]int64, len(net.Transitions))
		if !tally(script.Steps, 1, counts) {
			return nil, petri.ErrOverflow
		}
		if script.Steps, err = schedule.Find(ctx, net, script.Start, counts); err != nil {
			return nil, err
		}
		if !l.Settled {
			continue
		}
		if run, err := trace.Play(ctx, net, nil, *script); err != nil || !run.Settled {
			return nil, ErrNoRun
		}
	}
	return scripts, nil
}

// listed returns the firings of a model in the order of the lowering.
func (l *Lowering) listed(net *petri.Net, model Model) (_ []trace.Script, err error) {
	scripts := make([]trace.Script, l.States)
	for _, start := range l.Starts {
		script := &scripts[start.State]
		if script.Start == nil {
			script.Start = net.InitialMarking()
		}
		if script.Start[start.Place], err = natural(model, start.Tokens); err != nil {
			return nil, err
		}
	}
	for f := range l.Firings {
		var times petri.Tokens
		if f.Counted() {
			if times, err = natural(model, f.Count); err != nil {
				return nil, err
			}
		} else if model.Value(f.Fired) {
			times = 1
		}
		if times > 0 {
			body := append(trace.Trace{f.Transition}, f.Then...)
			scripts[f.State].Steps = scripts[f.State].Steps.Repeat(int64(times), body.Steps()...)
		}
	}
	return scripts, nil
}

func natural(model Model, v linear.Var) (petri.Tokens, error) {
	switch n := model.Number(v); {
	case !n.IsInt() || n.Sign() < 0:
		return 0, ErrNoRun
	case !n.Num().IsInt64() || n.Num().Int64() > int64(petri.MaxTokens):
		return 0, petri.ErrOverflow
	default:
		return petri.Tokens(n.Num().Int64()), nil
	}
}

// tally adds up how often each transition fires, and reports whether that fits. Loops are not nested.
func tally(steps trace.Steps, times int64, counts []int64) bool {
	for _, step := range steps {
		if step.Loop != nil {
			if !tally(step.Loop.Body, step.Loop.Times, counts) {
				return false
			}
		} else if counts[step.Transition] += times; counts[step.Transition] > int64(petri.MaxTokens) {
			return false
		}
	}
	return true
}
