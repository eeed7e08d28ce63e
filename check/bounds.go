package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// span is the range in which the greatest value of a sum lies. Its lower end is always that of a replayed run.
type span struct {
	session *session
	sum     petri.Sum
	changes atomic.Int64

	mu               sync.Mutex
	reached, ceiling petri.Tokens
	best             *trace.Run
	engine           string // that last moved an end
	fault            error
}

func (r *span) Limits() (reached, ceiling petri.Tokens) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.reached, r.ceiling
}

func (r *span) Cap(ceiling petri.Tokens, engine string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if ceiling < r.ceiling {
		r.ceiling, r.engine = ceiling, engine
		r.changes.Add(1)
	}
}

func (r *span) Reach(script trace.Script, engine string) {
	run, value, err := r.value(script)
	r.mu.Lock()
	defer r.mu.Unlock()
	if isInternal(err) {
		r.fault = err
		r.changes.Add(1)
	} else if err == nil && value > r.reached {
		r.reached, r.best, r.engine = value, run, engine
		r.changes.Add(1)
	}
}

// value replays a script, and returns the value of the sum at its end, or Unlimited if it can be pumped.
func (r *span) value(script trace.Script) (*trace.Run, petri.Tokens, error) {
	run, err := r.session.replay(r.session.grace, nil, script)
	if err != nil {
		return nil, 0, err
	}
	pumped, err := trace.Pumped(r.session.net, run.Steps)
	if err == nil && slices.ContainsFunc(r.sum, func(a petri.Arc) bool { return pumped[a.Place] }) {
		return run, petri.Unlimited, nil
	}
	value, fits := r.sum.Plus(run.Marking, 0)
	if !fits {
		return nil, 0, &UndecidedError{petri.ErrOverflow}
	}
	return run, value, nil
}

// result returns an Unknown verdict while the ends are apart.
func (r *span) result() (Result, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.fault != nil:
		return Result{}, r.fault
	case r.reached > r.ceiling:
		return Result{}, &InternalError{fmt.Errorf("a sum reaches %d, and was proven to be at most %d", r.reached, r.ceiling)}
	case r.reached < r.ceiling:
		return Result{}, nil
	}
	result := Result{Verdict: Holds, Reachable: true, Value: r.reached, Engine: r.engine, Witnesses: []Witness{{Runs: []*trace.Run{r.best}}}}
	if r.reached == petri.Unlimited {
		result.Witnesses[0].Why = []string{"with more rounds of its loops, or a larger start, the trace reaches any value"}
	}
	return result, nil
}

// thresholdDelay is how long the engines that maximise by themselves have before the others join in.
const thresholdDelay = 20 * pace.Millisecond

// maximise closes the range of a sum. The engines that cannot maximise are asked whether thresholds are reached.
func (s *session) maximise(ctx context.Context, t *task) (Result, error) {
	known := &span{session: s, sum: t.sum, reached: -1, ceiling: petri.Unlimited}
	if known.Reach(trace.Script{}, portfolio.Reduction); known.best == nil {
		return Result{}, &UndecidedError{cmp.Or(context.Cause(ctx), petri.ErrOverflow)}
	}
	group := s.portfolio.NewGroup()
	defer group.Close()
	maximising, due := group.Maximise(t.sum, known), s.scheduler.Clock()+thresholdDelay
	asked := &thresholds{span: known, group: group, goals: map[petri.Tokens]*portfolio.Goal{}}
	var doubt error
	for {
		seen := known.changes.Load()
		if result, err := known.result(); err != nil || result.Verdict != Unknown {
			return result, err
		}
		early := maximising != nil && s.scheduler.Clock() < due
		if !early && ctx.Err() == nil {
			doubt = cmp.Or(asked.renew(), doubt)
		}
		if maximising == nil && !asked.open() {
			return Result{}, &UndecidedError{fmt.Errorf("%s: %w", known, cmp.Or(context.Cause(ctx), doubt))}
		}
		goal := group.Next(ctx, func() bool { return known.changes.Load() != seen || early && s.scheduler.Clock() >= due })
		switch {
		case goal == nil:
		case isInternal(classify(goal.Err)):
			return Result{}, classify(goal.Err)
		case goal == maximising:
			maximising, doubt = nil, cmp.Or(goal.Err, doubt)
		default:
			doubt = cmp.Or(asked.take(goal), doubt)
		}
	}
}

func (r *span) String() string {
	reached, ceiling := r.Limits()
	if ceiling == petri.Unlimited {
		return fmt.Sprintf("it is at least %d", reached)
	}
	return fmt.Sprintf("it is from %d to %d", reached, ceiling)
}
