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
