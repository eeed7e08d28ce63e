package equation

import (
	"math"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// barrier is a threshold on each of some gauges. It blocks the transitions that need one of them to be at its
// threshold, and before the first of those fires, the others must have taken one there. With thresholds of 1
// that is a siphon, or backwards a trap, of the net without those others (Esparza and others, 2014).
type barrier struct {
	gauges    []gauge
	threshold map[gauge]petri.Tokens
	last      column // the last one that was found to be behind it
}

func (b *barrier) blocks(needs []link[gauge]) bool {
	for _, need := range needs {
		if threshold, ok := b.threshold[need.to]; ok && need.amount >= threshold {
			return true
		}
	}
	return false
}

// maxBarriers limits what is learnt from one solution in one direction.
const maxBarriers = 32

// barriers yields disjoint barriers above the levels, after spread. Each blocks a stuck column that is wanted,
// or else one of the needs of origin, which stands for a transition that supplies nothing. It spoils the levels.
func (f *flow) barriers(wanted []petri.Tokens, origin []link[gauge], yield func(*barrier)) {
	next := 0
	for range maxBarriers {
		var b *barrier
		if slices.ContainsFunc(origin, f.lacks) {
			b = f.close(origin)
		} else {
			for next < len(wanted) && (wanted[next] == 0 || !f.stuck[next]) {
				next++
			}
			if next == len(wanted) {
				return
			}
			b = f.innermost(column(next), wanted)
		}
		yield(b)
		for _, g := range b.gauges {
			f.raise(g, petri.Unlimited)
		}
		f.drain()
	}
}

// innermost returns a barrier for a stuck column, or a smaller one for a column that it waits for.
func (f *flow) innermost(c column, wanted []petri.Tokens) *barrier {
	b := f.close(nil, c)
	for b.last != c && wanted[b.last] > 0 {
		c = b.last
		inner := f.close(nil, c)
		if len(inner.gauges) >= len(b.gauges) {
			break
		}
		b = inner
	}
	return b
}

// close returns a barrier that blocks some needs, some stuck columns, and each stuck column that supplies it.
func (f *flow) close(needs []link[gauge], behind ...column) *barrier {
	b, seen := &barrier{threshold: map[gauge]petri.Tokens{}}, map[column]bool{}
	block := func(needs []link[gauge]) {
		if f.work += 40 + 15*pace.Work(len(needs)); b.blocks(needs) {
			return
		}
		need := f.cheapest(b, needs, seen)
		_, known := b.threshold[need.to]
		if b.threshold[need.to] = need.amount; known {
			return
		}
		b.gauges = append(b.gauges, need.to)
		for _, s := range f.suppliers.of(int32(need.to)) {
			if f.stuck[s.to] && !seen[s.to] {
				seen[s.to], behind = true, append(behind, s.to)
			}
		}
	}
	for _, c := range behind {
		seen[c] = true
	}
	if needs != nil {
		block(needs)
	}
	for len(behind) > 0 {
		b.last, behind = behind[0], behind[1:]
		for _, t := range f.columns[b.last].Members {
			block(f.needs.of(int32(t)))
		}
	}
	return b
}

// cheapest returns the unmet need that adds least to a barrier: the fewest stuck suppliers, and then the fewest others.
func (f *flow) cheapest(b *barrier, needs []link[gauge], seen map[column]bool) (best link[gauge]) {
	least := math.MaxInt
	for _, need := range needs {
		if !f.lacks(need) {
			continue
		}
		if _, known := b.threshold[need.to]; known {
			return need
		}
		suppliers := f.suppliers.of(int32(need.to))
		cost := len(suppliers)
		for _, s := range suppliers {
			if f.stuck[s.to] && !seen[s.to] {
				cost += len(f.columns)
				f.work += 15
			}
		}
		if f.work += 3 * pace.Work(len(suppliers)); cost < least {
			best, least = need, cost
		}
	}
	return best
}

// blocked returns the columns whose members a barrier all blocks, as a list and as a set.
func (f *flow) blocked(b *barrier) (list []column, set map[column]bool) {
	set = map[column]bool{}
	for _, g := range b.gauges {
		threshold := b.threshold[g]
		for _, n := range f.needers.of(int32(g)) {
			c := f.columnOf[n.to]
			if _, done := set[c]; done || n.amount < threshold {
				continue
			}
			members := f.columns[c].Members
			f.work += 100
			if set[c] = len(members) == 1 || !slices.ContainsFunc(members, func(t petri.Transition) bool { return !b.blocks(f.needs.of(int32(t))) }); set[c] {
				list = append(list, c)
			}
		}
	}
	return list, set
}
