// Package reduce shrinks a net while keeping the answers to some questions, and lifts traces back.
//
// Every rule keeps one invariant: a run of the smaller net stands for a run of the larger that ends with the same
// tokens on each place that remains. So bounds that were once found stay true, and a safe net stays safe. What a rule
// must argue is the converse, that no witness is lost. Most rules extend those of Berthelot (1987), Bønneland et al.
// ("Stubborn versus structural reductions for Petri nets", 2019) and Thierry-Mieg ("Structural reductions revisited", 2020).
package reduce

import (
	"context"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// Wishes says what a reduction must preserve.
type Wishes struct {
	// Predicates are plain. The reachability of each is preserved.
	Predicates []*predicate.Predicate

	// Sums have positive weights. The values that each can take are preserved, and a script that pumps
	// one lifts to a script that does.
	Sums []petri.Sum

	// Deadlock preserves the reachability of a marking that enables nothing: see [Reduction.Deadlock].
	Deadlock bool

	// Shortest makes lifting keep lengths, and shortest witnesses survive. An open start stays open.
	Shortest bool

	// EveryState makes the reachable markings correspond one to one. An open start stays open.
	EveryState bool

	// Safe leaves out the rules that tend to enlarge an unfolding.
	Safe bool
}

// Reduce returns a net that is as good as the given one for the wishes. It has no open start, unless they ask
// for Shortest or EveryState. The only error is the context's.
func Reduce(ctx context.Context, net *petri.Net, wishes Wishes) (*Reduction, error) {
	return newReducer(net, wishes).reduce(ctx, rules())
}
