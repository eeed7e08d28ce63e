// Package reduce shrinks a net while keeping the answers to some questions, and lifts traces back.
// It knows no engine, and calls no solver.
//
// Every rule but the merging of equivalent places keeps one invariant: a run of the smaller net stands for a run of the larger that ends with the same
// tokens on each place that remains. So bounds that were once found stay true, and a safe net stays safe. What a rule
// must argue is the converse, that no witness is lost. Most rules extend those of Berthelot (1987), Bønneland et al.
// ("Stubborn versus structural reductions for Petri nets", 2019) and Thierry-Mieg ("Structural reductions revisited", 2020).
package reduce

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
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

	// Safe keeps a safe net safe, and leaves out the rules that tend to enlarge an unfolding.
	Safe bool
}

// Reduce returns a net that is as good as the given one for the wishes. It has no open start, unless they ask
// for Shortest or EveryState. The only error is the context's.
func Reduce(ctx context.Context, net *petri.Net, wishes Wishes) (*Reduction, error) {
	defer stats.Enter(ctx, stats.Reduce).Leave()
	return reduce(ctx, net, wishes, rules(), maxMerges)
}

// maxMerges limits how often the work starts again on a quotient.
const maxMerges = 4

func reduce(ctx context.Context, net *petri.Net, wishes Wishes, tiers [][]rule, merges int) (*Reduction, error) {
	r := newReducer(net, wishes)
	r.spend, r.mayMerge = func(work pace.Work) error { return pace.Spend(ctx, work) }, merges > 0
	if r.run(tiers); r.err != nil {
		return nil, r.err
	}
	reduction := r.finish()
	if r.report(); r.err != nil {
		return nil, r.err
	}
	if r.quotient == nil {
		return reduction, nil
	}
	later, err := reduce(ctx, reduction.Net, reduction.passOn(wishes), tiers, merges-1)
	if err != nil {
		return nil, err
	}
	reduction.later, reduction.Net = later, later.Net
	return reduction, nil
}

// passOn translates the wishes for the quotient, and notes what has become of each predicate.
func (r *Reduction) passOn(wishes Wishes) Wishes {
	predicates := wishes.Predicates
	if r.deadlock != nil {
		predicates = append(slices.Clip(predicates), r.deadlock)
	}
	next, passed := wishes, map[identity]*predicate.Predicate{}
	next.Predicates, next.Sums, next.Deadlock = nil, nil, r.native
	for _, p := range predicates {
		translated := r.Predicate(p)
		passed[identity{p.Graph, p.Root}], next.Predicates = translated, append(next.Predicates, translated)
	}
	for _, sum := range wishes.Sums {
		translated, _ := r.Sum(sum)
		next.Sums = append(next.Sums, translated)
	}
	r.passed = passed
	return next
}
