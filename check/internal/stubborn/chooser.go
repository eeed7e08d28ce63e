package stubborn

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// Chooser finds stubborn sets for one goal, and stops looking for them while that does not pay.
type Chooser struct {
	closure
	goal   *upSets // nil for a deadlock
	best   []petri.Transition
	credit pace.Work
}

// Looking for sets is paid from a credit. Sparing a transition spares much of what would follow it.
const (
	fullCredit     = 5 * pace.Millisecond
	creditPerSpare = 4 * pace.Microsecond
	creditPerVisit = 10 // and for each enabled transition
)

// ForDeadlock returns a chooser that preserves all deadlocks.
func (x *Index) ForDeadlock() *Chooser {
	return &Chooser{credit: fullCredit, closure: closure{
		Index: x, members: slices.Clip(x.members), endless: petri.Unlimited,
		transitions: make([]marks, len(x.game.Net.Transitions)), groups: make([]marks, len(x.members)),
	}}
}

// TreatAsEndless says that a place with so many tokens keeps them whatever fires, as in a Karp-Miller tree.
func (c *Chooser) TreatAsEndless(tokens petri.Tokens) { c.endless = tokens }

// Work returns the work since the last call.
func (c *Chooser) Work() pace.Work {
	work := c.work
	c.work = 0
	return work
}

// Choose returns the enabled transitions that are worth firing in a marking where the goal does not hold, roughly
// in order of their nearness to it. Enabled ones that are not given count as absent from the net.
// It may reorder its argument, and the result lasts until the next call.
func (c *Chooser) Choose(m petri.Marking, enabled []petri.Transition) []petri.Transition {
	c.credit = min(c.credit+creditPerVisit*pace.Work(1+len(enabled)), fullCredit)
	if c.credit < 0 || len(enabled) <= 1 || c.game.Net.Assignments {
		return enabled
	}
	start := c.work
	c.enter(m, enabled)
	c.best = append(c.best[:0], enabled...)
	if c.goal == nil {
		c.tryKeys(enabled)
	} else {
		c.tryUpSets()
	}
	c.credit += creditPerSpare*pace.Work(len(enabled)-len(c.best)) - (c.work - start)
	return c.best
}

// try completes the set that has been seeded, and keeps it if it has fewer enabled members than a limit.
func (c *Chooser) try(limit int) {
	if c.close(limit) {
		c.best, c.chosen = c.chosen, c.best
	}
}

// maxSeeds limits the sets that are compared in one marking.
const maxSeeds = 8

// tryKeys uses that a run to a deadlock disables each enabled transition. Trying them in one fixed order makes
// neighbouring markings choose alike, so that their runs meet again.
func (c *Chooser) tryKeys(enabled []petri.Transition) {
	slices.Sort(enabled)
	c.work += pace.Work(15 * len(enabled))
	limit := c.work
	for i, key := range enabled {
		if len(c.best) <= 1 || i >= maxSeeds && c.work > limit {
			return
		}
		start := c.work
		c.restart()
		for _, g := range c.guardsOf(key) {
			c.include(g.changers(false))
		}
		if c.try(len(c.best)); i == 0 {
			limit += maxSeeds * (c.work - start)
		}
		c.transitions[key].tried = c.visit
	}
}
