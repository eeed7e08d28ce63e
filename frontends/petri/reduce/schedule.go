package reduce

import (
	"github.com/reachsat/reachsat/internal/pace"
)

// A rule is one sweep over the net, in time about linear in its size.
type rule struct {
	name   string
	apply  func(*reducer)
	keeps  fidelity
	awaits trigger
}

// trigger says what makes a rule worth applying again.
type trigger uint8

const (
	anyInsight trigger = iota // or change
	anyChange
	muchChange
)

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
		{"dead", (*reducer).dropDead, markings, anyInsight},
		{"bounds", (*reducer).applyBounds, markings, anyInsight},
		{"simplify", (*reducer).simplify, markings, anyInsight},
		{"live", (*reducer).refuteDeadlock, markings, anyChange},
		{"slice", (*reducer).slice, lengths, anyChange},
		{"plentiful", (*reducer).dropPlentiful, answers, anyChange},
		{"twins", (*reducer).dropTwins, markings, anyChange},
		{"early", (*reducer).startEarly, answers, anyChange},
		{"agglomerate", (*reducer).agglomerate, answers, anyChange},
		{"duplicates", (*reducer).dropDuplicates, markings, anyChange},
	}, {
		{"views", (*reducer).boundViews, markings, muchChange},
		{"cycles", (*reducer).fuseCycles, answers, anyChange},
	}, {
		{"merge", (*reducer).merge, lengths, muchChange},
	}, {
		{"ceilings", (*reducer).boundPlaces, markings, muchChange},
		{"implicit", (*reducer).dropImplicit, lengths, muchChange},
		{"dominated", (*reducer).dropDominated, lengths, muchChange},
	}, {
		{"products", (*reducer).agglomerateProducts, answers, anyChange},
	}}
}

// Limits on work, in sweeps over the net. Nets shrink quickly or not at all, so the first
// stops only rules that feed each other one node at a time.
const (
	maxSweeps     = 200 // over the first net, in all
	maxRuleSweeps = 12  // for one application of a rule
	leastSize     = 2000
)

// Rounds that each change less than one part in trickle would use up the sweeps and leave the net much as it is.
// After maxTrickles in a row, the later tiers get their turn.
const (
	trickle     = 1024
	maxTrickles = 8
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

// progress counts changes: to the net and the predicates, and to bounds.
type progress struct{ changes, insights int }

// due reports whether enough has happened since a rule last began. A costly one waits for a few nodes in a hundred.
func (r *reducer) due(rule rule, last progress) bool {
	switch rule.awaits {
	case anyChange:
		return r.changes != last.changes
	case muchChange:
		return r.changes-last.changes > r.size()/256
	}
	return r.progress != last
}

func (r *reducer) run(tiers [][]rule) {
	began := map[string]progress{}
	budget := maxSweeps * (r.size() + leastSize)
	for tier, trickles := 0, 0; tier < len(tiers) && r.steps < budget; {
		before := r.progress
		for _, rule := range tiers[tier] {
			if last, ran := began[rule.name]; rule.keeps < r.fidelity || ran && !r.due(rule, last) {
				continue
			}
			began[rule.name] = r.progress
			r.compact()
			r.steps += r.size() / 4
			r.deadline = r.steps + maxRuleSweeps*(r.size()+leastSize)
			rule.apply(r)
			if r.report(); r.err != nil || r.quotient != nil {
				return
			}
		}
		if gain := r.changes + r.insights - before.changes - before.insights; gain > r.size()/trickle {
			trickles = 0
		} else if gain > 0 {
			trickles++
		}
		if tier++; r.progress != before && trickles <= maxTrickles {
			tier = 0
		}
	}
}
