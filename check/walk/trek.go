package walk

import (
	"cmp"
	"math"
	"slices"
)

// Limits of the camps of one goal.
const (
	maxStages = 64
	perStage  = 8
)

// stage is some camps from which a goal has about the same estimated cost.
type stage struct {
	rank  int
	camps []landmark
}

// trek is a best-first search on the planner's estimate, which sees progress where the distance is flat, and dead ends.
// Its steps are short walks and pursuits (Nakhost and Müller, 2009). It keeps its camps for the goal's next trek.
func (c *climb) trek(g *goal) {
	p, root := c.newPursuit(), c.condition.Root()
	c.level = -1 // the base stays at the start
	stages := c.atlas.stages[g]
	defer func() { c.atlas.stages[g] = stages }()
	spread, length := p.spread, 4<<c.random.below(5)
	for first := true; c.hopeful() && c.atlas.bytes < maxAtlasBytes; first = false {
		before := c.work
		switch {
		case len(stages) == 0 && first:
		case len(stages) == 0 || c.random.oneIn(16):
			c.travel()
		default:
			c.visit(c.leastVisited(stages[c.random.below(min(len(stages), 1<<c.random.below(7)))].camps))
			if c.random.oneIn(2) {
				p.seed, p.spread = c.random.next(), spread
				if p.plan(); p.costs[root] < never {
					p.satisfy(root)
				}
				p.forgive()
				clear(p.tolls)
			} else {
				c.roam(preference(c.random.below(blindPreferences)), 1+c.random.below(length))
			}
		}
		p.spread = 0
		if p.plan(); p.costs[root] < never && c.canMark() {
			rank := int(32 * math.Log1p(float64(p.costs[root])))
			if len(stages) == 0 || rank < stages[0].rank {
				c.bestAt = c.work
			}
			stages = c.pitch(stages, rank)
		}
		if first {
			c.patience += 16 * (c.work - before)
			c.limit = c.work + 16*c.patience
		}
		c.origin = nil
		c.retreat(0)
	}
}

// pitch makes the marking a camp, unless there are enough better ones.
func (w *walker) pitch(stages []stage, rank int) []stage {
	i, found := slices.BinarySearchFunc(stages, rank, func(s stage, rank int) int { return cmp.Compare(s.rank, rank) })
	if i >= maxStages {
		return stages
	}
	if !found {
		stages = slices.Insert(stages, i, stage{rank: rank})
	}
	stages[i].camps = w.mark(stages[i].camps, perStage)
	return stages[:min(len(stages), maxStages)]
}
