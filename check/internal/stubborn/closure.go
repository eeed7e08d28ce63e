package stubborn

import (
	"math"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// closure grows a set until nothing outside it can enable a member, or be disabled by an enabled member.
type closure struct {
	*Index
	members [][]petri.Transition // by group: those of the index, then those of the goal
	marking petri.Marking
	endless petri.Tokens // a count that firing does not change, or Unlimited

	// Marks that equal the current visit or round are set, so none need be cleared.
	visit, round uint64
	transitions  []marks
	groups       []marks

	queue  []group
	chosen []petri.Transition // the enabled members, those nearest to the goal first
	work   pace.Work
}

type marks struct {
	enabled  uint64 // in this visit; for a group, some member is
	included uint64 // in this round
	tried    uint64 // in this visit, as the seed of a set
}

// enter starts the visit of a marking.
func (c *closure) enter(m petri.Marking, enabled []petri.Transition) {
	c.marking = m
	c.visit++
	for _, t := range enabled {
		c.transitions[t].enabled = c.visit
		for _, a := range c.game.Effect(t) {
			c.groups[changers(a)].enabled = c.visit
		}
	}
	c.work += pace.Work(20 + 8*len(enabled))
}

func (c *closure) restart() {
	c.round++
	c.queue, c.chosen = c.queue[:0], c.chosen[:0]
}

func (c *closure) free(g group) bool {
	return c.groups[g].included == c.round || len(c.members[g]) == 0
}

func (c *closure) include(g group) {
	if !c.free(g) {
		c.groups[g].included, c.queue = c.round, append(c.queue, g)
	}
}

// close completes the set. It gives up at limit enabled members, or at a seed that has already led to so many.
func (c *closure) close(limit int) bool {
	for next := 0; next != len(c.queue); next++ { // the queue grows
		for _, t := range c.members[c.queue[next]] {
			mark := &c.transitions[t]
			if c.work += 2; mark.included == c.round {
				continue
			}
			if mark.included = c.round; mark.enabled != c.visit {
				c.includeScapegoat(t)
				continue
			}
			if c.chosen = append(c.chosen, t); len(c.chosen) >= limit || mark.tried == c.visit {
				return false
			}
			c.includeRivals(t)
		}
	}
	return true
}

// enabledPenalty is how many disabled members of a group are as bad as an enabled one.
const enabledPenalty = 4

// includeScapegoat keeps t disabled by the false guard that seems to add least to the set.
func (c *closure) includeScapegoat(t petri.Transition) {
	best, least := group(0), math.MaxInt
	for _, g := range c.guardsOf(t) {
		if c.work += 4; (c.marking[g.place] >= g.weight) != g.upper {
			continue
		}
		enablers := g.changers(true)
		if c.free(enablers) {
			return
		}
		cost := len(c.members[enablers])
		if c.groups[enablers].enabled == c.visit {
			cost += enabledPenalty
		}
		if cost < least {
			best, least = enablers, cost
		}
	}
	if c.work += 8; least < math.MaxInt {
		c.include(best)
	}
}

// includeRivals lets t move to the front of any run outside the set. Where t takes tokens, the others must either
// not need the place, or not fill it: then what t finds there after them was to spare all along.
func (c *closure) includeRivals(t petri.Transition) {
	for _, a := range c.game.Effect(t) {
		switch c.work += 6; {
		case c.marking[a.Place] == c.endless:
		case a.Weight > 0:
			c.include(groupOf(a.Place, inhibited))
		case !c.unfilled(a.Place):
			c.include(groupOf(a.Place, consumers))
		}
	}
}

// unfilled reports whether all the producers of a place are bound to be in the set.
func (c *closure) unfilled(p petri.Place) bool {
	return len(c.members[groupOf(p, producers)]) == len(c.members[groupOf(p, raisers)]) && c.free(groupOf(p, raisers))
}

// addGroup returns a new group.
func (c *closure) addGroup(members []petri.Transition) group {
	c.members, c.groups = append(c.members, members), append(c.groups, marks{})
	return group(len(c.members) - 1)
}
