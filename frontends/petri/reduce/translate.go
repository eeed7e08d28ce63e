package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// substitute returns a new sum and a constant, with each place that is gone replaced by what it stands for.
func (h *history) substitute(sum petri.Sum) (rest petri.Sum, fixed petri.Tokens) {
	rest = make(petri.Sum, 0, len(sum))
	for _, a := range sum {
		for h.places[a.Place].fate == twinned {
			a.Place = h.places[a.Place].twin
		}
		switch p := &h.places[a.Place]; p.fate {
		case constant:
			fixed += a.Weight * p.initial
		case kept, plentiful:
			rest = append(rest, a)
		}
	}
	return rest, fixed
}

// decide compares a sum with a bound, if the bounds of its places are enough for that.
func (h *history) decide(sum petri.Sum, bound petri.Tokens) (holds, decided bool) {
	var least, most [2]petri.Tokens // of the positive terms, and of the negative ones
	for _, a := range sum {
		p, side := &h.places[a.Place], 0
		if p.fate == plentiful {
			return true, true
		}
		if a.Weight < 0 {
			side, a.Weight = 1, -a.Weight
		}
		least[side], most[side] = petri.Saturated(a.Weight, p.least, least[side]), petri.Saturated(a.Weight, p.most, most[side])
	}
	if most[1] != petri.Unlimited && min(least[0], petri.MaxTokens)-most[1] >= bound {
		return true, true
	}
	return false, most[0] != petri.Unlimited && most[0]-min(least[1], petri.MaxTokens) < bound
}

// rewrite builds an atom anew, over the places that remain. They get new numbers unless those are nil.
func (h *history) rewrite(b *predicate.Builder, atom predicate.Atom, numbers []petri.Place) logic.Term {
	sum, bound := atom.Comparison()
	sum, fixed := h.substitute(sum)
	if holds, decided := h.decide(sum, bound-fixed); decided {
		return logic.Constant(holds)
	}
	return b.AtLeast(predicate.In(0), renumber(sum, numbers), bound-fixed)
}

func renumber(sum petri.Sum, numbers []petri.Place) petri.Sum {
	if numbers == nil {
		return sum
	}
	sum = slices.Clone(sum)
	for i := range sum {
		sum[i].Place = numbers[sum[i].Place]
	}
	return sum
}

// Predicate translates one of the wished predicates, or a comparison of one of the wished sums with a constant.
// The result is simplified, perhaps to a constant.
func (r *Reduction) Predicate(p *predicate.Predicate) *predicate.Predicate {
	if r.places == nil {
		return p
	}
	id := identity{p.Graph, p.Root}
	if passed := r.passed[id]; passed != nil {
		return r.later.Predicate(passed)
	}
	if simplified := r.simplified[id]; simplified != nil {
		p = simplified
	}
	b := predicate.NewBuilder(r.Net)
	root := b.Graph.Import(p.Graph, p.Root, func(v logic.Var) logic.Term { return r.rewrite(b, p.Atoms[v], r.numbers) })
	if p = b.Predicate(root, 1); r.later != nil {
		return r.later.Predicate(p)
	}
	return p
}

// Sum translates one of the wished sums, and returns a constant to add to it. The result may be empty.
func (r *Reduction) Sum(s petri.Sum) (petri.Sum, petri.Tokens) {
	if r.places == nil {
		return s, 0
	}
	rest, fixed := r.substitute(s)
	if rest, _ = renumber(rest, r.numbers).Normal(); r.later == nil {
		return rest, fixed
	}
	rest, more := r.later.Sum(rest)
	return rest, fixed + more
}

// Deadlock translates "no transition of the original net is enabled", after [Close] or if it was wished.
// With native, that is just the deadlock of the reduced net.
func (r *Reduction) Deadlock() (p *predicate.Predicate, native bool) {
	if r.deadlock != nil {
		return r.Predicate(r.deadlock), false
	}
	if r.later != nil {
		return r.later.Deadlock()
	}
	net := r.source
	if r.native {
		net = r.Net
	}
	b := predicate.NewBuilder(net)
	if p = b.Predicate(b.Deadlock(predicate.In(0)), 1); r.native {
		return p, true
	}
	return r.Predicate(p), false
}
