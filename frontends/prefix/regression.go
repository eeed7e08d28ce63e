package prefix

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/internal/memory"
)

// regression finds the sets of places from which dummies alone enable a transition, by firing
// them backwards. Reading that off the marking stays exact where the dummies run past a cut-off or
// in a cycle, which no formula over the events of the prefix would.
type regression struct {
	families
	pairs  *unfold.PlacePairs
	ranks  map[petri.Place]rank
	places []petri.Place // by rank
	found  map[petri.Transition]family
}

// enablingSets returns sets of places such that dummies can enable t in a reachable marking
// exactly if it covers one of them.
func (x *index) enablingSets(ctx context.Context, t petri.Transition) (family, error) {
	if x.regression == nil {
		pairs, err := x.placePairs(ctx)
		if err != nil {
			return noSets, err
		}
		x.regression = &regression{families: newFamilies(), pairs: pairs, ranks: map[petri.Place]rank{}, found: map[petri.Transition]family{}}
	}
	r := x.regression
	if sets, ok := r.found[t]; ok || len(x.prefix.Occurrences(t)) == 0 {
		return sets, nil
	}
	dummies := x.helpers(t, nil, map[petri.Transition]bool{t: true})
	sets := r.join(emptySet, r.ranksOf(x.net.Transitions[t].Pre))
	for previous := noSets; sets != previous; {
		previous = sets
		for _, u := range dummies {
			if err := x.interruption(ctx); err != nil {
				return noSets, err
			}
			if x.limit > 0 && r.bytes() > x.limit {
				x.regression = nil
				return noSets, memory.ErrLimit
			}
			sets = r.union(sets, r.before(sets, &x.net.Transitions[u]))
		}
	}
	r.found[t] = sets
	return sets, nil
}

// helpers appends the live dummies that lead to t, depth first. It ranks their places on the way,
// so that those of one branch are neighbours and parallel branches add up instead of multiplying.
func (x *index) helpers(t petri.Transition, dummies []petri.Transition, seen map[petri.Transition]bool) []petri.Transition {
	r := x.regression
	for _, a := range x.net.Transitions[t].Pre {
		if _, ranked := r.ranks[a.Place]; !ranked {
			r.ranks[a.Place] = rank(len(r.places))
			r.places = append(r.places, a.Place)
		}
		for _, u := range x.net.Places[a.Place].Producers {
			if x.net.IsDummy(u) && !seen[u] && len(x.prefix.Occurrences(u)) > 0 {
				seen[u] = true
				dummies = x.helpers(u, append(dummies, u), seen)
			}
		}
	}
	return dummies
}

func (r *regression) ranksOf(arcs []petri.Arc) []rank {
	ranks := make([]rank, len(arcs))
	for i, a := range arcs {
		ranks[i] = r.ranks[a.Place]
	}
	slices.Sort(ranks)
	return ranks
}

// before returns what must be marked for u to fire and complete one of the sets. It drops the sets
// with a place that cannot be marked while u fires, which would otherwise be the great majority.
func (r *regression) before(sets family, u *petri.TransitionInfo) family {
	type key struct {
		sets   family
		helped bool
	}
	lastGain := rank(-1)
	for _, a := range u.Post {
		if at, ranked := r.ranks[a.Place]; ranked {
			lastGain = max(lastGain, at)
		}
	}
	memo := map[key]family{}
	var rest func(sets family, helped bool) family
	rest = func(sets family, helped bool) family {
		n := r.nodes[sets]
		if sets == noSets || !helped && n.rank > lastGain {
			return noSets
		}
		if sets == emptySet {
			return emptySet
		}
		result, ok := memo[key{sets, helped}]
		if ok {
			return result
		}
		result = rest(n.without, helped)
		switch p := r.places[n.rank]; {
		case petri.SortedWeight(u.Post, p) > 0:
			result = r.union(result, rest(n.with, helped || petri.SortedWeight(u.Pre, p) == 0))
		case r.pairs.Beside(p, u.Pre) && r.pairs.Beside(p, u.Post):
			result = r.node(n.rank, result, rest(n.with, helped))
		}
		memo[key{sets, helped}] = result
		return result
	}
	return r.join(rest(sets, false), r.ranksOf(u.Pre))
}

// covered returns the term for "all places of one of the sets are marked".
func (r *regression) covered(g *logic.Graph, sets family, marked func(petri.Place) logic.Term) logic.Term {
	terms := map[family]logic.Term{noSets: logic.False, emptySet: logic.True}
	var term func(family) logic.Term
	term = func(sets family) logic.Term {
		t, ok := terms[sets]
		if !ok {
			n := r.nodes[sets]
			t = g.Or(term(n.without), g.And(marked(r.places[n.rank]), term(n.with)))
			terms[sets] = t
		}
		return t
	}
	return term(sets)
}
