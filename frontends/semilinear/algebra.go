package semilinear

import (
	"cmp"
	"context"
	"slices"

	"github.com/reachsat/reachsat/internal/pace"
)

// algebra computes with sets. After its first error every operation returns at once, with a result of no meaning.
type algebra struct {
	ctx  context.Context
	err  error
	work int
}

func (a *algebra) fail(err error) { a.err = cmp.Or(a.err, err) }

// spend reports work, and whether to go on.
func (a *algebra) spend(work int) bool {
	if a.work += work; a.work > int(20*pace.Microsecond) {
		a.fail(pace.Spend(a.ctx, pace.Work(a.work)))
		a.work = 0
	}
	return a.err == nil
}

func (a *algebra) vector(v Vector, err error) Vector {
	a.fail(err)
	return v
}

func (a *algebra) result(s Set) (Set, error) {
	if a.fail(pace.Spend(a.ctx, pace.Work(a.work))); a.err != nil {
		return nil, a.err
	}
	return s, nil
}

// union adds parts to a simplified set.
func (a *algebra) union(simple, more Set) Set {
	simple = slices.Clone(simple)
	for _, l := range more {
		simple = a.insert(simple, l)
	}
	return simple
}

func (a *algebra) sum(sets ...Set) Set {
	if slices.ContainsFunc(sets, func(s Set) bool { return len(s) == 0 }) {
		return nil
	}
	total := Only(nil)
	for _, s := range sets {
		var next Set
		for _, l := range total {
			for i := 0; i < len(s) && a.err == nil; i++ {
				next = a.insert(next, a.plus(l, s[i]))
			}
		}
		total = next
	}
	return total
}

// star allows any number of each base, and the periods of a part once its base has been taken.
func (a *algebra) star(s Set) Set {
	var free []Vector
	for _, l := range s {
		if free = append(free, l.Base); len(l.Base) == 0 {
			free = append(free, l.Periods...)
		}
	}
	total := a.insert(nil, Linear{Periods: free})
	for _, l := range s {
		for _, m := range slices.Clone(total) {
			if !a.spansAll(m.Periods, l.Periods) {
				total = a.insert(total, a.plus(m, l))
			}
		}
	}
	return total
}

func (a *algebra) plus(l, m Linear) Linear {
	return Linear{a.vector(l.Base.Plus(1, m.Base)), slices.Concat(l.Periods, m.Periods)}
}

// insert adds a part to a simplified set, whose space it reuses.
func (a *algebra) insert(s Set, l Linear) Set {
	if !a.spend(200+20*len(s)) || a.within(l, s) {
		return s
	}
	l.Periods = a.generators(l.Periods)
	s = slices.DeleteFunc(s, func(m Linear) bool { return a.includes(l, m) })
	for i, m := range s {
		joined, ok := a.join(l, m)
		if !ok {
			joined, ok = a.join(m, l)
		}
		if ok {
			return a.insert(slices.Delete(s, i, i+1), joined)
		}
	}
	if len(s) >= MaxParts {
		a.fail(ErrTooLarge)
	}
	return append(s, l)
}

// generators returns periods in order, without those that are sums of the others.
func (a *algebra) generators(periods []Vector) []Vector {
	kept := slices.CompactFunc(slices.SortedFunc(slices.Values(periods), Vector.Compare), slices.Equal)
	for i := len(kept) - 1; i >= 0 && a.spend(20*len(kept)); i-- {
		if a.spans(slices.Concat(kept[:i], kept[i+1:]), kept[i]) {
			kept = slices.Delete(kept, i, i+1)
		}
	}
	return kept
}

// within reports whether a glance shows a linear set to lie in one part of a set.
func (a *algebra) within(l Linear, s Set) bool {
	return slices.ContainsFunc(s, func(m Linear) bool { return a.includes(m, l) })
}

func (a *algebra) includes(outer, inner Linear) bool {
	if len(outer.Periods) == 0 {
		return len(inner.Periods) == 0 && slices.Equal(inner.Base, outer.Base)
	}
	return inner.Base.times(outer.Base) > 0 && a.spans(outer.Periods, inner.Base.less(1, outer.Base)) &&
		a.spansAll(outer.Periods, inner.Periods)
}

func (a *algebra) spansAll(periods, vectors []Vector) bool {
	return !slices.ContainsFunc(vectors, func(v Vector) bool { return !a.spans(periods, v) })
}

// join uses that b + P* and b + p + (P, p)* together are b + (P, p)*.
func (a *algebra) join(low, high Linear) (Linear, bool) {
	if len(high.Periods) == 0 || high.Base.times(low.Base) == 0 {
		return Linear{}, false
	}
	step := high.Base.less(1, low.Base)
	if _, found := slices.BinarySearchFunc(high.Periods, step, Vector.Compare); !found {
		return Linear{}, false
	}
	periods := append(slices.Clip(low.Periods), step)
	return Linear{low.Base, high.Periods}, a.spansAll(high.Periods, periods) && a.spansAll(periods, high.Periods)
}
