package regress

import (
	"context"
	"errors"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// Learner adds invariants to its facts where they refute a cube. They do not depend on any target.
type Learner struct {
	*Facts

	// Depths has, by place, a lower bound on the steps that it takes to mark it, or Never.
	Depths []int32

	resources engine.Resources
	markable  []petri.Place
	fireable  []petri.Transition // by sign analysis, which unlike the pairs is known to other engines
	imported  int

	inequalities []petri.Inequality
	clauses      []Cube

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
		if l.Depths[p] == Never {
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
	l.pairing = effort{wasted: places * (places + size/8), off: net.Assignments || places > maxPairPlaces}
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

// Excludes reports whether the facts of a level refute a cube, with what it is worth learning for that.
// The transitions that are live may become fewer.
func (l *Learner) Excludes(ctx context.Context, c Cube, level Level) (bool, error) {
	if l.Refutes(c, nil, level) {
		return true, nil
	}
	for _, technique := range []struct {
		*effort
		share pace.Work // of all work, in eighths
		try   func(context.Context, Cube) error
	}{{&l.pairing, 32, l.pair}, {&l.trapping, 1, l.trap}, {&l.weighing, 3, l.weigh}} {
		before := l.paid + l.Work
		if technique.off || 8*technique.wasted > technique.share*before {
			continue
		}
		if err := technique.try(ctx, c); err != nil {
			return false, err
		}
		if l.Import(); l.Refutes(c, nil, level) {
			return true, nil
		}
		technique.wasted += l.paid + l.Work - before
	}
	return false, nil
}

func (l *Learner) pair(ctx context.Context, _ Cube) error {
	bytes := int64(len(l.markable) * len(l.markable) / 8)
	if !l.meter.Affords(2 * bytes) {
		l.pairing.off = true
		return nil
	}
	x, live, err := l.findPairs(ctx, l.markable)
	if err != nil {
		return err
	}
	l.meter.Charge(bytes)
	l.pairing.off = true
	l.restrict(live)
	l.usePairs(x)
	return l.Close()
}

func (l *Learner) trap(context.Context, Cube) error {
	if trap := l.emptyTrap(); trap != nil {
		l.keep(petri.Inequality{Sum: trap, Bound: 1}, func(t petri.Transition) bool { return l.traps(t, trap) })
	}
	return nil
}

// questionsPerSession limits how many constraints of past questions a solver drags along.
const questionsPerSession = 100

func (l *Learner) weigh(ctx context.Context, c Cube) error {
	if l.weigher != nil && l.weigher.asked == questionsPerSession {
		if err := l.Close(); err != nil {
			return err
		}
	}
	if l.weigher == nil {
		l.weigher = newWeigher(l.Space, l.markable, l.resources.Solver)
	}
	if err := l.Pay(ctx); err != nil {
		l.weighing.off = errors.Is(err, petri.ErrOverflow)
		return err
	}
	measured, spent := pace.Measure(ctx)
	limited, cancel := pace.Within(measured, 4*l.paid+pace.Millisecond)
	defer cancel()
	weights, core, err := l.weigher.separate(limited, c)
	l.paid += spent()
	l.Work += 150 * pace.Work(len(l.markable)+len(l.live))
	switch {
	case err != nil:
		// The search goes on without a solver that fails.
		l.weighing.off = limited.Err() == nil
	case core != nil && l.keepFalling(weights):
		l.solver = l.weigher.session.Solver()
		if l.keepFalling(weights.Negated()); !l.Refutes(core, nil, Always) {
			l.Establish(core)
		}
	}
	return context.Cause(ctx)
}

// Establish forbids a cube for good. Its negation must be inductive together with all that is established before
// the next proof.
func (l *Learner) Establish(c Cube) {
	l.clauses = append(l.clauses, c)
	l.meter.Charge(c.Bytes() + 128)
	l.Forbid(c, Always)
}
