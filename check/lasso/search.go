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
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// search is the state of one line of work on a problem. Each line returns a lasso, or nil if there is none.
type search struct {
	*model
	workshop  engine.Workshop
	resources engine.Resources
	random    *rand.Rand
	ledger    *ledger
	initial   *trace.Run
	known     []*trace.Run
	solver    string
	left      []candidate // when [search.exhaust] was stopped
}

func (m *model) newSearch(workshop engine.Workshop, name string) *search {
	initial := &trace.Run{Marking: m.Net.InitialMarking()}
	return &search{
		model: m, workshop: workshop, resources: workshop.Resources(name), random: rand.New(rand.NewPCG(1, uint64(len(name)))),
		ledger: m.newLedger(), initial: initial, known: []*trace.Run{initial},
	}
}

// firstEffort is enough for the engines to settle an easy question about the net.
func (m *model) firstEffort() pace.Work { return 5*pace.Millisecond + 5*pace.Microsecond*m.size }

func greater(effort pace.Work) pace.Work { return min(4*effort, 1e6*pace.Second) }

// exhaust settles the candidates of a complete graph, in rounds of growing effort.
func (s *search) exhaust(ctx context.Context, v *view, candidates []candidate) (*lasso.Lasso, error) {
	for effort := s.firstEffort(); len(candidates) > 0; effort = greater(effort) {
		var hard []candidate
		held := 0
		for slices.Reverse(candidates); len(candidates) > 0; {
			a, err := s.try(ctx, v, candidates[len(candidates)-1], effort)
			if err == nil && held > 4*maxEdges {
				err = memory.ErrLimit
			}
			if err != nil {
				s.left = append(hard, candidates...)
				return nil, err
			} else if a.found != nil {
				return a.found, nil
			}
			if candidates = append(candidates[:len(candidates)-1], a.cases...); !a.settled {
				hard, held = append(hard, v.candidate), held+len(v.candidate.edges)
			}
		}
		candidates = hard
	}
	return nil, nil
}

// probe makes a few attempts at the candidates of a graph, or of a part of one. It reports whether that settled all.
func (s *search) probe(ctx context.Context, c *cover, attempts int, effort pace.Work) (_ *lasso.Lasso, settled bool, _ error) {
	v := s.newView(&c.graph)
	candidates, err := v.refine(ctx, candidate{edges: c.allEdges()})
	if err != nil {
		return nil, false, err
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
	for settled = true; len(candidates) > 0; attempts-- {
		last := len(candidates) - 1
		if attempts <= 0 && key(candidates[last]) >= len(c.nodes) {
			return nil, false, nil
		}
		a, err := s.try(ctx, v, candidates[last], effort)
		if err != nil {
			return nil, false, err
		} else if a.found != nil {
			return a.found, true, nil
		}
		candidates, settled = append(candidates[:last], a.cases...), settled && a.settled
	}
	return nil, settled, nil
}

// unfold probes ever greater parts of the coverability graph.
func (s *search) unfold(ctx context.Context) (*lasso.Lasso, error) {
	c := s.newCover(s.initial, everything, s.resources.Memory.Part())
	defer c.meter.Release()
	for budget, attempts := pace.Millisecond+100*s.size, 2; ; budget, attempts = greater(budget), 2*attempts {
		stopped := c.grow(ctx, budget)
		if found, settled, err := s.probe(ctx, c, attempts, s.firstEffort()+budget/pace.Work(attempts)); found != nil || err != nil || settled && c.complete() {
			return found, err
		}
		if stopped != nil {
			return nil, stopped
		}
		attempts = min(attempts, 1<<20)
	}
}

// roam takes turns between walks from the initial marking and the exact reduction to reachability.
func (s *search) roam(ctx context.Context, recurring []petri.Transition) (*lasso.Lasso, error) {
	w := s.newWalker(s.initial, everything)
	for effort := s.firstEffort(); ; effort = greater(effort) {
		if found, err := w.search(ctx, effort); found != nil || err != nil {
			return found, err
		}
		if found, err := s.reduce(ctx, recurring, nil, effort); !errors.Is(err, pace.ErrSpent) {
			return found, err
		}
	}
}
