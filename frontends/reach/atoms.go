package reach

import (
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// moment returns what an atom speaks of. An `after` moves only the first state.
func (x *expander) moment(atom *node) predicate.Moment {
	if atom.state == 0 {
		return predicate.Moment{After: x.after}
	}
	return predicate.In(atom.state)
}

// observe is the one way by which a term over atoms becomes a value.
func (x *expander) observe(t logic.Term) value {
	if x.witness != nil {
		return boolValue(x.witness.Holds(t))
	}
	return termValue(t)
}

func (c call) marked() value { return c.observe(c.builder.Marked(c.moment(c.node), c.place(), 1)) }

func (c call) high() value {
	return c.observe(c.builder.High(c.moment(c.node), c.realSignal("state")))
}

// looksThrough reports whether `@` of the argument lets dummies fire first.
func (c call) looksThrough() bool {
	return c.hasDummies && c.reading != Direct && (c.reading != Default || c.kind == kindSignal)
}

func (c call) enabling(t petri.Transition) logic.Term {
	c.spend(len(c.net.Transitions[t].Pre))
	if c.looksThrough() {
		// Finding the dummies that lead to t may take a walk through much of the net.
		c.spend(pollEvery / 16)
		return c.builder.Excited(c.moment(c.node), t)
	}
	return c.builder.Enabled(c.moment(c.node), t)
}

func (c call) transitionEnabled() value { return c.observe(c.enabling(c.transition())) }

func (c call) excited() value {
	base := len(c.terms)
	for _, t := range c.net.Signals[c.realSignal("enabledness")].Transitions {
		c.terms = append(c.terms, c.enabling(t))
	}
	return c.observe(c.graph.Or(c.popTerms(base)...))
}

func (c call) nextLevel() value { return termValue(c.graph.Xor(c.high().term(), c.excited().term())) }

func (c call) prefixAtom(a predicate.Atom) value {
	a.State = c.node.state
	return c.observe(c.builder.Atom(a))
}

func (c call) inCut() value {
	if c.prefix.IsCutoff(c.prefix.Producer(c.condition())) {
		return boolValue(false)
	}
	return c.prefixAtom(predicate.Atom{Kind: predicate.InCut, Condition: c.condition()})
}

func (c call) fired() value {
	if c.prefix.IsCutoff(c.event()) {
		return boolValue(false)
	}
	return c.prefixAtom(predicate.Atom{Kind: predicate.Fired, Event: c.event()})
}

func (c call) eventEnabled() value {
	if c.looksThrough() {
		return c.prefixAtom(predicate.Atom{Kind: predicate.EventExcited, Event: c.event()})
	}
	return c.prefixAtom(predicate.Atom{Kind: predicate.EventEnabled, Event: c.event()})
}

func (x *expander) afterFiring(n *node) logic.Term {
	t := petri.Transition(x.eval(n.operands[1]).number)
	enabled := x.enabledNow(t)
	if enabled == logic.False {
		// This also keeps an explanation from asking for atoms that have no value.
		return enabled
	}
	x.enterAfter(n, t)
	body := x.term(n.body())
	x.after = petri.NoTransition
	return x.graph.And(enabled, body)
}

// firing is the transition of the latest `after`, which an inner loop tends to repeat.
type firing struct {
	transition petri.Transition
	enabled    logic.Term
}

func (x *expander) enabledNow(t petri.Transition) logic.Term {
	if x.lastFired.transition != t {
		x.lastFired = firing{t, x.observe(x.builder.Enabled(predicate.In(0), t)).term()}
	}
	return x.lastFired.enabled
}

func (x *expander) enterAfter(n *node, t petri.Transition) {
	x.rebind(n.level)
	x.after = t
}

// Most atoms in the body of an `after` are not changed by the firing. These tests let them come
// from a table. They may err towards "moves".

func (c call) markingMoves() bool { return c.changes(c.place()) }
func (c call) levelMoves() bool   { return c.net.Transitions[c.after].Signal == c.signal() }

func (c call) enablingMoves() bool {
	return c.looksThrough() || c.disturbed(c.transition())
}

func (c call) excitationMoves() bool {
	return c.looksThrough() || slices.ContainsFunc(c.transitions(), c.disturbed)
}

func (c call) nextLevelMoves() bool { return c.levelMoves() || c.excitationMoves() }

// changes reports whether the transition of the `after` may change a place.
func (x *expander) changes(p petri.Place) bool {
	assigns := func(a petri.Assignment) bool { return a.Place == p }
	return slices.ContainsFunc(x.net.Transitions[x.after].Assign, assigns) || x.net.Effect(x.after, p) != 0
}

// disturbed reports whether the transition of the `after` changes a place that t tests.
func (x *expander) disturbed(t petri.Transition) bool {
	changed := func(a petri.Arc) bool { return x.changes(a.Place) }
	info := &x.net.Transitions[t]
	return slices.ContainsFunc(info.Pre, changed) || slices.ContainsFunc(info.Inhibit, changed) ||
		slices.ContainsFunc(info.Assign, func(a petri.Assignment) bool { return slices.ContainsFunc(a.Sum, changed) })
}
