package regress

import (
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
	"github.com/reachsat/reachsat/internal/pace"
)

// Learner adds invariants to its facts where they refute a cube. They do not depend on any target.
type Learner struct {
	*Facts

	// Depths has, by place, a lower bound on the steps that it takes to mark it, or -1 if it cannot be.
	Depths []int32

	resources engine.Resources
	markable  []petri.Place
	fireable  []petri.Transition // by sign analysis, which unlike the pairs is known to other engines
	imported  int

	inequalities []petri.Inequality
	clauses      []Cube

	growing                     *structure.Pairs
	trapper                     *structure.Traps // of the live transitions; nil until it is needed
	weigher                     *weigher
	solver                      string
	pairing, trapping, weighing effort
}

// effort keeps the work that a technique wastes within a share of all other work.
type effort struct {
	wasted pace.Work
	off    bool
}

// NewLearner analyses a net. If monotone, its cubes are upward-closed and over-approximate where they must.
func NewLearner(net *petri.Net, resources engine.Resources, monotone bool) *Learner {
	s := newSpace(net, resources.Memory, monotone)
	l := &Learner{Facts: &Facts{Space: s}, resources: resources}
	l.Depths, l.fireable = s.signs()
	for _, t := range l.fireable {
		s.addMove(t)
	}
	s.restrict(l.fireable)
	var dead petri.Sum
	l.begin(Always)
	for p := range petri.Place(len(net.Places)) {
		if l.Depths[p] == never {
			dead = append(dead, petri.Arc{Place: p, Weight: -1})
		} else {
			l.markable = append(l.markable, p)
		}
	}
	if dead != nil {
		resources.Lemmas.Add(petri.Inequality{Sum: dead})
	}
	l.Import()
	// Each technique waits until the search has cost a part of what its first use will.
	places, size := pace.Work(len(l.markable)), pace.Work(len(l.markable)+len(l.fireable))
	l.pairing = effort{wasted: places*places/8 + 20*size - 10*pace.Microsecond, off: places > maxPairPlaces}
	l.weighing.wasted = 1000 * size
	return l
}

// Close ends the solver.
func (l *Learner) Close() error {
	if l == nil || l.weigher == nil {
		return nil
	}
	session := l.weigher.session
	l.weigher = nil
	return session.Close()
}

// Import takes in the lemmas that are new.
func (l *Learner) Import() {
	for _, lemma := range l.resources.Lemmas.After(l.imported) {
		l.imported++
		l.add(lemma)
	}
}

func (l *Learner) add(i petri.Inequality) {
	l.begin(Always)
	l.inequalities = append(l.inequalities, i)
	l.addRow(terms(i.Sum.Negated()), -i.Bound)
}

// keep adds an inequality that holds at the start, if the live transitions keep it, and reports whether they do.
// It is published if that does not rest on the pairs.
func (l *Learner) keep(i petri.Inequality, keeps func(petri.Transition) bool) bool {
	all := func(transitions []petri.Transition) bool {
		l.Work += 50 * pace.Work(len(transitions))
		return !slices.ContainsFunc(transitions, func(t petri.Transition) bool { return !keeps(t) })
	}
	switch {
	case all(l.fireable):
		l.resources.Lemmas.Add(i)
		l.Import()
	case len(l.live) < len(l.fireable) && all(l.live):
		l.add(i)
	default:
		return false
	}
	return true
}

// keepFalling keeps that a sum never exceeds its value at the start, if no transition raises it.
func (l *Learner) keepFalling(sum petri.Sum) bool {
	most := l.greatest(sum)
	return len(sum) == 0 || most != petri.Unlimited &&
		l.keep(petri.Inequality{Sum: sum.Negated(), Bound: -most}, func(t petri.Transition) bool { return l.neverRaises(t, sum) })
}

// Establish forbids a cube for good. Its negation must be inductive together with all that is established before
// the next proof.
func (l *Learner) Establish(c Cube) {
	l.clauses = append(l.clauses, c)
	l.meter.Charge(c.Bytes() + 128)
	l.Forbid(c, Always)
	// A floor that the guards keep is beyond the state equation, and worth publishing.
	if len(c) == 1 && c[0].Form.Negative() && l.simple(c[0].Form) {
		floor := petri.Arc{Place: c[0].Form.Place(), Weight: 1 - c[0].Bound}
		l.keep(petri.Inequality{Sum: petri.Sum{{Place: floor.Place, Weight: 1}}, Bound: floor.Weight}, func(t petri.Transition) bool { return l.leaves(t, floor) })
	}
}
