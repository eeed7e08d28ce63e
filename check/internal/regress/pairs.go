package regress

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// maxPairPlaces keeps the matrix of pairs within 32 MiB.
const maxPairPlaces = 1 << 14

// pairs over-approximates which two tokens can exist at once (Kovalyov and Esparza, 1996; h² in planning).
// A place is paired with itself if it can hold two.
type pairs struct {
	places   []petri.Place // that sign analysis leaves
	index    []int32       // by place: its position among those, or -1
	rows     []bitSet
	markable bitSet
}

type bitSet []uint64

func (b bitSet) has(i int32) bool { return b[i>>6]>>(i&63)&1 == 1 }
func (b bitSet) add(i int32)      { b[i>>6] |= 1 << (i & 63) }

// without yields the members that another set lacks.
func (b bitSet) without(other bitSet) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for w := range b {
			for word := b[w] &^ other[w]; word != 0; word &= word - 1 {
				if !yield(int32(w<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

func (x *pairs) exclusive(p, q petri.Place) bool {
	i, j := x.index[p], x.index[q]
	return i < 0 || j < 0 || !x.rows[i].has(j)
}

// join pairs the tokens of some arcs with one another and with a set of others, and counts what is new.
func (x *pairs) join(arcs []petri.Arc, beside bitSet) (added int) {
	for _, a := range arcs {
		i := x.index[a.Place]
		if !x.markable.has(i) {
			x.markable.add(i)
			added++
		}
		for j := range beside.without(x.rows[i]) {
			x.rows[i].add(j)
			x.rows[j].add(i)
			added++
		}
		for _, b := range arcs {
			if j := x.index[b.Place]; (i != j || a.Weight > 1) && !x.rows[i].has(j) {
				x.rows[i].add(j)
				x.rows[j].add(i)
				added++
			}
		}
	}
	return added
}

// admit reports whether the tokens of some arcs may exist at once, and then finds those that may exist beside them.
func (x *pairs) admit(arcs []petri.Arc, beside bitSet) bool {
	for k, a := range arcs {
		if !x.markable.has(x.index[a.Place]) || a.Weight > 1 && x.exclusive(a.Place, a.Place) ||
			slices.ContainsFunc(arcs[:k], func(b petri.Arc) bool { return x.exclusive(a.Place, b.Place) }) {
			return false
		}
	}
	copy(beside, x.markable)
	for _, a := range arcs {
		for w, word := range x.rows[x.index[a.Place]] {
			beside[w] &= word
		}
	}
	return true
}

// findPairs returns the least fixed point for a net without assignments, and the transitions that it leaves alive.
func (s *Space) findPairs(ctx context.Context, places []petri.Place) (*pairs, []petri.Transition, error) {
	words := (len(places) + 63) / 64
	x := &pairs{places: places, index: slices.Repeat([]int32{-1}, len(s.Net.Places)), markable: make(bitSet, words)}
	var start []petri.Arc
	for i, p := range places {
		x.index[p], x.rows = int32(i), append(x.rows, make(bitSet, words))
		if tokens := s.AtStart(FormOf(p)); tokens > 0 {
			start = append(start, petri.Arc{Place: p, Weight: tokens})
		}
	}
	beside := make(bitSet, words)
	s.Work += pace.Work(4*x.join(start, beside) + 4*words*len(places))
	for {
		var live []petri.Transition
		changed := false
		for _, t := range s.live {
			info := &s.Net.Transitions[t]
			if s.Work += pace.Work(20 + len(info.Pre)*len(info.Pre)); x.admit(info.Pre, beside) {
				added := x.join(info.Post, beside)
				live, changed = append(live, t), changed || added > 0
				s.Work += pace.Work(5*added + (len(info.Pre)+len(info.Post))*(words+len(info.Post)))
			}
			if s.Work > 50*pace.Microsecond {
				if err := s.Pay(ctx); err != nil {
					return nil, nil, err
				}
			}
		}
		if !changed {
			return x, live, nil
		}
	}
}

// usePairs takes the pairs into the facts.
func (f *Facts) usePairs(x *pairs) {
	f.begin(Always)
	f.pairs = x
	for i, p := range x.places {
		switch form := FormOf(p); {
		case !x.markable.has(int32(i)):
			f.raise(emptied(p), reason{})
		case x.exclusive(p, p):
			f.raise(Literal{form, 2}.not(), reason{})
		}
		if f.lower[FormOf(p)] > 0 {
			f.excludeRivals(FormOf(p))
		}
	}
	f.settle()
	for i := range f.rows {
		f.measure(&f.rows[i])
	}
}

// excludeRivals empties the places that cannot be marked beside that of a form.
func (f *Facts) excludeRivals(form Form) bool {
	x := f.pairs
	own := x.index[form.Place()]
	f.Work += pace.Work(len(x.markable))
	for i := range x.markable.without(x.rows[own]) {
		if f.Work += 4; i != own && !f.raise(emptied(x.places[i]), reason{kind: byPair, index: int32(form)}) {
			return false
		}
	}
	return true
}
