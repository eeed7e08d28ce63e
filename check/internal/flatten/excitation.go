package flatten

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// need is the markings that have at least some tokens, sorted by place.
type need []petri.Arc

// maxNeeds limits the ways in which dummies may enable one transition.
const maxNeeds = 512

// ErrManyDummies is the error for a predicate that looks through too many dummies.
var ErrManyDummies = errors.New("dummies can enable a transition in too many ways")

// basis returns the least markings from which dummies alone enable t, by firing them backwards.
func (f *flattener) basis(ctx context.Context, t petri.Transition) ([]need, error) {
	if found, ok := f.bases[t]; ok {
		return found, nil
	}
	net := f.source
	found := []need{net.Transitions[t].Pre}
	for queue := slices.Clone(found); len(queue) > 0; queue = queue[1:] {
		for _, a := range queue[0] {
			for _, u := range net.Places[a.Place].Producers {
				if !net.IsDummy(u) || net.Effect(u, a.Place) <= 0 {
					continue
				}
				earlier, fits := queue[0].before(&net.Transitions[u])
				if err := pace.Spend(ctx, pace.Work(200+20*len(found))); err != nil {
					return nil, err
				} else if !fits || len(found) > maxNeeds {
					return nil, ErrManyDummies
				}
				if !slices.ContainsFunc(found, earlier.implies) {
					found, queue = append(found, earlier), append(queue, earlier)
				}
			}
		}
	}
	var least []need
	for i, n := range found {
		if !slices.ContainsFunc(found[i+1:], n.implies) {
			least = append(least, n)
		}
	}
	f.bases[t] = least
	return least, nil
}

func (n need) implies(other need) bool {
	return !slices.ContainsFunc(other, func(a petri.Arc) bool { return petri.Weight(n, a.Place) < a.Weight })
}

// before returns what it takes for t to fire and meet the need, and false if a count is too large.
func (n need) before(t *petri.TransitionInfo) (need, bool) {
	earlier := need(slices.Clone(t.Pre))
	for _, a := range n {
		if a.Weight -= petri.Weight(t.Post, a.Place); a.Weight <= 0 {
			continue
		}
		i, both := slices.BinarySearchFunc(earlier, a, func(a, b petri.Arc) int { return cmp.Compare(a.Place, b.Place) })
		if !both {
			earlier = slices.Insert(earlier, i, a)
		} else if earlier[i].Weight += a.Weight; earlier[i].Weight > petri.MaxTokens {
			return nil, false
		}
	}
	return earlier, true
}
