package reduce

import (
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// observer holds what is asked of the net.
type observer struct {
	wished []*predicate.Predicate
	goals  []*goal // for each of wished, and then for a deadlock that the rules do not preserve as such
	sums   []petri.Sum

	views   []view
	changed []int32 // scratch: the views that a transition touches
}

// direction is a set of ways for a number to change.
type direction uint8

const (
	up direction = 1 << iota
	down
	both = up | down
)

func directionOf(change petri.Tokens) direction {
	switch {
	case change > 0:
		return up
	case change < 0:
		return down
	}
	return 0
}

func (d direction) reversed() direction { return d&up<<1 | d&down>>1 }

// view is a sum that is observed. Rules ask what a transition does to the views, not to their places,
// so moving a token within a sum is invisible.
type view struct {
	sum         petri.Sum
	wanted      direction    // the changes that may turn a predicate true
	low, high   petri.Tokens // the range of the bounds in its atoms
	least, most petri.Tokens // in any reachable marking
	change      petri.Tokens // scratch
}

// watch is the weight of a place in a view.
type watch struct {
	view   int32
	weight petri.Tokens
}

// Within these limits, neither replacing places by constants nor adding up changes to a view overflows.
const (
	maxViewWeight = 1 << 24 // of all its places
	maxViewBound  = 1 << 60
	maxSmall      = 1 << 32 // for a constant or a change
)

func (r *reducer) watch(wishes Wishes) {
	r.wished, r.sums = wishes.Predicates, wishes.Sums
	for _, p := range r.wished {
		r.goals = append(r.goals, r.newGoal(func(b *predicate.Builder) logic.Term { return b.Import(p) }))
	}
	if wishes.Deadlock && !r.deadlock {
		r.goals = append(r.goals, r.newGoal(func(b *predicate.Builder) logic.Term { return b.Deadlock(predicate.In(0)) }))
	}
	r.refreshViews()
}

func (r *reducer) refreshViews() {
	for _, p := range r.livePlaces {
		r.places[p].watches, r.places[p].pinned = r.places[p].watches[:0], false
	}
	r.views = r.views[:0]
	index := map[string]int32{}
	var key []byte
	for _, g := range r.goals {
		for v := range g.atoms {
			a := &g.atoms[v]
			if a.wanted == 0 {
				continue
			}
			key = appendArcs(key[:0], a.Sum)
			var known bool
			if a.view, known = index[string(key)]; !known {
				a.view, r.views = int32(len(r.views)), append(r.views, view{sum: a.Sum, low: a.Bound, high: a.Bound})
				index[string(key)] = a.view
			}
			v := &r.views[a.view]
			v.wanted, v.low, v.high = v.wanted|a.wanted, min(v.low, a.Bound), max(v.high, a.Bound)
			r.steps += 4 + len(a.Sum)
		}
	}
	for _, sum := range r.sums {
		rest, _ := r.substitute(sum)
		rest, _ = rest.Normal()
		r.views = append(r.views, view{sum: rest, wanted: both, low: maxSmall, high: maxSmall})
	}
	for i, v := range r.views {
		r.views[i].least, r.views[i].most = -petri.Unlimited, petri.Unlimited
		var total petri.Tokens
		for _, a := range v.sum {
			total = petri.Saturated(1, max(a.Weight, -a.Weight), total)
		}
		for _, a := range v.sum {
			p := &r.places[a.Place]
			p.watches = append(p.watches, watch{int32(i), a.Weight})
			p.pinned = p.pinned || total > maxViewWeight || max(v.high, -v.low) > maxViewBound
		}
		r.steps += 8 + 2*len(v.sum)
	}
}

func (p *place) observed() bool { return len(p.watches) > 0 }

// influence says whether the arcs of t may bring a predicate nearer to being true, and further from it.
func (r *reducer) influence(t *transition) (helps, hurts bool) {
	r.changed = r.changed[:0]
	for id, change := range t.effects {
		p := &r.places[id]
		if p.observed() && (p.pinned || max(change, -change) > maxSmall) {
			helps, hurts = true, true
			continue
		}
		for _, w := range p.watches {
			r.views[w.view].change += w.weight * change
			r.changed = append(r.changed, w.view)
		}
	}
	for _, i := range r.changed {
		v := &r.views[i]
		d := directionOf(v.change)
		helps, hurts, v.change = helps || v.wanted&d != 0, hurts || v.wanted&d.reversed() != 0, 0
	}
	r.steps += len(r.changed)
	return helps, hurts
}
