package backward

import (
	"slices"
	"sort"

	"github.com/reachsat/reachsat/check/internal/regress"
	"github.com/reachsat/reachsat/internal/pace"
)

// basis is a trie of sparse markings, so that a search for one below a given marking follows only its places.
type basis struct {
	branches []branch // sorted by form
	ends     bool
}

type branch struct {
	regress.Literal
	rest *basis
}

// seek returns the position of the first branch whose form is not less than a given one.
func seek(branches []branch, form regress.Form) int {
	return sort.Search(len(branches), func(i int) bool { return branches[i].Form >= form })
}

// add records a marking that has none below it, and returns the memory that this takes.
func (b *basis) add(c regress.Cube) (bytes int64) {
	for _, l := range c {
		i := seek(b.branches, l.Form)
		for i < len(b.branches) && b.branches[i].Form == l.Form && b.branches[i].Bound < l.Bound {
			i++
		}
		if i == len(b.branches) || b.branches[i].Literal != l {
			b.branches = slices.Insert(b.branches, i, branch{l, &basis{}})
			bytes += 72
		}
		b = b.branches[i].rest
	}
	b.branches, b.ends = nil, true
	return bytes
}

// below reports whether some marking is at most a given one, or less than it if strictly.
func (b *basis) below(c regress.Cube, strictly bool, work *pace.Work) bool {
	if b.ends {
		return !strictly || len(c) > 0
	}
	branches := b.branches
	for i := 0; i < len(c) && len(branches) > 0; i++ {
		*work += 12
		for branches = branches[seek(branches, c[i].Form):]; len(branches) > 0; branches = branches[1:] {
			next := &branches[0]
			if next.Form != c[i].Form || next.Bound > c[i].Bound {
				break
			}
			if *work += 15; next.rest.below(c[i+1:], strictly && i == 0 && next.Bound == c[i].Bound, work) {
				return true
			}
		}
	}
	return false
}
