package regress

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
	"github.com/reachsat/reachsat/internal/pace"
)

// maxPairPlaces keeps the matrix of pairs within 32 MiB.
const maxPairPlaces = 1 << 14

// usePairs takes complete pairs into the facts.
func (f *Facts) usePairs(x *structure.Pairs) {
	f.restrict(slices.DeleteFunc(slices.Clone(f.live), func(t petri.Transition) bool { return !x.Fires(t) }))
	f.begin(Always)
	f.pairs = x
	for _, p := range x.Places {
		switch form := formOf(p); {
		case !x.Markable(p):
			f.raise(emptied(p), reason{})
		case x.Safe(p):
			f.raise(Literal{form, 2}.not(), reason{})
		}
		if f.lower[formOf(p)] > 0 {
			f.excludeRivals(formOf(p))
		}
	}
	f.settle()
	for i := range f.rows {
		f.measure(&f.rows[i])
	}
}

// excludeRivals empties the places that cannot be marked beside that of a form.
func (f *Facts) excludeRivals(form Form) bool {
	f.Work += pace.Work(1 + len(f.pairs.Places)/64)
	for p := range f.pairs.Rivals(form.Place()) {
		if f.Work += 4; p != form.Place() && !f.raise(emptied(p), reason{kind: byPair, index: int32(form)}) {
			return false
		}
	}
	return true
}
