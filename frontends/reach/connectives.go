package reach

import "github.com/reachsat/reachsat/encode/logic"

// The operands of a connective are gathered on the expander's stack of terms, from some base on.

func (x *expander) popTerms(base int) []logic.Term {
	terms := x.terms[base:]
	x.terms = x.terms[:base]
	return terms
}

func (x *expander) pushTerms(operands []*node) (base int) {
	base = len(x.terms)
	for _, o := range operands {
		t := x.term(o)
		x.terms = append(x.terms, t)
	}
	return base
}

// conjoin adds a term to the conjunction that starts at base, and reports whether that can still be
// true. If not, it is left with False as its one operand.
func (x *expander) conjoin(base int, t logic.Term) bool {
	switch t {
	case logic.True:
	case logic.False:
		x.terms = append(x.terms[:base], t)
	default:
		x.terms = append(x.terms, t)
	}
	return t != logic.False
}

func (x *expander) popAnd(base int) logic.Term {
	switch terms := x.popTerms(base); len(terms) {
	case 0:
		return logic.True
	case 1:
		return terms[0]
	default:
		return x.graph.And(terms...)
	}
}

func (x *expander) popAtLeast(bound value, base int) logic.Term {
	terms := x.popTerms(base)
	return x.graph.AtLeast(int(min(max(bound.number, 0), int64(len(terms))+1)), terms...)
}

// decidedBy returns the value with which operand i settles a chain of `&`, `|` or `->`.
func (n *node) decidedBy(i int) bool {
	return n.op == opOr || n.op == opImplies && i == len(n.operands)-1
}

// junction evaluates a chain of `&`, `|` or `->` up to the first constant that settles it.
func (x *expander) junction(n *node) logic.Term {
	base := len(x.terms)
	for i, o := range n.operands {
		if !x.conjoin(base, x.term(o).NotIf(n.decidedBy(i))) {
			break
		}
	}
	return x.popAnd(base).NotIf(n.op != opAnd)
}

func (x *expander) parity(n *node) logic.Term {
	result := x.graph.Parity(x.popTerms(x.pushTerms(n.operands))...)
	for _, o := range n.operands[1:] {
		result = result.NotIf(o.joinedBy == tokenIff || o.joinedBy == tokenEqual)
	}
	return result
}

// each visits the bindings of an iterator in order, until visit returns false.
func (x *expander) each(n *node, visit func() bool) {
	rounds := 1.0
	if x.nest.iterator == n && n.memo.id == 0 {
		rounds = x.nest.rounds
	}
	x.bind(n, n.binders, rounds, visit)
}

// bind is like each for the last binders, which are reached in so many rounds.
func (x *expander) bind(n *node, binders []binder, rounds float64, visit func() bool) bool {
	if len(binders) == 0 {
		if rounds > maxRounds {
			x.tryRound(n, rounds)
		}
		if n.filter().op == opLiteral {
			x.nest = nest{n.body(), rounds}
		}
		return visit()
	}
	b := &binders[0]
	elements := x.eval(b.source).items()
	for _, element := range elements {
		x.rebind(b.level)
		x.assign(&b.target, element)
		before := x.temporary
		if !x.bind(n, binders[1:], rounds*float64(len(elements)), visit) {
			return false
		}
		if len(binders) > 1 {
			// Only formulas have several binders, and a formula keeps nothing of an inner range.
			x.temporary = before
		}
	}
	return true
}

func (x *expander) assign(t *target, v value) {
	if t.variable != nil {
		x.variables[t.variable.slot] = v
	}
	for i := range t.parts {
		x.assign(&t.parts[i], v.items()[i])
	}
}

// instance returns the term for "the current binding counts": it passes the filter and satisfies
// the body or, for `forall`, refutes it.
func (x *expander) instance(n *node) logic.Term {
	filter := x.term(n.filter())
	if filter == logic.False {
		return filter
	}
	body := x.term(n.body()).NotIf(n.op == opForall)
	if filter == logic.True {
		return body
	}
	return x.graph.And(filter, body)
}

func (x *expander) quantify(n *node) logic.Term {
	base := len(x.terms)
	if n.op == opForall || n.op == opExists {
		x.each(n, func() bool { return x.conjoin(base, x.instance(n).Not()) })
		return x.popAnd(base).NotIf(n.op == opExists)
	}
	var bound value
	if n.op == opThreshold {
		bound = x.eval(n.operands[2])
	}
	x.each(n, func() bool {
		if t := x.instance(n); t != logic.False {
			x.terms = append(x.terms, t)
		}
		return true
	})
	if n.op == opThreshold {
		return x.popAtLeast(bound, base)
	}
	return x.graph.Parity(x.popTerms(base)...)
}

func (x *expander) gather(n *node) value {
	base := len(x.items)
	x.each(n, func() bool {
		if x.term(n.filter()) == logic.True {
			x.push(x.eval(n.body()))
		}
		return true
	})
	return x.popSet(base)
}
