package lasso

import (
	"context"
	"errors"
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// round works on the refined candidates of a graph, with a limited effort for each step.
type round struct {
	*search
	view   *view
	effort pace.Work

	fresh   []candidate // are yet to be simplified
	waiting []waiter    // for a run that enters them
	hard    []candidate // are left for the next round
	found   *lasso.Lasso
}

type waiter struct {
	candidate
	inside *predicate.Predicate
}

// maxBatch limits the candidates about which the engines are asked at once.
const maxBatch = 256

// left returns the candidates that are not ruled out.
func (r *round) left() []candidate {
	left := slices.Concat(r.hard, r.fresh)
	for _, w := range r.waiting {
		left = append(left, w.candidate)
	}
	return left
}

// run goes on until it has found a lasso, or only hard candidates are left. Each question costs the engines their
// set-up, and most candidates cannot be entered at all. So it asks for a run into any of them, as long as that works.
func (r *round) run(ctx context.Context) error {
	for batch := maxBatch; ; {
		if err := r.simplify(ctx); err != nil || r.found != nil || len(r.waiting) == 0 {
			return err
		}
		first := max(len(r.waiting)-batch, 0)
		start, err := r.enter(ctx, r.waiting[first:])
		switch {
		case err != nil && !spent(ctx, err):
			return err
		case err != nil && first < len(r.waiting)-1:
			batch = max((len(r.waiting)-first)/8, 1)
			continue
		case err == nil && start == nil:
			r.waiting = r.waiting[:first]
			continue
		case err == nil:
			first += slices.IndexFunc(r.waiting[first:], func(w waiter) bool { return w.inside.HoldsIn(start.Marking) })
		}
		a := &attempt{round: r, start: start}
		if err := a.apply(ctx, r.waiting[first].candidate, a.explore, a.split, a.construct, a.enable, a.decide); err != nil {
			return err
		}
		if r.waiting, r.fresh = slices.Delete(r.waiting, first, first+1), a.cases; !a.settled {
			r.hard = append(r.hard, r.view.candidate)
		}
	}
}

// spent reports whether an error is only that of a step that has used up its effort.
func spent(ctx context.Context, err error) bool {
	return ctx.Err() == nil && errors.Is(err, pace.ErrSpent)
}

// enter is [search.reach] for the markings inside any of some candidates.
func (r *round) enter(ctx context.Context, some []waiter) (*trace.Run, error) {
	q := r.newQuestion()
	ways := make([]logic.Term, len(some))
	for i, w := range some {
		ways[i] = q.Import(w.inside)
	}
	q.require(q.Graph.Or(ways...))
	return r.reach(ctx, q, r.effort)
}
