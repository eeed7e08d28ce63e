package structure

import (
	"iter"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/bitset"
	"github.com/reachsat/reachsat/internal/pace"
)

// Pairs says which two tokens may exist at once (Kovalyov and Esparza, 1996; h² in planning). What it rules out is
// the strongest inductive conjunction of "p is empty", "p has at most one token" and "p or q is empty" that reasoning
// on pairs shows. Its answers mean nothing until [Pairs.Advance] says that it is complete.
type Pairs struct {
	// Places are those that it looks at. The others are never marked.
	Places []petri.Place

	net      *petri.Net
	index    []int32 // by place: its position in Places, or -1
	rows     []set   // a place is paired with itself if it can hold two
	markable set
	fired    []bool // by transition

	// A round fires the transitions, which adds pairs to one of their two rows, and then mirrors the blocks.
	transitions []petri.Transition
	round       int32
	next        int     // in the transitions and then the blocks
	changed     []int32 // by row: the last round in which it did
	uneven      []bool  // by block of 64 rows and word: it has pairs that the mirrored block lacks
	beside      set     // scratch space
	work        pace.Work
}

// set has positions in Places.
type set = bitset.Set[int32]

// PairsBytes returns the memory that the pairs of so many places take.
func PairsBytes(places int) int64 { return int64(places) * int64(places+63) / 8 }

// NewPairs begins with the pairs of the initial markings. The transitions must be all that may fire, at best in a
// causal order, and the places all that those need or may mark. It keeps both lists.
func NewPairs(net *petri.Net, places []petri.Place, transitions []petri.Transition) *Pairs {
	words := len(places)/64 + 1
	x := &Pairs{
		Places: places, net: net, index: slices.Repeat([]int32{-1}, len(net.Places)),
		rows: slices.Collect(slices.Chunk(make(set, 64*words*words), words)), markable: make(set, words),
		fired: make([]bool, len(net.Transitions)), transitions: transitions,
		changed: make([]int32, 64*words), uneven: make([]bool, words*words), beside: make(set, words),
		work: pace.Work(100 * words * words),
	}
	var start []petri.Arc
	for i, p := range places {
		x.index[p] = int32(i)
		if most := net.Places[p].Initial + min(net.Places[p].Extra, 2); most > 0 {
			start = append(start, petri.Arc{Place: p, Weight: most})
		}
	}
	x.put(start)
	x.round = 1
	return x
}

// Markable reports whether a place may hold a token.
func (x *Pairs) Markable(p petri.Place) bool { return x.index[p] >= 0 && x.markable.Has(x.index[p]) }

// Safe reports whether a place never holds two tokens.
func (x *Pairs) Safe(p petri.Place) bool { return x.Exclusive(p, p) }

// Exclusive reports whether there is never a token on one place and another on the other.
func (x *Pairs) Exclusive(p, q petri.Place) bool {
	i, j := x.index[p], x.index[q]
	return i < 0 || j < 0 || !x.rows[i].Has(j)
}

// Fires reports whether a transition may fire.
func (x *Pairs) Fires(t petri.Transition) bool { return x.fired[t] }

// Rivals yields, in the order of Places, the markable ones that are exclusive with one of Places, perhaps itself.
func (x *Pairs) Rivals(p petri.Place) iter.Seq[petri.Place] {
	return func(yield func(petri.Place) bool) {
		for i := range x.markable.Without(x.rows[x.index[p]]) {
			if !yield(x.Places[i]) {
				return
			}
		}
	}
}
