// Package lasso decides whether a net has a fair infinite run.
// It borrows the engines through an [engine.Workshop], and opens no file.
//
// Every run follows a path in a finite graph, that of the control or the coverability graph, and ends up in one
// strongly connected part. Such a part is a candidate. Arguments about what can recur narrow and split the
// candidates until none is left, while searches inside them look for a lasso.
package lasso

import (
	"cmp"
	"context"
	"fmt"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
)

// Answer is a settled problem.
type Answer struct {
	Lasso          *lasso.Lasso // checked; nil if there is no fair infinite run
	Engine, Solver string
}

// Find settles a problem. An error means that it stays open, and says what was ruled out.
func Find(ctx context.Context, workshop engine.Workshop, problem lasso.Problem) (Answer, error) {
	return Within(ctx, workshop, problem, 0)
}

// Within is like [Find]. With a limit other than 0, it gives only so much work to each of two searches that need
// no engines, and then gives up with [pace.ErrSpent].
func Within(ctx context.Context, workshop engine.Workshop, problem lasso.Problem, limit pace.Work) (Answer, error) {
	defer stats.Credit(ctx, "lasso").Leave()
	if err := problem.Validate(); err != nil {
		return Answer{}, err
	}
	m := newModel(problem)
	answer, err := m.find(ctx, workshop, limit)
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

func (m *model) find(ctx context.Context, workshop engine.Workshop, limit pace.Work) (Answer, error) {
	control, err := m.controlGraph(ctx)
	if err != nil {
		return Answer{}, err
	}
	v := m.newView(control)
	candidates, err := v.refine(ctx, candidate{edges: control.allEdges()})
	if err != nil || len(candidates) == 0 {
		return Answer{Engine: byCycles}, err
	}
	cycles, coverability, lassos := m.newSearch(workshop, byCycles), m.newSearch(workshop, byCoverability), m.newSearch(workshop, byLassos)

	// Most problems are small or have a short lasso, and need no race.
	glance := cmp.Or(limit, 200*pace.Microsecond+20*m.size)
	c := m.newCover(coverability.initial, everything, coverability.resources.Memory)
	defer c.meter.Release()
	_ = c.grow(ctx, glance) // a part of the graph serves as well
	if found, cleared, err := coverability.probe(ctx, c, 0, 0); found != nil || err != nil || cleared && c.complete() {
		return coverability.answer(found), err
	}
	w := lassos.newWalker(lassos.initial, v.leadingTo(candidates).has)
	if found, err := w.search(ctx, glance); found != nil || err != nil {
		return lassos.answer(found), err
	} else if limit > 0 {
		return Answer{}, pace.ErrSpent
	}

	var found [3]*lasso.Lasso
	recurring := v.among(candidates)
	winner, err := workshop.Race(ctx,
		func(ctx context.Context) (err error) { found[0], err = cycles.exhaust(ctx, v, candidates); return err },
		func(ctx context.Context) (err error) { found[1], err = coverability.unfold(ctx, c); return err },
		func(ctx context.Context) (err error) { found[2], err = lassos.roam(ctx, w, recurring); return err })
	if winner >= 0 {
		return []*search{cycles, coverability, lassos}[winner].answer(found[winner]), err
	}
	return Answer{}, fmt.Errorf("all but %d of the %d transitions of the net are ruled out for a loop: %w",
		len(v.among(cycles.left)), len(m.Net.Transitions), cmp.Or(context.Cause(ctx), cycles.stopped, err))
}

func (s *search) answer(found *lasso.Lasso) Answer { return Answer{found, s.name, s.solver} }
