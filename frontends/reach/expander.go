package reach

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/memory"
)

// expander evaluates the tree of one spec against one net.
type expander struct {
	budget
	derived

	ctx        context.Context
	spec       *Spec
	model      Model
	net        *petri.Net
	reading    Reading
	hasDummies bool
	builder    *predicate.Builder
	graph      *logic.Graph
	witness    *logic.Evaluator // while explaining, turns every atom into a constant

	variables []value
	after     petri.Transition // of the `after` whose body is being evaluated
	lastFired firing
	terms     []logic.Term // the operands of the connectives being evaluated
	items     []value      // likewise, of the sets and tuples
	visited   eventSet     // by the latest search for causes

	memos  []memo
	tables [][]remembered
	stamps [deepestLevel + 1]uint64 // by level: the clock at its last binding
	clock  uint64

	notes source.Warnings
	noted map[patternUse]bool
}

func newExpander(ctx context.Context, spec *Spec, model Model) *expander {
	x := &expander{
		ctx: ctx, spec: spec, model: model, net: model.Net, reading: cmp.Or(model.Dummies, spec.reading),
		builder: predicate.NewBuilder(model.Net), after: petri.NoTransition, lastFired: firing{transition: petri.NoTransition},
		variables: make([]value, spec.variables),
		memos:     make([]memo, spec.memos),
		tables:    make([][]remembered, spec.tables),
		notes:     source.Warnings{File: spec.file},
		noted:     map[patternUse]bool{},
	}
	x.graph = x.builder.Graph
	x.hasDummies = x.net != nil && x.net.HasDummies()
	x.clock, x.stamps[0] = 1, 1
	return x
}

// run does some evaluation and returns its error.
func (x *expander) run(evaluate func()) error {
	if x.net == nil {
		return errors.New("reach: the model has no net")
	}
	outer := x.ctx
	claimed, release := memory.Claim(outer, x.held.Load)
	x.ctx = claimed
	defer func() {
		release()
		x.ctx = outer
	}()
	return source.Attempt(func() {
		x.poll()
		evaluate()
		x.poll()
	})
}

func (x *expander) failAt(n *node, format string, args ...any) {
	x.spec.file.AbortAt(n.at, format, args...)
}

func (x *expander) term(n *node) logic.Term { return x.eval(n).term() }

func (x *expander) eval(n *node) (v value) {
	switch n.op {
	case opLiteral:
		return n.constant
	case opVariable:
		return x.variables[n.variable.slot]
	}
	x.spend(len(n.operands))
	before := x.temporary
	if n.memo.id != 0 {
		v = x.recall(n)
	} else {
		v = x.compute(n)
	}
	if v.parts == nil {
		// The result refers to nothing, so all that was made on the way is garbage.
		x.temporary = before
	}
	return v
}

func (x *expander) compute(n *node) value {
	switch n.op {
	case opPredefined:
		return x.predefined(n)
	case opPrefix:
		return x.applyPrefix(n, x.eval(n.operands[0]))
	case opNot:
		return termValue(x.term(n.operands[0]).Not())
	case opArithmetic:
		return x.arithmetic(n)
	case opIn:
		element := x.eval(n.operands[0])
		_, found := search(x.eval(n.operands[1]).items(), element)
		return boolValue(found)
	case opCompare:
		if n.stateful {
			return termValue(x.compareLinear(n))
		}
		return boolValue(x.related(n))
	case opTokens:
		return x.tokens(n)
	case opSum:
		return x.sumOver(n)
	case opAnd, opOr, opImplies:
		return termValue(x.junction(n))
	case opParity:
		return termValue(x.parity(n))
	case opConditional:
		return x.conditional(n)
	case opIndex, opSlice:
		return x.index(n)
	case opSet, opTuple:
		return x.collection(n)
	case opAtLeast:
		bound := x.eval(n.operands[0])
		return termValue(x.popAtLeast(bound, x.pushTerms(n.operands[1:])))
	case opLet:
		x.define(n)
		return x.eval(n.body())
	case opGather:
		return x.gather(n)
	case opAfter:
		return termValue(x.afterFiring(n))
	case opBecause:
		return x.eval(n.body())
	}
	return termValue(x.quantify(n))
}

// define binds the variables of a `let`.
func (x *expander) define(n *node) {
	for i := range n.binders {
		b := &n.binders[i]
		x.variables[b.target.variable.slot] = x.eval(b.source)
	}
}

func (x *expander) conditional(n *node) value {
	switch condition := x.term(n.operands[0]); condition {
	case logic.True:
		return x.eval(n.operands[1])
	case logic.False:
		return x.eval(n.operands[2])
	default:
		return termValue(x.graph.IfThenElse(condition, x.term(n.operands[1]), x.term(n.operands[2])))
	}
}

func (x *expander) arithmetic(n *node) value {
	switch {
	case n.stateful:
		return x.linearArithmetic(n)
	case n.typ.kind == kindSet:
		return x.combineSets(n.operands)
	case n.typ.kind == kindString:
		return x.concatenate(n.operands)
	}
	result := x.eval(n.operands[0]).number
	for _, o := range n.operands[1:] {
		switch operand := x.eval(o).number; o.joinedBy {
		case tokenPlus:
			result += operand
		case tokenMinus:
			result -= operand
		case tokenTimes:
			result *= operand
		default:
			result = x.divide(result, o, operand)
		}
	}
	return scalar(result)
}

// divide applies the `/` or `%` that stands before a node.
func (x *expander) divide(dividend int64, n *node, divisor int64) int64 {
	if divisor == 0 {
		x.failAt(n, "division by 0: %d %s 0", dividend, symbols[reachDialect][n.joinedBy])
	}
	if n.joinedBy == tokenDivide {
		return dividend / divisor
	}
	return dividend % divisor
}

func (x *expander) concatenate(operands []*node) value {
	var text strings.Builder
	for _, o := range operands {
		piece := x.eval(o).text()
		x.limitString(o, text.Len()+len(piece))
		x.allocate(len(piece))
		text.WriteString(piece)
	}
	return stringValue(text.String())
}

func (x *expander) related(n *node) bool {
	a, b, relation := x.eval(n.operands[0]), x.eval(n.operands[1]), n.relation()
	x.spend(len(a.items()))
	order := compare(a, b)
	switch {
	case relation == tokenEqual || relation == tokenUnequal:
		return (order == 0) == (relation == tokenEqual)
	case order == 0:
		return relation == tokenAtMost || relation == tokenAtLeast
	case relation == tokenGreater || relation == tokenAtLeast:
		a, b, order = b, a, -order
	}
	if n.operands[0].typ.kind == kindSet {
		return x.includes(b, a)
	}
	return order < 0
}

func (x *expander) index(n *node) value {
	indexed, first := x.eval(n.operands[0]), x.eval(n.operands[1]).number
	if n.operands[0].typ.kind == kindTuple {
		return indexed.items()[first]
	}
	last := first
	if n.op == opSlice {
		last = x.eval(n.operands[2]).number
	}
	x.allocate(0)
	return stringValue(substring(indexed.text(), first, last))
}

func (x *expander) collection(n *node) value {
	base := len(x.items)
	for _, o := range n.operands {
		x.push(x.eval(o))
	}
	if n.op == opSet {
		return x.popSet(base)
	}
	return x.popList(base)
}
