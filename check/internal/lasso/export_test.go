package lasso

import (
	"context"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
)

// Finder is like [Find].
type Finder = func(context.Context, engine.Workshop, lasso.Problem) (Answer, error)

// Lines returns each line of work on its own, since in a race the quickest hides the faults of the others.
func Lines() map[string]Finder {
	alone := func(run func(context.Context, *search) (*lasso.Lasso, error)) Finder {
		return func(ctx context.Context, w engine.Workshop, p lasso.Problem) (Answer, error) {
			found, err := run(ctx, newModel(p).newSearch(w, "test"))
			return Answer{Lasso: found}, err
		}
	}
	return map[string]Finder{
		"all": Find,
		byCoverability: alone(func(ctx context.Context, s *search) (*lasso.Lasso, error) {
			return s.unfold(ctx, s.newCover(s.initial, everything, s.resources.Memory))
		}),
		byCycles: alone(func(ctx context.Context, s *search) (*lasso.Lasso, error) {
			g, err := s.controlGraph(ctx)
			if err != nil {
				return nil, err
			}
			v := s.newView(g)
			candidates, err := v.refine(ctx, candidate{edges: g.allEdges()})
			if err != nil {
				return nil, err
			}
			return s.exhaust(ctx, v, candidates)
		}),
		"reduction": alone(func(ctx context.Context, s *search) (*lasso.Lasso, error) {
			var all []petri.Transition
			for t := range petri.Transition(len(s.Net.Transitions)) {
				all = append(all, t)
			}
			return s.reduce(ctx, all, nil, 0)
		}),
	}
}
