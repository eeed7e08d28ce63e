package unroll

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/bitset"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

type placeSet = bitset.Set[petri.Place]

// exclusions returns groups of places of which at most one is marked. Each pair that is not concurrent is in one.
func (c *concurrency) exclusions(ctx context.Context, meter *memory.Meter) (groups [][]petri.Place, err error) {
	bytes := int64(0)
	member := make([][]int, len(c.with)) // by place: its groups
	open, candidates := slices.Clone(c.marked), slices.Clone(c.marked)
	for p := range c.marked.All() {
		work := len(open)
		for i := range open {
			open[i] = c.marked[i] &^ c.with[p][i]
		}
		open.Remove(p)
		for _, g := range member[p] {
			for _, q := range groups[g] {
				open.Remove(q)
			}
			work += 2 * len(groups[g])
		}
		for range open.All() {
			group := []petri.Place{p}
			copy(candidates, open)
			for q := range candidates.All() {
				group, member[q] = append(group, q), append(member[q], len(groups))
				open.Remove(q)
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
