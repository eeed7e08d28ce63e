package lasso

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// search is the state of one line of work on a problem. Each line returns a lasso, or nil if there is none.
type search struct {
	*model
	name      string
	workshop  engine.Workshop
	resources engine.Resources
	random    *rand.Rand
	ledger    *ledger
	initial   *trace.Run
	known     []*trace.Run // have answered earlier questions
	solver    string

	// What [search.exhaust] has not ruled out, and why.
	left    []candidate
	stopped error
}

func (m *model) newSearch(workshop engine.Workshop, name string) *search {
	initial := &trace.Run{Marking: m.Net.InitialMarking()}
	return &search{
		model: m, name: name, workshop: workshop, resources: workshop.Resources(name), random: rand.New(rand.NewPCG(1, uint64(len(name)))),
		ledger: m.newLedger(), initial: initial, known: []*trace.Run{initial},
	}
}

// firstEffort is enough for the engines to settle an easy question about the net.
func (m *model) firstEffort() pace.Work { return 5*pace.Millisecond + 5*pace.Microsecond*m.size }

func greater(effort pace.Work) pace.Work { return min(4*effort, 1e6*pace.Second) }

// exhaust settles the candidates of a complete graph, in rounds of growing effort.
func (s *search) exhaust(ctx context.Context, v *view, candidates []candidate) (*lasso.Lasso, error) {
	for effort := s.firstEffort(); len(candidates) > 0; effort = greater(effort) {
		r := &round{search: s, view: v, effort: effort, fresh: slices.Clone(candidates)}
		err := r.run(ctx)
		if candidates = r.left(); err != nil || r.found != nil {
			s.left, s.stopped = candidates, err
			return r.found, err
		}
	}
	return nil, nil
}

// probe spends one round on so many candidates of a graph, or of a part of one, and on any without open places.
// It reports whether it has ruled out all.
func (s *search) probe(ctx context.Context, c *cover, count int, effort pace.Work) (_ *lasso.Lasso, cleared bool, _ error) {
	v := s.newView(&c.graph)
	candidates, err := v.refine(ctx, candidate{edges: c.allEdges()})
	if err != nil || len(candidates) == 0 {
		return nil, err == nil, err
	}
	// Those with few open places are easier, and those near the root have short stems.
	key := func(k candidate) (key int) {
		first := c.edges[k.edges[0]].from
		for _, a := range c.nodes[first].label {
			if a.Weight == omega {
				key += len(c.nodes)
			}
		}
		return key + int(first)
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return key(b) - key(a) })
	if key(candidates[len(candidates)-1]) < len(c.nodes) {
		count = 1
	}
	skipped := max(len(candidates)-count, 0)
	r := &round{search: s, view: v, effort: effort, fresh: candidates[skipped:]}
	err = r.run(ctx)
	return r.found, skipped == 0 && len(r.left()) == 0, err
}

// unfold probes ever greater parts of the coverability graph.
func (s *search) unfold(ctx context.Context, c *cover) (*lasso.Lasso, error) {
	defer c.meter.Release()
	for budget, count := pace.Millisecond+100*s.size, 0; ; budget = greater(budget) {
		stopped := c.grow(ctx, budget)
		if c.complete() {
			v := s.newView(&c.graph)
			candidates, err := v.refine(ctx, candidate{edges: c.allEdges()})
			if err != nil {
				return nil, err
			}
			return s.exhaust(ctx, v, candidates)
		}
		if found, _, err := s.probe(ctx, c, count, s.firstEffort()); found != nil || err != nil {
			return found, err
		} else if stopped != nil {
			return nil, stopped
		}
		if budget > s.firstEffort() {
			count += 2
		}
	}
}

// roam takes turns between walks from the initial marking and the exact reduction to reachability.
func (s *search) roam(ctx context.Context, w *walker, recurring []petri.Transition) (*lasso.Lasso, error) {
	for effort := s.firstEffort(); ; effort = greater(effort) {
		if found, err := w.search(ctx, effort); found != nil || err != nil {
			return found, err
		}
		if found, err := s.reduce(ctx, recurring, nil, effort); !errors.Is(err, pace.ErrSpent) {
			return found, err
		}
	}
}
