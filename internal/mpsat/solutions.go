package mpsat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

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
	started := time.Now()
	result, err := c.decide(ctx, question)
	if err != nil || question == nil {
		return solutions, err
	}
	for _, note := range result.Notes {
		c.warn("%s", located(note))
	}
	witnesses := result.Witnesses
	if result.Reachable && (c.shortest || c.solutions > 1) {
		if witnesses, err = c.improve(ctx, result, time.Since(started)); err != nil {
			return nil, err
		}
	}
	// What was found in time is reported, also at the time limit.
	solutions, err = c.describe(context.WithoutCancel(ctx), witnesses)
	slices.SortStableFunc(solutions, byCost)
	return solutions, err
}

// A verdict waits this long, and twice as long as it took, for the witnesses of -f and of -aN.
const (
	shortestPatience = 30 * time.Second
	listPatience     = time.Second
)

var errPatience = errors.New("the search takes much longer than the verdict did")

// improve looks for the shortest witness, or for more. Few engines can, and Workcraft asks for that by default,
// so it comes after the verdict and cannot lose it.
func (c *call) improve(ctx context.Context, first *check.Result, took time.Duration) ([]check.Witness, error) {
	options, patience, doubt := c.options, listPatience, "there may be more solutions"
	if options.Shortest, options.Witnesses = c.shortest, c.solutions; c.shortest {
		patience = shortestPatience
	}
	if c.solutions != everySolution {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeoutCause(ctx, patience+2*took, errPatience)
		defer stop()
	}
	results, err := check.All(ctx, c.net, []check.Property{first.Property}, options)
	if err != nil {
		return nil, err
	}
	better := results[0]
	if better.Verdict == check.Holds {
		return nil, &check.InternalError{Cause: errors.New("a second search denies a solution")}
	} else if len(better.Witnesses) == 0 {
		if better.Witnesses = first.Witnesses; c.shortest {
			doubt = "there may be a shorter solution"
		}
	}
	if better.Reason != "" {
		c.warn("%s: %s", doubt, better.Reason)
	}
	return better.Witnesses, nil
}

func (c *call) describe(ctx context.Context, witnesses []check.Witness) (solutions []solution, err error) {
	silent, listed := petri.NewSilentSearch(c.net), map[[2]string]bool{}
	for _, w := range witnesses {
		runs := slices.Clone(w.Runs)
		if c.mode.flag == cscFlag || c.mode.flag == uscFlag {
			// A conflict is the same either way round.
			a, b := fmt.Sprintf("%d%d", runs[0].Marking, runs[0].Code), fmt.Sprintf("%d%d", runs[1].Marking, runs[1].Code)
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
