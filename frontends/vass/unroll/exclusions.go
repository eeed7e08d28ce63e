package unroll

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// placeSet has a bit for each place.
type placeSet []uint64

func (s placeSet) has(p petri.Place) bool { return s[p>>6]>>(p&63)&1 != 0 }
func (s placeSet) add(p petri.Place)      { s[p>>6] |= 1 << (p & 63) }
func (s placeSet) remove(p petri.Place)   { s[p>>6] &^= 1 << (p & 63) }

// all yields the places in order. It skips those that are removed meanwhile.
func (s placeSet) all() iter.Seq[petri.Place] {
	return func(yield func(petri.Place) bool) {
		for i := range s {
			for rest := s[i]; rest != 0; rest &= (rest - 1) & s[i] {
				if !yield(petri.Place(i<<6 + bits.TrailingZeros64(rest))) {
					return
				}
			}
		}
	}
}

// exclusions returns groups of places of which at most one is marked. Each pair that is not concurrent is in one.
func (c *concurrency) exclusions(ctx context.Context, meter *memory.Meter) (groups [][]petri.Place, err error) {
	bytes := int64(0)
	member := make([][]int, len(c.with)) // by place: its groups
	open, candidates := slices.Clone(c.marked), slices.Clone(c.marked)
	for p := range c.marked.all() {
		work := len(open)
		for i := range open {
			open[i] = c.marked[i] &^ c.with[p][i]
		}
		open.remove(p)
		for _, g := range member[p] {
			for _, q := range groups[g] {
				open.remove(q)
			}
			work += 2 * len(groups[g])
		}
		for range open.all() {
			group := []petri.Place{p}
			copy(candidates, open)
			for q := range candidates.all() {
				group, member[q] = append(group, q), append(member[q], len(groups))
				open.remove(q)
				for i := q >> 6; int(i) < len(candidates); i++ {
					candidates[i] &^= c.with[q][i]
				}
			}
			groups, work = append(groups, group), work+len(group)*(40+len(open))
			bytes += int64(48 + 24*len(group))
		}
		if !meter.Affords(bytes) {
			return nil, memory.ErrLimit
		}
		if err := pace.Spend(ctx, pace.Work(work)); err != nil {
			return nil, err
		}
	}
	meter.Charge(bytes)
	return groups, nil
}
