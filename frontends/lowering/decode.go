package lowering

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

// Limits of the search for an order of firing.
const (
	maxSteps    = 1 << 22
	maxDeadEnds = 1 << 16
)

// ErrNoRun says that the firings of a model could not be put in an order in which they fire.
var ErrNoRun = errors.New("no run was found that fires each transition as often as the solution says")

// Decode turns a model into a trace for each state. For a relaxation that can fail with [ErrNoRun].
func (l *Lowering) Decode(ctx context.Context, net *petri.Net, model Model) ([]trace.Script, error) {
	traces, err := l.traces(ctx, net, model)
	if err != nil {
		return nil, err
	}
	scripts := make([]trace.Script, len(traces))
	for s, t := range traces {
		scripts[s] = t.Script()
	}
	return scripts, nil
}

func (l *Lowering) traces(ctx context.Context, net *petri.Net, model Model) ([]trace.Trace, error) {
	traces := make([]trace.Trace, l.States)
	for f := range l.Firings {
		if !f.Counted() {
			if model.Value(f.Fired) {
				traces[f.State] = append(traces[f.State], f.Transition)
			}
			continue
		}
		count := model.Number(f.Count)
		if !count.IsInt() || !count.Num().IsUint64() || count.Num().Uint64() > uint64(maxSteps-len(traces[f.State])) {
			return nil, fmt.Errorf("%w: that is more than %d steps", ErrNoRun, maxSteps)
		}
		traces[f.State] = append(traces[f.State], slices.Repeat(trace.Trace{f.Transition}, int(count.Num().Int64()))...)
	}
	if l.Meaning.SatProvesReachable {
		return traces, nil
	}
	for s := range traces {
		var err error
		if traces[s], err = schedule(ctx, net, traces[s]); err != nil {
			return nil, err
		}
	}
	if l.Settled && !trace.AllSettled(net, traces) {
		return nil, ErrNoRun
	}
	return traces, nil
}

// schedule orders some steps so that they fire, by a depth-first search. Trying the transitions in
// rotation keeps all parts of the net moving, which is usually right at the first attempt.
func schedule(ctx context.Context, net *petri.Net, steps trace.Trace) (trace.Trace, error) {
	transitions, left := slices.Compact(slices.Sorted(slices.Values(steps))), make([]int, len(net.Transitions))
	for _, t := range steps {
		left[t]++
	}
	// What has fired fixes the marking, so its hash identifies a dead end. A collision can only lose a run.
	deadEnds, fired := map[uint64]bool{}, uint64(0)
	random, hashes := rand.NewPCG(1, 2), make([]uint64, len(transitions))
	for i := range hashes {
		hashes[i] = random.Uint64()
	}
	type choice struct{ at, tried int } // at indexes transitions; tried counts those before it in the rotation
	var path []choice
	m, next := net.InitialMarking(), choice{}
	for turn := 0; len(path) < len(steps); turn++ {
		if turn%1024 == 0 && ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if next.tried < len(transitions) {
			if t := transitions[next.at]; left[t] > 0 && net.Enabled(m, t) {
				net.Fire(m, t)
				left[t]--
				path, next.tried = append(path, next), -1
				if fired += hashes[next.at]; deadEnds[fired] {
					next.tried = len(transitions)
				}
			}
		} else {
			if deadEnds[fired] = true; len(path) == 0 || len(deadEnds) > maxDeadEnds {
				return nil, ErrNoRun
			}
			path, next = path[:len(path)-1], path[len(path)-1]
			net.Unfire(m, transitions[next.at])
			left[transitions[next.at]]++
			fired -= hashes[next.at]
		}
		next = choice{(next.at + 1) % len(transitions), next.tried + 1}
	}
	for i, c := range path {
		steps[i] = transitions[c.at]
	}
	return steps, nil
}
