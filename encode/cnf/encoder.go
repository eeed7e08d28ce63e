package cnf

import (
	"context"

	"github.com/reachsat/reachsat/encode/logic"
)

// Encoder is an incremental, polarity-aware Tseitin encoding (Plaisted and Greenbaum, 1986): the
// literal of a term implies the term, and the converse is added only when the negation is used too,
// or the options ask for full definitions.
type Encoder struct {
	Problem Problem

	formula  *logic.Formula
	graph    *logic.Graph
	seen     int     // constraints of the formula
	lits     []Lit   // by node; 0 until it needs one
	progress []stage // by term, so a node has one for each sign
	queue    []logic.Term
	clause   []Lit
	options  Options
	out      builder

	counters map[counterKey][]Lit
	adders   map[adderKey][]Lit
	key      []byte

	intervals intervals
	digits    []Digits // by numeric variable
	doubtful  []window // those that did not cover their variable's domain at the time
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
	Choices

	// What the solver or file takes besides clauses.
	Weighted, Numbers bool

	// Bound is how far a numeric variable may go where it has no limit and must be spelled in literals:
	// from its other limit if it has one, and otherwise from zero. 0 stands for DefaultBound.
	Bound int64

	// Memory limits what the encoder and its problem hold, roughly, in bytes. 0 sets no limit.
	Memory int64
}

// DefaultBound is the default of [Options.Bound].
const DefaultBound = 15

// NewEncoder returns an encoder that follows a formula as it grows. It only reads the formula.
func NewEncoder(f *logic.Formula, options Options) *Encoder {
	e := &Encoder{formula: f, graph: f.Graph, options: options, counters: map[counterKey][]Lit{}, adders: map[adderKey][]Lit{}}
	e.out = builder{Problem: &e.Problem, memory: options.Memory}
	e.intervals.asserted = map[logic.Term]bool{}
	return e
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
// If the context ends it can be called again, and goes on with the constraint where it stopped.
// Its other errors are [ErrTooLarge] and the one for the memory limit.
func (e *Encoder) Encode(ctx context.Context) error {
	e.fit()
	return e.out.run(ctx, func() {
		e.declareNumbers()
		for e.seen < e.formula.Len() {
			e.constrain(e.formula.Constraint(e.seen))
			e.seen++
			e.out.commit()
		}
		for len(e.queue) > 0 {
			last := len(e.queue) - 1
			e.define(e.queue[last])
			e.queue = append(e.queue[:last], e.queue[last+1:]...)
			e.out.commit()
		}
	})
}

func (e *Encoder) fit() {
	missing := e.graph.Len() - len(e.lits)
	e.lits = append(e.lits, make([]Lit, missing)...)
	e.progress = append(e.progress, make([]stage, 2*missing)...)
	e.out.held += (litBytes + 2) * int64(missing)
}

func (e *Encoder) implying(t logic.Term) Lit {
	if e.progress[t] != defined {
		e.schedule(t)
	}
	return e.lits[t.Node()] ^ Lit(t&1)
}

func (e *Encoder) schedule(t logic.Term) {
	if e.lits[t.Node()] == 0 {
		e.lits[t.Node()] = e.Problem.NewVar()
	}
	if e.progress[t] = defined; e.graph.Op(t) == logic.OpVar {
		e.progress[t.Not()] = defined
		return
	}
	if e.queue = append(e.queue, t); e.options.FullDefinitions {
		e.implying(t.Not())
	}
}

// implyingOperands returns a literal that implies each operand of t, or its negation if t is negated.
func (e *Encoder) implyingOperands(t logic.Term) []Lit {
	lits := make([]Lit, len(e.graph.Operands(t)))
	for i, o := range e.graph.Operands(t) {
		lits[i] = e.implying(o.NotIf(t.Negated()))
	}
	e.out.spend(len(lits))
	return lits
}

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
