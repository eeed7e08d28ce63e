package mpsat

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/pace"
)

// triggerEffort bounds the search for a violation that is easier to read than the four traces of the general one.
const triggerEffort = 25 * pace.Millisecond

// influence is a set of ways in which the next value of a signal is seen to depend on other signals.
type influence uint8

const (
	follows influence = 1 << iota // it moves as one of them does, so it does not only fall with the code
	opposes                       // it moves the other way, so it does not only rise
)

// occurrence is an event of the prefix, by its causes and itself.
type occurrence struct {
	steps  trace.Trace
	cutoff bool
}

// triggerViolations looks for the violations of normalcy that MPSAT reports first: an edge with triggers of both
// influences, or else two edges of a signal with one each. Finding none proves nothing.
func (c *call) triggerViolations(ctx context.Context) []solution {
	search, stop := pace.Within(ctx, triggerEffort)
	defer stop()
	prefix, err := unfold.Build(search, c.net, unfold.Options{Threads: 1, Memory: c.options.Memory / 2})
	if err != nil {
		return nil
	}
	silent := petri.NewSilentSearch(c.net)
	shortest := make([][follows | opposes + 1]occurrence, len(c.net.Signals))
	for e := range petri.Event(prefix.Events()) {
		s := c.net.Transitions[prefix.Transition(e)].Signal
		if !c.net.Signals[s].Kind.Local() {
			continue
		}
		steps := history(prefix, e)
		seen, err := c.influences(search, silent, prefix.InitialCode(), steps)
		if err != nil {
			break
		} else if best := &shortest[s][seen]; best.steps == nil || len(steps) < len(best.steps) {
			*best = occurrence{steps, prefix.IsCutoff(e)}
		}
	}
	var mixed, paired []solution
	for s, best := range shortest {
		name := c.net.Signals[s].Name
		if both := best[follows|opposes]; both.steps != nil {
			mixed = c.appendViolation(ctx, mixed, silent, name, "the last edge has triggers of both signs", both)
		} else if best[opposes].steps != nil && best[follows].steps != nil {
			why := "the first trace rules out positive normalcy, and the second negative normalcy"
			paired = c.appendViolation(ctx, paired, silent, name, why, best[opposes], best[follows])
		}
	}
	slices.SortStableFunc(mixed, byCost)
	slices.SortStableFunc(paired, byCost)
	all := slices.Concat(mixed, paired)
	return all[:min(len(all), max(c.solutions, 1))]
}

func (c *call) appendViolation(ctx context.Context, list []solution, silent *petri.SilentSearch, signal, why string, edges ...occurrence) []solution {
	s := solution{signal: signal, message: "Normalcy violation for signal " + signal + ": " + why}
	for _, edge := range edges {
		p := path{steps: edge.steps}
		run, err := trace.Replay(c.net, nil, edge.steps)
		if err == nil && !edge.cutoff { // past which MPSAT lists nothing
			p, err = c.follow(ctx, silent, run)
		}
		if err != nil {
			return list
		}
		s.paths = append(s.paths, p)
	}
	return append(list, s)
}

// history returns a run of an event and its causes.
func history(prefix *unfold.Prefix, e petri.Event) trace.Trace {
	events, seen := []petri.Event{e}, map[petri.Event]bool{petri.NoEvent: true}
	for i := 0; i != len(events); i++ { // the list grows
		for _, input := range prefix.Preset(events[i]) {
			if cause := prefix.Producer(input); !seen[cause] {
				seen[cause], events = true, append(events, cause)
			}
		}
	}
	slices.Sort(events)
	steps := make(trace.Trace, len(events))
	for i, cause := range events {
		steps[i] = prefix.Transition(cause)
	}
	return steps
}

// influences replays the causes of an edge with and without each of its triggers, and compares the next values.
func (c *call) influences(ctx context.Context, silent *petri.SilentSearch, initial petri.Code, steps trace.Trace) (seen influence, err error) {
	before, s := steps[:len(steps)-1], c.net.Transitions[steps[len(steps)-1]].Signal
	with, err := trace.Replay(c.net, initial, before)
	if err != nil || !with.Settled {
		return 0, err
	}
	next, taken := with.Code[s] == petri.Low, map[petri.Place]bool{}
	for i, t := range slices.Backward(before) {
		info := &c.net.Transitions[t]
		if !slices.ContainsFunc(info.Post, func(a petri.Arc) bool { return taken[a.Place] }) {
			without, err := trace.Replay(c.net, initial, slices.Concat(before[:i], before[i+1:]))
			if err != nil {
				return 0, err
			}
			switch former, err := c.nextValue(ctx, silent, without, s); {
			case err != nil:
				return 0, err
			case former == next || !without.Settled:
			case next == (with.Code[info.Signal] == petri.High):
				seen |= follows
			default:
				seen |= opposes
			}
		}
		for _, a := range info.Pre {
			taken[a.Place] = true
		}
	}
	return seen, pace.Spend(ctx, pace.Work(500*len(steps)+20*len(c.net.Places)))
}

func (c *call) nextValue(ctx context.Context, silent *petri.SilentSearch, run *trace.Run, s petri.Signal) (bool, error) {
	for _, t := range c.net.Signals[s].Transitions {
		if excited, err := silent.ExcitedAfter(ctx, run.Marking, petri.NoTransition, t); err != nil || excited {
			return run.Code[s] == petri.Low, err
		}
	}
	return run.Code[s] == petri.High, nil
}
