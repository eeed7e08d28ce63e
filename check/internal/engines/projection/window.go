package projection

import (
	"math/bits"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// marking has a bit for each place of a window.
type marking uint64

// on packs the bits of a mask.
func (m marking) on(mask marking) (packed marking) {
	for ; mask != 0; mask &= mask - 1 {
		packed = packed<<1 | m>>bits.TrailingZeros64(uint64(mask))&1
	}
	return packed
}

// window is some places, with the markings of them that were found.
type window struct {
	places   []petri.Place
	markings []marking
	known    map[marking]bool
	moves    []move
	readers  []*window // those with a move that it is a witness of

	dirty     bool // it or one of its witnesses has new markings
	abandoned bool // it had too many, and now allows everything
}

func (w *window) bit(p petri.Place) marking {
	if i, found := slices.BinarySearch(w.places, p); found {
		return 1 << i
	}
	return 0
}

func (w *window) mask(arcs []petri.Arc) (mask marking) {
	for _, a := range arcs {
		mask |= w.bit(a.Place)
	}
	return mask
}

func (w *window) sharedWith(other *window) (mask marking) {
	for _, p := range other.places {
		mask |= w.bit(p)
	}
	return mask
}

// move is a transition as a window sees it.
type move struct {
	pre, post marking
	witnesses []witness
	tried     int       // of the window's markings
	waiting   []marking // those that enable it, but that some witness does not allow yet
}

// witness is another window that has all the input places of a move. The move fires only in markings that agree
// with one of that window in which it is enabled.
type witness struct {
	*window
	pre         marking
	theirs, own marking // the shared places, in the bits of each window
	read        int
	allowed     map[marking]bool
}
