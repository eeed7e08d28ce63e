package mpsat

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

// solution is a witness as Workcraft takes it.
type solution struct {
	paths           []path
	signal, message string
}

// path is a trace, and a way to go on for each transition of a signal that is then enabled, at once or after dummies.
type path struct {
	steps         trace.Trace
	continuations []trace.Trace
}

func (s solution) cost() (steps int) {
	for _, p := range s.paths {
		steps += len(p.steps)
	}
	return steps
}

func byCost(a, b solution) int { return cmp.Compare(a.cost(), b.cost()) }

func (c *call) solve(ctx context.Context, question []check.Property) ([]solution, error) {
	var solutions []solution
	if c.mode.flag == normalcyFlag {
		if solutions = c.triggerViolations(ctx); solutions != nil {
			question = nil
		}
	}
	result, err := c.decide(ctx, question)
	if err != nil || question == nil {
		return solutions, err
	}
	for _, note := range result.Notes {
		c.warn("%s", located(note))
	}
	if result.Reason != "" {
		c.warn("there may be more solutions: %s", result.Reason)
	}
	// What was found in time is reported, also at the time limit.
	solutions, err = c.describe(context.WithoutCancel(ctx), result.Witnesses)
	slices.SortStableFunc(solutions, byCost)
	return solutions, err
}

func (c *call) describe(ctx context.Context, witnesses []check.Witness) (solutions []solution, err error) {
	silent, listed := petri.NewSilentSearch(c.net), map[[2]string]bool{}
	for _, w := range witnesses {
		runs := slices.Clone(w.Runs)
		if c.mode.flag == cscFlag || c.mode.flag == uscFlag {
			// A conflict is the same either way round.
			a, b := fmt.Sprint(runs[0].Marking, runs[0].Code), fmt.Sprint(runs[1].Marking, runs[1].Code)
			if listed[[2]string{a, b}] = true; listed[[2]string{b, a}] {
				continue
			}
			slices.SortStableFunc(runs, func(a, b *trace.Run) int { return cmp.Compare(a.Steps.Len(), b.Steps.Len()) })
		}
		s := solution{paths: make([]path, len(runs))}
		for i, run := range runs {
			if s.paths[i], err = c.follow(ctx, silent, run); err != nil {
				return nil, err
			}
		}
		c.blame(&s, runs)
		solutions = append(solutions, s)
	}
	return solutions, nil
}

func (c *call) follow(ctx context.Context, silent *petri.SilentSearch, run *trace.Run) (path, error) {
	p := path{steps: run.Steps.Flat()}
	for t := range petri.Transition(len(c.net.Transitions)) {
		if c.net.IsDummy(t) {
			continue
		}
		if excited, err := silent.ExcitedAfter(ctx, run.Marking, petri.NoTransition, t); err != nil {
			return p, fmt.Errorf("cannot tell what is enabled after a solution: %w", err)
		} else if excited {
			p.continuations = append(p.continuations, causes(c.net, append(slices.Clone(silent.Way()), t)))
		}
	}
	return p, nil
}

// blame names the signal of a CSC conflict or of a violation of normalcy.
func (c *call) blame(s *solution, runs []*trace.Run) {
	for signal, info := range c.net.Signals {
		next := func(i int) bool {
			excites := func(way trace.Trace) bool { return c.net.Transitions[way[len(way)-1]].Signal == petri.Signal(signal) }
			return (runs[i].Code[signal] == petri.High) != slices.ContainsFunc(s.paths[i].continuations, excites)
		}
		switch {
		case !info.Kind.Local():
		case c.mode.flag == cscFlag && next(0) != next(1):
			s.signal, s.message = info.Name, "CSC conflict for signal "+info.Name
			return
		case c.mode.flag == normalcyFlag && next(0) && !next(1) && !next(2) && next(3):
			s.signal, s.message = info.Name, fmt.Sprintf("Normalcy violation for signal %s: its next value falls from the first "+
				"trace to the second and rises from the third to the fourth, though no signal falls", info.Name)
			return
		}
	}
}
