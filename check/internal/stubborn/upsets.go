package stubborn

import (
	"cmp"
	"slices"

	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

// upSets gives, for each false node of a condition, transitions of which one must fire before it can hold.
type upSets struct {
	condition *predicate.Condition
	gauge     *game.Gauge
	nodes     []upSet
	choices   int // the most ways that a gate has had to choose its parts in this round
}

type upSet struct {
	parts    []predicate.NodeID // of a gate, the best to choose first
	group    group              // of an inequality, once it is known
	known    bool
	size     int // an estimate
	included uint64
}

// For returns a chooser that preserves the least number of steps to a condition.
// The caller keeps the gauge of the condition at the marking that it asks about.
func (x *Index) For(condition *predicate.Condition, gauge *game.Gauge) *Chooser {
	c := x.ForDeadlock()
	nodes := make([]upSet, len(condition.Nodes))
	for id, n := range condition.Nodes {
		u := &nodes[id]
		for _, a := range n.Sum {
			u.size += len(x.members[changers(a)])
		}
		u.parts = slices.Clone(n.Parts)
		slices.SortStableFunc(u.parts, func(a, b predicate.NodeID) int { return cmp.Compare(nodes[a].size, nodes[b].size) })
		for _, part := range u.parts[:min(max(len(n.Parts)-n.Need+1, 0), len(n.Parts))] {
			u.size = min(u.size+nodes[part].size, len(c.transitions))
		}
		c.work += pace.Work(50 + 30*len(n.Parts) + 3*len(n.Sum))
	}
	c.goal = &upSets{condition: condition, gauge: gauge, nodes: nodes}
	return c
}

func (c *Chooser) tryUpSets() {
	c.goal.choices = 1
	for turn := 0; turn < min(c.goal.choices, maxSeeds/2) && len(c.best) > min(turn, 1); turn++ {
		c.restart()
		c.includeUpSet(c.goal.condition.Root(), turn)
		if turn > 0 {
			// Wavering between parts multiplies their states, so it takes a much smaller set.
			c.try((len(c.best) + 1) / 2)
			continue
		}
		// Even a set that spares nothing tells which transitions are nearest.
		c.close(len(c.best))
		c.best, c.chosen = c.chosen, c.best
	}
}

// includeUpSet includes so many false parts of a gate that the others cannot satisfy it. The turn varies which.
func (c *Chooser) includeUpSet(id predicate.NodeID, turn int) {
	n, u := &c.goal.condition.Nodes[id], &c.goal.nodes[id]
	if u.included == c.round {
		return
	}
	u.included = c.round
	if c.work += pace.Work(10 + 3*len(u.parts)); !n.IsGate() {
		if !u.known {
			u.group, u.known = c.raisersOf(n.Sum), true
		}
		c.include(u.group)
		return
	}
	// Parts that hold go to the back. So the hardest come to lead, and the choice stays with them.
	wanted, failing := len(u.parts)-n.Need+1, 0
	for i, part := range u.parts {
		if c.goal.gauge.DistanceOf(part) > 0 {
			u.parts[failing], u.parts[i] = part, u.parts[failing]
			failing++
		}
	}
	choices := failing - wanted + 1
	c.goal.choices = max(c.goal.choices, choices)
	skip := turn % choices
	for _, part := range u.parts {
		switch {
		case wanted <= 0:
			return
		case c.goal.gauge.DistanceOf(part) == 0:
		case skip > 0:
			skip--
		default:
			wanted--
			c.includeUpSet(part, turn)
		}
	}
}

// raisersOf returns the group of the transitions that may raise a sum.
func (c *Chooser) raisersOf(sum petri.Sum) group {
	if len(sum) == 1 {
		return changers(sum[0])
	}
	var candidates []petri.Transition
	for _, a := range sum {
		candidates = append(candidates, c.members[changers(a)]...)
	}
	slices.Sort(candidates)
	c.work += pace.Work(100 * len(candidates))
	return c.addGroup(slices.DeleteFunc(slices.Compact(candidates), func(t petri.Transition) bool {
		total, fits := petri.Tokens(0), true
		for _, a := range c.game.Effect(t) {
			i, found := slices.BinarySearchFunc(sum, a.Place, func(b petri.Arc, p petri.Place) int { return cmp.Compare(b.Place, p) })
			if found && fits {
				total, fits = petri.MulAdd(a.Weight, sum[i].Weight, total)
			}
		}
		return fits && total <= 0
	}))
}
