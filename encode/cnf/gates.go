package cnf

import "github.com/reachsat/reachsat/encode/logic"

func (e *Encoder) constrain(kind logic.ConstraintKind, terms []logic.Term) {
	e.clause = e.clause[:0]
	switch {
	case kind == logic.AtMostOne:
		for _, t := range terms {
			e.clause = append(e.clause, e.implying(t.Not()).Not())
		}
		e.atMostOne(e.clause)
	case len(terms) == 1:
		e.assert(terms[0])
	default:
		for _, t := range terms {
			e.addDisjunct(t)
		}
		e.out.add(e.clause...)
	}
}

// assert makes t hold everywhere, and spares its sums a guard: solvers make far more of them without one.
func (e *Encoder) assert(t logic.Term) {
	switch {
	case e.requireSum(0, t):
	case len(e.graph.Domains()) > 0 && e.inline(t, false):
		for _, o := range e.graph.Operands(t) {
			e.assert(o)
		}
	default:
		e.clause = e.clause[:0]
		e.addDisjunct(t)
		e.out.add(e.clause...)
	}
}

// requireSum reports whether t bounds a sum of some kind. If so it makes t hold where guard is true,
// or everywhere if guard is 0.
func (e *Encoder) requireSum(guard Lit, t logic.Term) bool {
	switch e.graph.Op(t) {
	case logic.OpAtLeast:
		e.requireCount(guard, t)
	case logic.OpWeighted:
		e.requireWeighted(guard, t)
	case logic.OpLinear:
		e.requireComparison(guard, t)
	default:
		return false
	}
	return true
}

// define adds the clauses by which the literal of t implies t.
func (e *Encoder) define(t logic.Term) {
	off := e.implying(t).Not()
	switch e.graph.Op(t) {
	case logic.OpTrue:
		if t == logic.False {
			e.out.add(off)
		}
	case logic.OpAnd:
		if t.Negated() {
			e.clause = append(e.clause[:0], off)
			e.addDisjuncts(t)
			e.out.add(e.clause...)
		} else {
			e.addConjuncts(off, t)
		}
	case logic.OpXor:
		a, b := e.graph.Operands(t)[0], e.graph.Operands(t)[1].NotIf(t.Negated())
		e.out.add(off, e.implying(a), e.implying(b))
		e.out.add(off, e.implying(a.Not()), e.implying(b.Not()))
	default:
		e.requireSum(off.Not(), t)
	}
}

// inline reports whether t is a conjunction, or a disjunction if negated is set, at its first use.
// Full definitions give every gate a literal.
func (e *Encoder) inline(t logic.Term, negated bool) bool {
	if t.Negated() != negated || e.progress[t] != unused || e.graph.Op(t) != logic.OpAnd || e.options.FullDefinitions {
		return false
	}
	e.progress[t] = inlined
	return true
}

func (e *Encoder) addConjuncts(off Lit, conjunction logic.Term) {
	for _, t := range e.graph.Operands(conjunction) {
		if e.inline(t, false) {
			e.addConjuncts(off, t)
			continue
		}
		e.clause = append(e.clause[:0], off)
		e.addDisjunct(t)
		e.out.add(e.clause...)
	}
}

func (e *Encoder) addDisjuncts(disjunction logic.Term) {
	for _, t := range e.graph.Operands(disjunction) {
		e.addDisjunct(t.Not())
	}
}

func (e *Encoder) addDisjunct(t logic.Term) {
	if e.inline(t, true) {
		e.addDisjuncts(t)
	} else if t != logic.False {
		e.clause = append(e.clause, e.implying(t))
	}
}
