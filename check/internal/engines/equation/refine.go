package equation

import (
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// refine adds facts that exclude a solution whose columns cannot all begin, forwards or backwards.
// It reports whether there were any.
func (r *relaxation) refine(s *solution) bool {
	before := len(r.facts)
	r.setLevels(r.forward, s.start)
	if r.forward.spread(s.counts) {
		r.forward.barriers(s.counts, nil, func(b *barrier) { r.learn(r.crossed(r.forward, b)) })
	}
	f := r.backward
	r.setLevels(f, s.marking)
	if f.spread(s.counts) || slices.ContainsFunc(r.origin, f.lacks) {
		// A trap of the whole net has no way out, and so says more than one of the columns in use.
		for _, counts := range [][]petri.Tokens{unlimited(r.columns, r.dead), s.counts} {
			known := len(r.facts)
			r.setLevels(f, s.marking)
			f.spread(counts)
			f.barriers(s.counts, r.origin, func(b *barrier) {
				r.learn(r.crossed(f, b))
				r.weigh(b)
			})
			if len(r.facts) > known {
				break
			}
		}
	}
	return len(r.facts) > before
}

func (r *relaxation) setLevels(f *flow, tokens []interval) {
	for p, i := range tokens {
		f.setLevel(petri.Place(p), i.floor, i.ceiling)
	}
}

// crossed returns the fact that if a column behind a barrier has fired, then some gauge comes to its threshold
// from where it begins with the supplies of the other columns. Backwards, the start may be behind it too.
// It is inductive: forwards given the equation, and backwards since only a firing from behind lowers such a sum.
func (r *relaxation) crossed(f *flow, b *barrier) logic.Term {
	g := r.formula.Graph
	behind, isBehind := f.blocked(b)
	var ways []logic.Term
	if f.direction == forward || !b.blocks(r.origin) {
		ways = append(ways, g.Compare(r.total(behind), linear.LessOrEqual, 0))
	}
	// Where any rise will do, one sum says what would take a case for each gauge.
	var rises linear.Sum
	var risers []column
	for _, at := range b.gauges {
		supply, missing := r.beginning(f, at, b.threshold[at])
		anyRise := missing == 1 && !at.negated() && (f.direction == backward || supply == nil)
		for _, s := range f.suppliers.of(int32(at)) {
			switch {
			case isBehind[s.to]:
			case anyRise:
				risers = append(risers, s.to)
			case at.negated():
				supply = append(supply, linear.Monomial{Coefficient: int64(s.amount), Var: r.Counts[s.to]})
			default: // no firing need count for more than is missing
				supply = append(supply, linear.Monomial{Coefficient: int64(min(s.amount, missing)), Var: r.Counts[s.to]})
			}
		}
		if anyRise {
			rises = append(rises, supply...)
		} else {
			ways = append(ways, g.Compare(supply, linear.GreaterOrEqual, int64(missing)))
		}
	}
	slices.Sort(risers)
	rises = append(rises, r.total(slices.Compact(risers))...)
	return g.Or(append(ways, g.Compare(rises, linear.GreaterOrEqual, 1))...)
}

// beginning returns a new sum and a number such that the gauge begins at its threshold if the sum is at that number.
func (r *relaxation) beginning(f *flow, at gauge, threshold petri.Tokens) (linear.Sum, petri.Tokens) {
	info, sign := &r.net.Places[at.place()], 1-2*int64(at&1)
	if f.direction == backward {
		return linear.Sum{{Coefficient: sign, Var: r.Marking[at.place()]}}, threshold
	}
	if info.Extra == 0 {
		return nil, threshold - petri.Tokens(sign)*info.Initial
	}
	start := slices.Clone(r.Starts[at.place()])
	for i := range start {
		start[i].Coefficient *= sign
	}
	return start, threshold
}

func (r *relaxation) total(columns []column) linear.Sum {
	sum := make(linear.Sum, len(columns))
	for i, c := range columns {
		sum[i] = linear.Monomial{Coefficient: 1, Var: r.Counts[c]}
	}
	return sum
}

// weigh learns and shares a lower bound on the tokens in the places of a backward barrier: the least that they
// start with or that a transition leaves when it lowers them. For a marked trap that is 1 or more.
func (r *relaxation) weigh(b *barrier) {
	if slices.ContainsFunc(b.gauges, gauge.negated) {
		return
	}
	inside := func(arcs []petri.Arc) (total petri.Tokens) {
		for _, a := range arcs {
			if _, ok := b.threshold[gaugeOf(a.Place)]; ok {
				total = petri.Saturated(1, a.Weight, total)
			}
		}
		r.backward.work += 15 * pace.Work(len(arcs))
		return total
	}
	var lemma petri.Inequality
	for _, at := range slices.Sorted(slices.Values(b.gauges)) {
		lemma.Sum = append(lemma.Sum, petri.Arc{Place: at.place(), Weight: 1})
		lemma.Bound = min(lemma.Bound+r.net.Places[at.place()].Initial, petri.MaxTokens)
	}
	for _, a := range lemma.Sum {
		for _, t := range r.net.Places[a.Place].Consumers {
			if lemma.Bound == 0 {
				return
			}
			if left := inside(r.net.Transitions[t].Post); left < lemma.Bound && left < inside(r.net.Transitions[t].Pre) {
				lemma.Bound = left
			}
		}
	}
	if lemma.Bound > 0 {
		r.learn(r.atLeast(lemma))
		r.resources.Lemmas.Add(lemma)
	}
}
