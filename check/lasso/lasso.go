// Package lasso decides whether a net has a fair infinite run.
//
// Every run follows a path in a finite graph, that of the control or the coverability graph, and ends up in one
// strongly connected part. Such a part is a candidate. Arguments about what can recur narrow and split the
// candidates until none is left, while searches inside them look for a lasso.
package lasso

import (
	"context"
	"errors"
	"fmt"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/internal/pace"
)

// Answer is a settled problem.
type Answer struct {
	Lasso          *lasso.Lasso // checked; nil if there is no fair infinite run
	Engine, Solver string
}

// Find settles a problem. An error means that it stays open, and says what was ruled out.
func Find(ctx context.Context, workshop engine.Workshop, problem lasso.Problem) (Answer, error) {
	if err := problem.Validate(); err != nil {
		return Answer{}, err
	}
	m := newModel(problem)
	answer, err := m.find(ctx, workshop)
	if answer.Lasso != nil {
		answer.Lasso = m.shorten(ctx, *answer.Lasso)
		if err := lasso.Check(problem, *answer.Lasso); err != nil {
			panic(fmt.Sprintf("a lasso fails its check: %v", err))
		}
	}
	return answer, err
}

// The names of the lines of work.
const (
	byCycles       = "cycles"
	byCoverability = "coverability"
	byLassos       = "lassos"
)

func (m *model) find(ctx context.Context, workshop engine.Workshop) (Answer, error) {
	control, err := m.controlGraph(ctx)
	if err != nil {
		return Answer{}, err
	}
	v := m.newView(control)
	candidates, err := v.refine(ctx, candidate{edges: control.allEdges()})
	if err != nil || len(candidates) == 0 {
		return Answer{Engine: byCycles}, err
	}
	cycles := m.newSearch(workshop, byCycles)
	if found, settled, err := cycles.glance(ctx); settled || err != nil {
		return Answer{Lasso: found, Engine: byCoverability}, err
	}
	var answers [3]Answer
	line := func(i int, name string, s *search, run func(context.Context, *search) (*lasso.Lasso, error)) func(context.Context) error {
		return func(ctx context.Context) error {
			found, err := run(ctx, s)
			answers[i] = Answer{found, name, s.solver}
			return err
		}
	}
	recurring := v.among(candidates)
	winner, err := workshop.Race(ctx,
		line(0, byCycles, cycles, func(ctx context.Context, s *search) (*lasso.Lasso, error) { return s.exhaust(ctx, v, candidates) }),
		line(1, byCoverability, m.newSearch(workshop, byCoverability), func(ctx context.Context, s *search) (*lasso.Lasso, error) { return s.unfold(ctx) }),
		line(2, byLassos, m.newSearch(workshop, byLassos), func(ctx context.Context, s *search) (*lasso.Lasso, error) { return s.roam(ctx, recurring) }),
	)
	if err == nil {
		return answers[winner], nil
	} else if winner >= 0 {
		return Answer{}, err
	}
	return Answer{}, fmt.Errorf("%w; all but %d of the %d transitions of the net were ruled out for a loop",
		firstOf(ctx, err), len(v.among(cycles.left)), len(m.Net.Transitions))
}

// firstOf picks one reason from the errors of a race.
func firstOf(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if all, ok := errors.AsType[interface {
		error
		Unwrap() []error
	}](err); ok {
		return all.Unwrap()[0]
	}
	return err
}

// glance settles a problem with few states, or with a short cycle near the start, without the engines.
func (s *search) glance(ctx context.Context) (_ *lasso.Lasso, settled bool, _ error) {
	c := s.newCover(s.initial, everything, s.resources.Memory.Part())
	defer c.meter.Release()
	_ = c.grow(ctx, 200*pace.Microsecond+20*s.size) // a part of the graph serves as well
	found, settled, err := s.probe(ctx, c, 0, 0)
	return found, found != nil || settled && c.complete(), err
}

// among lists the transitions of some candidates.
func (v *view) among(candidates []candidate) []petri.Transition {
	all := newSet[petri.Transition](len(v.Net.Transitions))
	for _, c := range candidates {
		for _, e := range c.edges {
			all.add(v.edges[e].transition)
		}
	}
	return all.members
}
