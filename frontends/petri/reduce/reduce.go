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
	"github.com/reachsat/reachsat/internal/pace"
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

// A rule is one sweep over the net, in time about linear in its size.
type rule struct {
	name  string
	apply func(*reducer)
	keeps fidelity
}

// fidelity says how much a rule preserves, besides the answers.
type fidelity uint8

const (
	answers fidelity = iota
	lengths
	markings // and lengths
)

func (w *Wishes) fidelity() fidelity {
	switch {
	case w.EveryState:
		return markings
	case w.Shortest:
		return lengths
	}
	return answers
}

// rules lists the rules in tiers. A tier runs only when those before it have nothing left to do.
func rules() [][]rule {
	return [][]rule{{
		{"dead", (*reducer).dropDead, markings},
		{"bounds", (*reducer).applyBounds, markings},
		{"atoms", (*reducer).simplify, markings},
		{"slice", (*reducer).slice, lengths},
	}}
}

// Reduce returns a net that is as good as the given one for the wishes. It has no open start, unless they ask
// for Shortest or EveryState. The only error is the context's.
func Reduce(ctx context.Context, net *petri.Net, wishes Wishes) (*Reduction, error) {
	r := newReducer(net, wishes)
	if err := r.run(ctx, rules()); err != nil {
		return nil, err
	}
	reduction := r.finish()
	return reduction, r.report(ctx)
}

// maxSweeps limits the work to so many sweeps over the whole of the first net. Nets shrink quickly or not
// at all, so it stops only rules that feed each other one node at a time.
const maxSweeps = 150

func (r *reducer) run(ctx context.Context, tiers [][]rule) error {
	ranAt := map[string]int{}
	budget := maxSweeps * (r.size() + 1000)
	for tier := 0; tier < len(tiers) && budget > 0; {
		before := r.changes
		for _, rule := range tiers[tier] {
			if last, ran := ranAt[rule.name]; rule.keeps < r.fidelity || ran && last == r.changes {
				continue
			}
			ranAt[rule.name] = r.changes
			r.compact()
			rule.apply(r)
			r.steps += r.size()
			budget -= r.steps
			if err := r.report(ctx); err != nil {
				return err
			}
		}
		if tier++; r.changes != before {
			tier = 0
		}
	}
	return nil
}

// stepWork is the cost of visiting a node or an arc.
const stepWork = 8

func (r *reducer) report(ctx context.Context) error {
	steps := r.steps
	r.steps = 0
	return pace.Spend(ctx, stepWork*pace.Work(steps))
}
