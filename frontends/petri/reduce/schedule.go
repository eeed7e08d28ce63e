package reduce

import (
	"github.com/reachsat/reachsat/internal/pace"
)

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
		{"simplify", (*reducer).simplify, markings},
		{"live", (*reducer).refuteDeadlock, markings},
		{"slice", (*reducer).slice, lengths},
		{"plentiful", (*reducer).dropPlentiful, answers},
		{"twins", (*reducer).dropTwins, markings},
		{"early", (*reducer).startEarly, answers},
		{"agglomerate", (*reducer).agglomerate, answers},
		{"duplicates", (*reducer).dropDuplicates, markings},
	}, {
		{"views", (*reducer).boundViews, markings},
		{"cycles", (*reducer).fuseCycles, answers},
	}, {
		{"merge", (*reducer).merge, lengths},
	}, {
		{"ceilings", (*reducer).boundPlaces, markings},
		{"implicit", (*reducer).dropImplicit, lengths},
		{"dominated", (*reducer).dropDominated, lengths},
	}, {
		{"products", (*reducer).agglomerateProducts, answers},
	}}
}

// Limits on work, in sweeps over the net. Nets shrink quickly or not at all, so the first
// stops only rules that feed each other one node at a time.
const (
	maxSweeps     = 200 // over the first net, in all
	maxRuleSweeps = 12  // for one application of a rule
	leastSize     = 2000
)

// effort counts steps, each a visit to a node or an arc.
type effort struct {
	steps, reported int
	deadline        int // of the current rule
	spend           func(pace.Work) error
	err             error
}

const stepWork = 8

// tired reports whether the current rule must stop. A rule whose work may not be linear asks between changes.
func (e *effort) tired() bool {
	if e.steps-e.reported > int(pace.Millisecond/stepWork/4) {
		e.report()
	}
	return e.steps > e.deadline || e.err != nil
}

func (e *effort) report() {
	if e.err == nil {
		e.err, e.reported = e.spend(stepWork*pace.Work(e.steps-e.reported)), e.steps
	}
}

func (r *reducer) run(tiers [][]rule) {
	ranAt := map[string]int{}
	budget := maxSweeps * (r.size() + leastSize)
	for tier := 0; tier < len(tiers) && r.steps < budget; {
		before := r.changes
		for _, rule := range tiers[tier] {
			if last, ran := ranAt[rule.name]; rule.keeps < r.fidelity || ran && last == r.changes {
				continue
			}
			ranAt[rule.name] = r.changes
			r.compact()
			r.steps += r.size() / 2
			r.deadline = r.steps + maxRuleSweeps*(r.size()+leastSize)
			rule.apply(r)
			if r.report(); r.err != nil || r.quotient != nil {
				return
			}
		}
		if tier++; r.changes != before {
			tier = 0
		}
	}
}
