package equation

import (
	"context"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers"
)

// testBeginnings looks for dead columns among those that an attempt could not begin, and reports whether it found one.
// Before its first firing a column is idle and enabled, so if the relaxation excludes that, it stays idle.
func (r *relaxation) testBeginnings(ctx context.Context, a *attempt) (refined bool, err error) {
	for c, left := range a.left {
		if left == 0 || left < a.solution.counts[c] || r.tested[c] {
			continue
		}
		c := column(c)
		within, cancel := pace.Within(ctx, pace.Millisecond+2*pace.Microsecond*pace.Work(r.arcs))
		s, err := r.solve(within, search{Aim: solvers.Aim{Relaxed: true}}, r.idle(c), r.enabled(c))
		if cancel(); ctx.Err() != nil {
			return false, context.Cause(ctx)
		}
		if r.tested[c] = true; s == nil && err == nil {
			r.derive(r.idle(c))
			r.dead[c], refined = true, true
		}
	}
	return refined, nil
}

// enabled returns the term for "some member of the column can fire", or else a weaker one.
func (r *relaxation) enabled(c column) logic.Term {
	b := predicate.NewBuilder(r.net)
	var members []logic.Term
	for _, t := range r.columns[c].Members {
		members = append(members, b.Enabled(predicate.In(0), t))
	}
	if b.Err() != nil {
		return logic.True
	}
	return r.holds(b.Predicate(b.Graph.Or(members...), 1))
}
