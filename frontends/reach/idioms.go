package reach

import (
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// WithoutEvents returns a text that is true in the same states and speaks of transitions in place of events, so that
// it needs no prefix. That takes a text which uses events only as Workcraft's do; any other is returned as it is.
//
//	T events, S events, exists e in events { ...e's label... }     the transitions that can fire, from [Model.Live]
//	exists e in events s.t. ...e's label... { @e }                 some such transition is enabled
//	forall e in E transitions \ CUTOFFS { ~$e }                    none of them has fired
//
// Here events is EVENTS, `E` of transitions or signals, or a name for one of those.
func (s *Spec) WithoutEvents() *Spec {
	r := &rewriter{live: &predefinedSet{element: kindTransition}}
	rewritten, err := compile(s.file, s.dialect, func(c *checker, root *node) {
		if c.specification(root); r.visit(root) {
			c.specification(root)
		} else {
			r.changed = false
		}
	})
	if err != nil || !r.changed {
		return s
	}
	return rewritten
}

// rewriter changes a tree whose types are checked, and leaves them to be checked again. Its methods report
// whether all events are gone; if not, the tree is spoilt.
type rewriter struct {
	changed bool
	live    *predefinedSet // stands for EVENTS, and is all transitions as long as dead ones make no difference
}

// holds reports whether a node is of some kinds, or a set of such.
func (n *node) holds(some kind) bool {
	return n.typ.kind.among(some) || n.typ.kind == kindSet && n.typ.element().kind.among(some)
}

// become replaces a node, but for the operator that joins it to the one before.
func (n *node) become(other node) {
	other.joinedBy = n.joinedBy
	*n = other
}

func (n *node) applies(operator string) bool { return n.op == opPrefix && n.operator.name == operator }

func (n *node) appliesTo(operator string, v *variable) bool {
	return n.applies(operator) && n.operands[0].op == opVariable && n.operands[0].variable == v
}

func (r *rewriter) visit(n *node) bool {
	switch {
	case n.op == opTokens || n.holds(prefixKinds): // the first cannot be checked twice
		return false
	case n.op == opPrefix && n.operands[0].holds(kindEvent):
		return r.label(n)
	case n.op == opExists && len(n.binders) == 1 && n.binders[0].source.holds(kindEvent):
		enabled := n.body().appliesTo("@", n.binders[0].target.variable)
		r.live.live = r.live.live || !enabled
		return r.events(n.binders[0].source) && r.visit(n.filter()) && (enabled || r.visit(n.body()))
	case n.op == opForall && len(n.binders) == 1 && n.binders[0].source.holds(kindEvent):
		return r.unfired(n)
	}
	for _, b := range n.binders {
		if names := n.op == opLet && b.source.holds(kindEvent); names && !r.events(b.source) || !names && !r.visit(b.source) {
			return false
		}
	}
	return !slices.ContainsFunc(n.operands, func(o *node) bool { return !r.visit(o) })
}

// label takes an operator that sees only the transition of an event.
func (r *rewriter) label(n *node) bool {
	argument := n.operands[0]
	if from := n.meaning.from; from != actionKinds && from != signalKinds && !n.applies("T") {
		return false
	} else if argument.typ.kind == kindSet {
		r.live.live = true
	}
	if (argument.op != opVariable || argument.typ.kind == kindSet) && !r.events(argument) {
		return false
	} else if n.applies("T") {
		n.become(*argument)
	}
	return true
}

// events turns a set of events into that of their transitions.
func (r *rewriter) events(n *node) bool {
	live := &node{op: opPredefined, at: n.at, predefined: r.live}
	switch r.changed = true; {
	case n.op == opVariable:
		return n.typ.kind == kindSet // its `let` has been rewritten
	case n.op == opPredefined && !n.predefined.cutoffs:
		n.become(*live)
		return true
	}
	transitions := r.transitionsOf(n)
	if transitions != nil {
		live.joinedBy = tokenTimes
		n.become(node{op: opArithmetic, at: n.at, operands: []*node{transitions, live}})
	}
	return transitions != nil
}

// transitionsOf returns the set of transitions whose events `E x` gives, or nil for any other node.
func (r *rewriter) transitionsOf(n *node) *node {
	if !n.applies("E") || !n.operands[0].holds(kindTransition|kindSignal) {
		return nil
	}
	argument := n.operands[0]
	signals, single := argument.holds(kindSignal), argument.typ.kind != kindSet
	switch {
	case !r.visit(argument):
		return nil
	case signals:
		return &node{op: opPrefix, at: n.at, operator: operatorNamed("T"), operands: n.operands}
	case single:
		return &node{op: opSet, at: n.at, operands: n.operands}
	}
	return argument
}

// unfired takes `forall e in E x { ~$e }`, in which leaving out the cut-offs makes no difference.
func (r *rewriter) unfired(n *node) bool {
	events, filter, body := n.binders[0].source, n.filter(), n.body()
	if o := events.operands; events.op == opArithmetic && len(o) == 2 && o[1].joinedBy == tokenBackslash && o[1].op == opPredefined && o[1].predefined.cutoffs {
		events = o[0]
	}
	if filter.op != opLiteral || filter.constant.term() != logic.True || body.op != opNot || !body.operands[0].appliesTo("$", n.binders[0].target.variable) {
		return false
	}
	transitions, fired := r.transitionsOf(events), body.operands[0]
	none := &operator{name: "$", stateful: true, meanings: []meaning{{from: kindSet, to: kindBoolean, one: call.unfired}}}
	n.become(node{op: opPrefix, at: fired.at, state: fired.state, operator: none, operands: []*node{transitions}})
	r.changed = true
	return transitions != nil
}

// unfired says that none of some transitions has fired. The marking tells if they are the takers of a token that
// never comes back. Otherwise it takes the prefix after all.
func (c call) unfired() value {
	var transitions []petri.Transition
	for _, t := range c.argument.items() {
		transitions = append(transitions, petri.Transition(t.number))
	}
	if transitions == nil {
		return boolValue(true)
	}
	for _, a := range c.net.Transitions[transitions[0]].Pre {
		if p := &c.net.Places[a.Place]; p.Initial == 1 && len(p.Producers) == 0 && slices.Equal(p.Consumers, transitions) {
			return c.observe(c.builder.Marked(c.moment(c.node), a.Place, 1))
		}
	}
	prefix, base := c.needPrefix(c.node), len(c.terms)
	for _, t := range transitions {
		for _, e := range prefix.Occurrences(t) {
			if c.spend(1); !prefix.IsCutoff(e) {
				c.terms = append(c.terms, c.prefixAtom(predicate.Atom{Kind: predicate.Fired, Event: e}).term().Not())
			}
		}
	}
	return termValue(c.graph.And(c.popTerms(base)...))
}
