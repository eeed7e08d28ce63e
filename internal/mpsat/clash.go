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
	steps, k := run.Steps.Flat(), &clash{initial: slices.Clone(run.Code)}
	for _, t := range steps {
		invert(net, k.initial, t)
	}
	for t := range petri.Transition(len(net.Transitions)) {
		if net.Enabled(run.Marking, t) && misfits(net, run.Code, t) {
			steps = append(steps, t)
			break
		}
	}
	k.steps = untilMisfit(net, k.initial, steps)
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
		} else if other := c.decidingRun(ctx, s, k.initial); other != nil {
			return fail("its initial value cannot be assigned due to traces:\n" + c.spell(other))
		}
	}
	return fail("its rising and falling edges do not alternate in trace:")
}

// decidingRun returns a run whose last step is an edge that suits the initial level of a signal, or nil.
func (c *call) decidingRun(ctx context.Context, s petri.Signal, initial petri.Code) trace.Trace {
	options := check.Options{Shortest: true, Threads: c.options.Threads, Memory: c.options.Memory}
	for _, edge := range []string{"is_plus", "is_minus"} {
		text := fmt.Sprintf("exists t in T S %d s.t. %s t { @t }", s, edge)
		property, err := check.Reach(edge, &source.File{Name: edge, Text: text})
		if err != nil {
			return nil
		}
		results, err := check.All(ctx, c.net, []check.Property{property}, options)
		if err != nil || !results[0].Reachable {
			continue
		}
		run := results[0].Witnesses[0].Runs[0]
		for _, t := range c.net.Signals[s].Transitions {
			if c.isDirected(t) && c.net.Enabled(run.Marking, t) {
				if steps := append(run.Steps.Flat(), t); untilMisfit(c.net, initial, steps) == nil {
					return steps
				}
			}
		}
	}
	return nil
}
