package check

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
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
	deadEffort = longHeadStart + 25*pace.Millisecond
	deadShare  = 20
)

func (s *session) deadTransitions(ctx context.Context) []bool {
	if s.prefix.complete() {
		dead := make([]bool, len(s.net.Transitions))
		for t := range dead {
			dead[t] = len(s.prefix.prefix.Occurrences(petri.Transition(t))) == 0
		}
		return dead
	}
	dead := unsupplied(s.net)
	if ctx.Err() != nil {
		return dead
	}
	due := s.scheduler.Clock() + deadEffort + s.scheduler.Clock()/deadShare
	group, open := s.portfolio.NewGroup(), map[*portfolio.Goal]int{}
	defer group.Close()
	for t, p := range surveyFirings(s.net).predicates {
		if !dead[t] {
			open[group.Ask(engine.Query{Predicate: p, Witnesses: 1})] = t
		}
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

// unsupplied finds, in linear time, the transitions that stay disabled even if firing takes no tokens away.
func unsupplied(net *petri.Net) []bool {
	if net.OpenStart || net.Assignments {
		return make([]bool, len(net.Transitions)) // tokens may come from elsewhere
	}
	dead := slices.Repeat([]bool{true}, len(net.Transitions))
	for _, t := range structure.NewSigns(net, structure.All(net), structure.Forwards).Fireable(net.InitialMarking()) {
		dead[t] = false
	}
	return dead
}
