package cnf

import (
	"context"

	"github.com/reachsat/reachsat/encode/encodings"
	"github.com/reachsat/reachsat/encode/logic"
)

// Encoder is an incremental, polarity-aware Tseitin encoding (Plaisted and Greenbaum, 1986): the
// literal of a term implies the term, and the converse is added only when the negation is used too.
type Encoder struct {
	Problem Problem

	formula  *logic.Formula
	graph    *logic.Graph
	seen     int     // constraints of the formula
	lits     []Lit   // by node; 0 until it needs one
	progress []stage // by term, so a node has one for each sign
	queue    []logic.Term
	clause   []Lit
	counters map[counterKey][]Lit

	options    Options
	digits     []Digits // by numeric variable
	restricted bool
}

// stage is how far the encoding of a term has got.
type stage uint8

const (
	unused  stage = iota
	inlined       // written out once within another clause; a second use gives it a literal
	defined       // its literal implies it, or will when the queue is empty
)

// Options say how to encode, and for what.
type Options struct {
	encodings.Choices

	// What the solver or file takes besides clauses.
	Weighted, Numbers bool

	// Bound is how far a numeric variable may go where it has no limit and must be spelled in literals:
	// from its other limit if it has one, and otherwise from zero. 0 stands for DefaultBound.
	Bound int64
}

// DefaultBound is the default of [Options.Bound].
const DefaultBound = 15

// NewEncoder returns an encoder that follows a formula as it grows. It only reads the formula.
func NewEncoder(f *logic.Formula, options Options) *Encoder {
	return &Encoder{formula: f, graph: f.Graph, options: options, counters: map[counterKey][]Lit{}}
}

// Implying returns a literal that implies t and can be true wherever t is, once Encode has run.
func (e *Encoder) Implying(t logic.Term) Lit {
	e.fit()
	return e.implying(t)
}

// LitOf returns the literal of a variable of the graph, or false if no clause mentions it.
func (e *Encoder) LitOf(variable logic.Term) (Lit, bool) {
	if variable.Node() >= len(e.lits) || e.lits[variable.Node()] == 0 {
		return 0, false
	}
	return e.lits[variable.Node()] ^ Lit(variable&1), true
}

// Encode adds the clauses for the formula's new constraints and for the calls of Implying.
// If the context ends it can be called again, and goes on where it stopped.
func (e *Encoder) Encode(ctx context.Context) error {
	e.fit()
	e.declareNumbers()
	for step := 0; ; step++ {
		if step%4096 == 0 && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		switch last := len(e.queue) - 1; {
		case e.seen < e.formula.Len():
			e.constrain(e.formula.Constraint(e.seen))
			e.seen++
		case last >= 0:
			t := e.queue[last]
			e.queue = e.queue[:last]
			e.define(t)
		default:
			return nil
		}
	}
}

func (e *Encoder) fit() {
	missing := e.graph.Len() - len(e.lits)
	e.lits = append(e.lits, make([]Lit, missing)...)
	e.progress = append(e.progress, make([]stage, 2*missing)...)
}

func (e *Encoder) implying(t logic.Term) Lit {
	if e.lits[t.Node()] == 0 {
		e.lits[t.Node()] = e.Problem.NewVar()
	}
	if e.progress[t] != defined {
		e.progress[t] = defined
		if e.graph.Op(t) != logic.OpVar {
			e.queue = append(e.queue, t)
		}
	}
	return e.lits[t.Node()] ^ Lit(t&1)
}

func (e *Encoder) constrain(kind logic.ConstraintKind, terms []logic.Term) {
	e.clause = e.clause[:0]
	if kind == logic.AtLeastOne && len(terms) == 1 && e.graph.Op(terms[0]) == logic.OpLinear {
		e.requireComparison(0, terms[0])
		return
	}
	if kind == logic.AtLeastOne {
		for _, t := range terms {
			e.addDisjunct(t)
		}
		e.Problem.Add(e.clause...)
		return
	}
	for _, t := range terms {
		e.clause = append(e.clause, e.implying(t.Not()).Not())
	}
	e.Problem.atMostOne(e.clause)
}

// define adds the clauses by which the literal of t implies t.
func (e *Encoder) define(t logic.Term) {
	off := e.implying(t).Not()
	switch e.graph.Op(t) {
	case logic.OpTrue:
		if t == logic.False {
			e.Problem.Add(off)
		}
	case logic.OpAnd:
		if t.Negated() {
			e.clause = append(e.clause[:0], off)
			e.addDisjuncts(t)
			e.Problem.Add(e.clause...)
		} else {
			e.addConjuncts(off, t)
		}
	case logic.OpXor:
		a, b := e.graph.Operands(t)[0], e.graph.Operands(t)[1].NotIf(t.Negated())
		e.Problem.Add(off, e.implying(a), e.implying(b))
		e.Problem.Add(off, e.implying(a.Not()), e.implying(b.Not()))
	case logic.OpAtLeast:
		e.Problem.Add(off, e.implyingCount(t))
	case logic.OpLinear:
		e.requireComparison(off.Not(), t)
	}
}

// inline reports whether t is a conjunction, or a disjunction if negated is set, at its first use.
func (e *Encoder) inline(t logic.Term, negated bool) bool {
	if t.Negated() != negated || e.progress[t] != unused || e.graph.Op(t) != logic.OpAnd {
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
		e.Problem.Add(e.clause...)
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
