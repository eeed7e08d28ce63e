package projection

import (
	"context"
	"math/bits"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

// refuter splits a condition into cases, and shows of each that no safe marking fits both it and all windows.
type refuter struct {
	*survey
	least, most petri.Marking // what the case in hand leaves of 0 to 1
	trail       []petri.Place // where they are equal
	cases       int           // that may still be tried
}

func newRefuter(s *survey) *refuter {
	places := len(s.net.Places)
	return &refuter{survey: s, least: make(petri.Marking, places), most: slices.Repeat(petri.Marking{1}, places)}
}

func (r *refuter) undo(length int) {
	for _, p := range r.trail[length:] {
		r.least[p], r.most[p] = 0, 1
	}
	r.trail = r.trail[:length]
}

// assume reports false if the place cannot have so many tokens.
func (r *refuter) assume(p petri.Place, tokens petri.Tokens) bool {
	if tokens < r.least[p] || tokens > r.most[p] {
		return false
	} else if r.least[p] < r.most[p] {
		r.least[p], r.most[p], r.trail = tokens, tokens, append(r.trail, p)
	}
	return true
}

// horizon is how many places a case may fix by way of the windows, so that it stays local.
const horizon = 4 * maxPlaces

// propagate reports false if the windows exclude what was assumed, from some position of the trail on.
func (r *refuter) propagate(from int) bool {
	var due []*window
	for limit := len(r.trail) + horizon; ; due = due[1:] {
		for ; from < min(len(r.trail), limit); from++ {
			for _, w := range r.holding[r.trail[from]] {
				if r.work += pace.Work(len(due)); !w.abandoned && !slices.Contains(due, w) {
					due = append(due, w)
				}
			}
		}
		if len(due) == 0 {
			return true
		} else if !r.narrow(due[0]) {
			return false
		}
	}
}

// narrow assumes what all markings of a window that fit the case agree on, and reports false if none fits.
func (r *refuter) narrow(w *window) bool {
	var fixed, marked, sometimes marking
	for i, p := range w.places {
		fixed, marked = fixed|marking(1-r.most[p]+r.least[p])<<i, marked|marking(r.least[p])<<i
	}
	always, fits := ^marking(0), false
	for _, m := range w.markings {
		if m&fixed == marked {
			always, sometimes, fits = always&m, sometimes|m, true
		}
	}
	r.work += pace.Work(50 + 3*len(w.places) + len(w.markings))
	for agreed := ^(always ^ sometimes) &^ fixed & (1<<len(w.places) - 1); fits && agreed != 0; agreed &= agreed - 1 {
		i := bits.TrailingZeros64(uint64(agreed))
		r.assume(w.places[i], petri.Tokens(always>>i&1))
	}
	return fits
}

// safe reports whether the windows exclude every step that puts a second token on a place. Otherwise they prove nothing.
func (r *refuter) safe(ctx context.Context) (bool, error) {
	for _, t := range r.net.Transitions {
		for _, out := range t.Post {
			if !heavy(out) && petri.Weight(t.Pre, out.Place) > 0 {
				continue
			}
			possible := !slices.ContainsFunc(t.Pre, func(a petri.Arc) bool { return !r.assume(a.Place, a.Weight) }) &&
				(heavy(out) || r.assume(out.Place, 1)) && r.propagate(0)
			r.undo(0)
			if err := r.poll(ctx); possible || err != nil {
				return false, err
			}
		}
	}
	return true, nil
}

func (r *refuter) refutes(ctx context.Context, c *predicate.Condition) (bool, error) {
	r.cases = 256 + 8*len(c.Nodes)
	return r.refutesCase(ctx, c, c.Root(), nil)
}

// refutesCase adds a node to the case, which must also meet some disjunctions.
func (r *refuter) refutesCase(ctx context.Context, c *predicate.Condition, id predicate.NodeID, choices []predicate.NodeID) (bool, error) {
	r.cases--
	if err := r.poll(ctx); err != nil || r.cases < 0 {
		return false, err
	}
	before := len(r.trail)
	defer r.undo(before)
	choices, possible := r.require(c, id, slices.Clip(choices), map[predicate.NodeID]bool{})
	if !possible || !r.propagate(before) {
		return true, nil
	} else if len(choices) == 0 {
		return false, nil
	}
	last := len(choices) - 1
	for _, part := range c.Nodes[choices[last]].Parts {
		if refuted, err := r.refutesCase(ctx, c, part, choices[:last]); !refuted {
			return false, err
		}
	}
	return true, nil
}

// require assumes what a node plainly implies, and appends the gates of which some part must hold.
func (r *refuter) require(c *predicate.Condition, id predicate.NodeID, choices []predicate.NodeID, seen map[predicate.NodeID]bool) (_ []predicate.NodeID, possible bool) {
	n := &c.Nodes[id]
	switch r.work += pace.Work(60 + len(choices)); {
	case !n.IsGate():
		return choices, r.requireSum(n.Inequality)
	case n.Need <= 0 || seen[id]:
		return choices, true
	}
	if seen[id] = true; n.Need != len(n.Parts) {
		return append(choices, id), true
	}
	for _, part := range n.Parts {
		if choices, possible = r.require(c, part, choices, seen); !possible {
			return nil, false
		}
	}
	return choices, true
}

func (r *refuter) requireSum(goal petri.Inequality) bool {
	best := func(a petri.Arc) petri.Tokens {
		if a.Weight > 0 {
			return r.most[a.Place]
		}
		return r.least[a.Place]
	}
	slack := -goal.Bound
	for _, a := range goal.Sum {
		var fits bool
		if slack, fits = petri.MulAdd(a.Weight, best(a), slack); !fits {
			return true
		}
	}
	for _, a := range goal.Sum {
		if max(a.Weight, -a.Weight) > slack {
			r.assume(a.Place, best(a))
		}
	}
	r.work += pace.Work(5 * len(goal.Sum))
	return slack >= 0
}
