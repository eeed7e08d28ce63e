package check

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// Dead is what is proven never to fire in an STG. There may be more.
type Dead struct {
	Signals     []petri.Signal
	Transitions []petri.Transition // other than those of the dead signals
}

// Warnings words the findings, if there are any, for the net of some file.
func (d Dead) Warnings(net *petri.Net, path string) (warnings []*source.Diagnostic) {
	file := &source.File{Name: path}
	if d.Signals != nil {
		warnings = append(warnings, file.Whole("these signals never change: %s", abridge(signalNames(net, d.Signals))))
	}
	if d.Transitions != nil {
		warnings = append(warnings, file.Whole("these transitions never fire: %s", abridge(trace.Trace(d.Transitions).Names(net))))
	}
	return warnings
}

func (s *session) findDead(ctx context.Context) (d Dead) {
	dead := s.deadTransitions(ctx)
	lives := func(t petri.Transition) bool { return !dead[t] }
	for signal, info := range s.net.Signals {
		if info.Kind != petri.Dummy && !slices.ContainsFunc(info.Transitions, lives) {
			d.Signals = append(d.Signals, petri.Signal(signal))
		} else {
			d.Transitions = append(d.Transitions, slices.DeleteFunc(slices.Clone(info.Transitions), lives)...)
		}
	}
	return d
}

// Without a prefix, the search for dead transitions gets this much work and this part of what the checks took.
const (
	deadEffort = 20 * pace.Millisecond
	deadShare  = 20
)

func (s *session) deadTransitions(ctx context.Context) []bool {
	dead := make([]bool, len(s.net.Transitions))
	if s.prefix.done.Load() && s.prefix.err == nil {
		for t := range dead {
			dead[t] = len(s.prefix.prefix.Occurrences(petri.Transition(t))) == 0
		}
		return dead
	}
	due := s.scheduler.Clock() + deadEffort + s.scheduler.Clock()/deadShare
	group, open := s.portfolio.NewGroup(), map[*portfolio.Goal]int{}
	defer group.Close()
	for t, p := range firings(s.net).predicates {
		open[group.Ask(engine.Query{Predicate: p, Witnesses: 1})] = t
	}
	for range open {
		goal := group.Next(ctx, func() bool { return s.scheduler.Clock() > due })
		if goal == nil {
			break
		}
		dead[open[goal]] = goal.Err == nil && len(goal.Answer.Witnesses) == 0
	}
	return dead
}
