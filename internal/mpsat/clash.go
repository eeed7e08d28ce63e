package mpsat

import (
	"context"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
)

// clash is a run whose last step, and no other, gives a signal the level that it has already.
type clash struct {
	steps   trace.Trace
	initial petri.Code
	causal  bool // every step is a cause of the last
}

// newClash takes a witness against consistency, which ends where such a step is enabled.
func newClash(net *petri.Net, run *trace.Run) *clash {
	k := &clash{initial: slices.Clone(run.Code)}
	for _, t := range run.Steps.Flat() {
		invert(net, k.initial, t)
	}
	for _, signal := range net.Signals {
		if steps := withMisfit(net, run, signal.Transitions); steps != nil {
			k.steps = untilMisfit(net, k.initial, steps)
			break
		}
	}
	if fewer := untilMisfit(net, k.initial, causes(net, k.steps)); fewer != nil {
		if _, err := trace.Replay(net, k.initial, fewer); err == nil { // it may not in an unsafe net
			k.steps, k.causal = fewer, true
		}
	}
	return k
}

func invert(net *petri.Net, code petri.Code, t petri.Transition) {
	s := net.Transitions[t].Signal
	code[s] = code[s].Inverted()
}

func misfits(net *petri.Net, code petri.Code, t petri.Transition) bool {
	info := &net.Transitions[t]
	return info.Edge == petri.Rise && code[info.Signal] == petri.High || info.Edge == petri.Fall && code[info.Signal] == petri.Low
}

// withMisfit extends a run by one of some transitions that is enabled and misfits, or returns nil.
func withMisfit(net *petri.Net, run *trace.Run, candidates []petri.Transition) trace.Trace {
	for _, t := range candidates {
		if net.Enabled(run.Marking, t) && misfits(net, run.Code, t) {
			return append(run.Steps.Flat(), t)
		}
	}
	return nil
}

// untilMisfit returns the steps up to the first that misfits, or nil if none does.
func untilMisfit(net *petri.Net, initial petri.Code, steps trace.Trace) trace.Trace {
	code := slices.Clone(initial)
	for i, t := range steps {
		if misfits(net, code, t) {
			return steps[:i+1]
		}
		invert(net, code, t)
	}
	return nil
}

// inconsistent words a clash in the one of MPSAT's three ways that suits it.
func (c *call) inconsistent(ctx context.Context, k *clash) error {
	last := len(k.steps) - 1
	s := c.net.Transitions[k.steps[last]].Signal
	signal := &c.net.Signals[s]
	fail := func(why string) error {
		return fmt.Errorf("the STG is inconsistent, signal %s; %s\n%s", signal.Name, why, c.spell(k.steps))
	}
	if !slices.ContainsFunc(k.steps[:last], func(t petri.Transition) bool { return c.net.Transitions[t].Signal == s && c.isDirected(t) }) {
		if signal.Declared != petri.Unknown {
			return fail(fmt.Sprintf("it is declared with the initial value %d conflicting with the trace:", signal.Declared-petri.Low))
		} else if other := c.decidingRun(ctx, s, k.initial[s]); other != nil {
			return fail("its initial value cannot be assigned due to traces:\n" + c.spell(other))
		}
	}
	return fail("its rising and falling edges do not alternate in trace:")
}

// decidingRun returns a run whose last step is an edge that suits the initial level of a signal, or nil if a limit
// is reached. That is an inconsistency of the STG in which the signal starts the other way.
func (c *call) decidingRun(ctx context.Context, s petri.Signal, initial petri.Level) trace.Trace {
	opposite := *c.net
	opposite.Signals = slices.Clone(c.net.Signals)
	opposite.Signals[s].Declared = initial.Inverted()
	text := fmt.Sprintf("exists t in T S %d s.t. is_plus t | is_minus t { @t & ($S t <-> is_plus t) }", s)
	property, err := check.Reach("", &source.File{Text: text})
	if err != nil {
		return nil
	}
	options := check.Options{Shortest: true, Threads: c.options.Threads, Memory: c.options.Memory}
	results, err := check.All(ctx, &opposite, []check.Property{property}, options)
	if err != nil || !results[0].Reachable {
		return nil
	}
	return withMisfit(c.net, results[0].Witnesses[0].Runs[0], c.net.Signals[s].Transitions)
}
