package lasso

import (
	"context"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
)

// Finder is like [Find].
type Finder = func(context.Context, engine.Workshop, lasso.Problem) (Answer, error)

// Lines returns each line of work on its own, since in a race the quickest hides the faults of the others.
func Lines() map[string]Finder {
	alone := func(run func(*search, context.Context) (*lasso.Lasso, error)) Finder {
		return func(ctx context.Context, w engine.Workshop, p lasso.Problem) (Answer, error) {
			found, err := run(newModel(p).newSearch(w, "test"), ctx)
			return Answer{Lasso: found}, err
		}
	}
	return map[string]Finder{
		"all": Find, byCoverability: alone((*search).unfold),
		byCycles: alone(func(s *search, ctx context.Context) (*lasso.Lasso, error) {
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
		"reduction": func(ctx context.Context, w engine.Workshop, p lasso.Problem) (Answer, error) {
			r, err := lasso.Reduce(p)
			if err != nil {
				return Answer{}, err
			}
			finding, err := w.Reach(ctx, r.Net, r.Target, 0)
			if finding.Run == nil {
				return Answer{}, err
			}
			found := r.Lift(finding.Run.Steps)
			return Answer{Lasso: &found}, nil
		},
	}
}
