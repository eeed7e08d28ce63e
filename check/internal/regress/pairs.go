package regress

import (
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

	// Until the fixed point is reached:
	round   int32
	changed []int32 // by row: the last round in which it did
	fired   []bool  // by transition
	uneven  []bool  // by block of 64 rows and word: it has pairs that the mirrored block lacks
}

func (x *pairs) exclusive(p, q petri.Place) bool {
	i, j := x.index[p], x.index[q]
	return i < 0 || j < 0 || !x.rows[i].Has(j)
}

// join pairs the tokens of some arcs with one another and with a set of others, in their own rows only.
func (x *pairs) join(arcs []petri.Arc, beside bitSet) {
	for _, a := range arcs {
		i := x.index[a.Place]
		row, uneven, news := x.rows[i], x.uneven[int(i/64)*len(beside):], !x.markable.Has(i)
		for w, word := range beside {
			if word&^row[w] != 0 {
				row[w], uneven[w], news = row[w]|word, true, true
			}
		}
		for _, b := range arcs {
			if j := x.index[b.Place]; (i != j || a.Weight > 1) && !row.Has(j) {
				row.Add(j)
				news = true
			}
		}
		if news {
			x.markable.Add(i)
			x.changed[i] = x.round
		}
	}
}

// mirror makes the matrix symmetric, and returns how many blocks that took.
func (x *pairs) mirror() (blocks int) {
	for at, uneven := range x.uneven {
		if !uneven {
			continue
		}
		i, j := at/len(x.markable), at%len(x.markable)
		var block [64]uint64
		for k, row := range x.rows[64*i:][:64] {
			block[k] = row[j]
		}
		transpose(&block)
		for k, row := range x.rows[64*j:][:64] {
			if block[k]&^row[i] != 0 {
				row[i], x.changed[64*j+k] = row[i]|block[k], x.round
			}
		}
		x.uneven[at] = false
		blocks++
	}
	return blocks
}

// admit reports whether the tokens of some arcs may exist at once, and then finds those that may exist beside them.
func (x *pairs) admit(arcs []petri.Arc, beside bitSet) bool {
	for k, a := range arcs {
		if !x.markable.Has(x.index[a.Place]) || a.Weight > 1 && x.exclusive(a.Place, a.Place) ||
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

// initialPairs returns the pairs of the initial markings.
func (s *Space) initialPairs(places []petri.Place) *pairs {
	words := len(places)/64 + 1
	x := &pairs{
		places: places, index: slices.Repeat([]int32{-1}, len(s.Net.Places)),
		rows: slices.Collect(slices.Chunk(make(bitSet, 64*words*words), words)), markable: make(bitSet, words),
		changed: make([]int32, 64*words), fired: make([]bool, len(s.moves)), uneven: make([]bool, words*words),
	}
	var start []petri.Arc
	for i, p := range places {
		if x.index[p] = int32(i); s.AtStart(FormOf(p)) > 0 {
			start = append(start, petri.Arc{Place: p, Weight: s.AtStart(FormOf(p))})
		}
	}
	x.join(start, make(bitSet, words))
	s.Work += pace.Work(4*len(start)*len(start) + 200*words*words)
	return x
}

// advance fires the transitions of a net without assignments once more, and reports whether that changed nothing.
func (s *Space) advance(x *pairs) (complete bool) {
	x.round++
	beside := make(bitSet, len(x.markable))
	recent := func(a petri.Arc) bool { return x.changed[x.index[a.Place]] >= x.round-1 }
	for _, t := range s.live {
		info := &s.Net.Transitions[t]
		if s.Work += 20; len(info.Pre) > 0 && !slices.ContainsFunc(info.Pre, recent) {
			continue
		}
		if s.Work += pace.Work(20 + 2*len(info.Pre)*len(info.Pre)); x.admit(info.Pre, beside) {
			x.fired[t] = true
			x.join(info.Post, beside)
			s.Work += pace.Work(2 * (len(info.Pre) + len(info.Post)) * (len(beside) + len(info.Post)))
		}
	}
	s.Work += pace.Work(1200*x.mirror() + len(x.uneven))
	return !slices.Contains(x.changed, x.round)
}

// usePairs takes complete pairs into the facts.
func (f *Facts) usePairs(x *pairs) {
	f.restrict(slices.DeleteFunc(slices.Clone(f.live), func(t petri.Transition) bool { return !x.fired[t] }))
	f.begin(Always)
	f.pairs = x
	for i, p := range x.places {
		switch form := FormOf(p); {
		case !x.markable.Has(int32(i)):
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
	for i := range x.markable.Without(x.rows[own]) {
		if f.Work += 4; i != own && !f.raise(emptied(x.places[i]), reason{kind: byPair, index: int32(form)}) {
			return false
		}
	}
	return true
}
