package structure

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// Groups returns groups of places of which at most one is marked. Each exclusive pair of markable places is in one.
func (x *Pairs) Groups(ctx context.Context, meter *memory.Meter) (groups [][]petri.Place, err error) {
	bytes := int64(0)
	member := make([][]int, len(x.Places)) // by position: its groups
	masks := map[int]set{}                 // of the groups that have more places than a set has words
	open, candidates := slices.Clone(x.markable), slices.Clone(x.markable)
	for i := range x.markable.All() {
		work := len(open)
		for w := range open {
			open[w] = x.markable[w] &^ x.rows[i][w]
		}
		open.Remove(i)
		for _, g := range member[i] {
			if len(groups[g]) > len(open) {
				for w, mask := range masks[g] {
					open[w] &^= mask
				}
				work += len(open)
				continue
			}
			for _, q := range groups[g] {
				open.Remove(x.index[q])
			}
			work += 2 * len(groups[g])
		}
		for range open.All() {
			group := []petri.Place{x.Places[i]}
			copy(candidates, open)
			for j := range candidates.All() {
				group, member[j] = append(group, x.Places[j]), append(member[j], len(groups))
				open.Remove(j)
				for w := int(j / 64); w < len(candidates); w++ {
					candidates[w] &^= x.rows[j][w]
				}
			}
			if len(group) > len(open) {
				mask := make(set, len(open))
				for _, p := range group {
					mask.Add(x.index[p])
				}
				masks[len(groups)] = mask
			}
			groups, work = append(groups, group), work+len(group)*(40+len(open))
			bytes += int64(48 + 32*len(group))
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
