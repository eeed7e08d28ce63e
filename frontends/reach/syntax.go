package reach

import (
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/source"
)

// op is the form of a node. The comments list its operands.
type op uint8

const (
	opLiteral op = iota
	opVariable
	opPredefined
	opPrefix      // the argument
	opNot         // the argument
	opArithmetic  // two or more, joined by operators of one precedence
	opIn          // the element, the set
	opCompare     // two
	opTokens      // the place
	opAnd         // two or more
	opOr          // two or more
	opImplies     // two or more, grouped to the right
	opParity      // two or more, joined by exclusive or and equivalence
	opConditional // the condition, then, otherwise
	opIndex       // the string or tuple, the index
	opSlice       // the string, the first position, the last position
	opSet         // one or more
	opTuple       // two or more
	opAtLeast     // the bound, one or more
	opLet         // the body
	opForall      // the body, the filter
	opExists      // the body, the filter
	opXorsum      // the body, the filter
	opThreshold   // the body, the filter, the bound
	opSum         // the body, the filter
	opGather      // the body, the filter
	opAfter       // the body, the transition
	opBecause     // the body, the sentence
)

// node is an expression.
type node struct {
	op       op
	joinedBy tokenKind // the binary operator between this operand and the one before it
	stateful bool      // its value depends on a state
	level    loopLevel // of the loop that opAfter counts as
	memo     memoPlan
	table    tableID
	state    predicate.State // of a state operator
	at       source.Offset
	typ      *valueType
	operands []*node

	constant   value     // opLiteral
	variable   *variable // opVariable
	predefined *predefinedSet
	operator   *operator // opPrefix, as parsed
	meaning    *meaning  // opPrefix, as chosen by the type of its argument
	binders    []binder  // opLet and the iterators
}

func (n *node) body() *node   { return n.operands[0] }
func (n *node) filter() *node { return n.operands[1] }

// relation returns the operator of opCompare.
func (n *node) relation() tokenKind { return n.operands[1].joinedBy }

// binder is `target = source` in a `let`, and `target in source` in an iterator.
type binder struct {
	target target
	source *node
	level  loopLevel
}

// target is a variable, a tuple of targets or, with neither, an ignored component.
type target struct {
	at       source.Offset
	variable *variable
	parts    []target
}

// variable is one declaration of a name.
type variable struct {
	name       string
	slot       int // its own among all variables of the text
	typ        *valueType
	definition *node // nil for the variable of an iterator
	inAfter    bool  // it is defined in the body of an `after`
	loops      loopSet
}

func applied(operator string, at source.Offset, argument *node) *node {
	return &node{op: opPrefix, at: at, operator: operatorNamed(operator), operands: []*node{argument}}
}

func booleanLiteral(at source.Offset, b bool) *node {
	return &node{at: at, typ: simpleType(kindBoolean), constant: boolValue(b)}
}

func integerLiteral(at source.Offset, i int64) *node {
	return &node{at: at, typ: simpleType(kindInteger), constant: scalar(i)}
}

func stringLiteral(at source.Offset, s string) *node {
	return &node{at: at, typ: simpleType(kindString), constant: stringValue(s)}
}
