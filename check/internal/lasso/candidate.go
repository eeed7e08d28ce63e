package lasso

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// candidate stands for the fair runs that, from some point on, keep to some edges and meet some assumptions.
// Each way to narrow or split one keeps all of these runs. Its slices are shared, and never changed.
type candidate struct {
	edges  []edgeID        // in increasing order
	visits []states        // each is visited infinitely often
	empty  []petri.Place   // stay empty
	marked [][]petri.Place // each always has a token somewhere

	balanced bool                      // no ranking rules out an edge
	unbarred bool                      // no barrier rules out its first node
	enabled  map[petri.Transition]bool // these were seen to be enabled under the assumptions
}

// keeping returns the candidate with only the edges that pass a test.
func (c candidate) keeping(test func(edgeID) bool) candidate {
	return c.with(slices.DeleteFunc(slices.Clone(c.edges), func(e edgeID) bool { return !test(e) }))
}

// with returns the candidate with some of its edges.
func (c candidate) with(edges []edgeID) candidate {
	c.edges, c.balanced, c.unbarred, c.enabled = edges, c.balanced && len(edges) == len(c.edges), false, nil
	return c
}
