package reach

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/source"
)

// checker gives each node its type, and finds those that depend on a state.
type checker struct {
	file    *source.File
	inAfter bool
}

func (c *checker) failAt(n *node, format string, args ...any) { c.file.AbortAt(n.at, format, args...) }

// spelling returns the operator or the keyword of a node.
func (c *checker) spelling(n *node) string {
	switch n.op {
	case opConditional:
		return "?:"
	case opAtLeast:
		return "[k](...)"
	case opIndex, opSlice:
		return "[...]"
	}
	return spellingAt(c.file, n.at)
}

func (c *checker) specification(n *node) {
	if t := c.check(n); !t.kind.among(kindBoolean | kindFail) {
		c.failAt(n, "type mismatch: the specification must be a Boolean expression, and this has type %v", t)
	}
}

// constant checks an expression that must be known without a state.
func (c *checker) constant(n *node) {
	c.check(n)
	c.requireConstant(n)
}

func (c *checker) requireConstant(n *node) {
	if n.stateful {
		c.failAt(stateReader(n), "constant expression expected, but this depends on the state")
	}
}

// stateReader returns the first part of a stateful expression that reads a state.
func stateReader(n *node) *node {
	for n.op != opAfter {
		i := slices.IndexFunc(n.operands, func(o *node) bool { return o.stateful })
		if i < 0 {
			break
		}
		n = n.operands[i]
	}
	return n
}

// require reports an operand whose kind is not among those that its place in parent admits.
func (c *checker) require(parent *node, place string, operand *node, admitted kind) {
	if !operand.typ.kind.among(admitted) {
		wanted := admitted.String()
		if admitted == valueKinds {
			wanted = "a value"
		}
		c.failAt(operand, "type mismatch in the %s of '%s': expected %s, found %v", place, c.spelling(parent), wanted, operand.typ)
	}
}

// constantOperand checks an operand that must be constant.
func (c *checker) constantOperand(parent *node, place string, operand *node, admitted kind) *valueType {
	c.constant(operand)
	c.require(parent, place, operand, admitted)
	return operand.typ
}

// formulas checks Boolean operands, which may depend on a state.
func (c *checker) formulas(parent *node, place string, operands ...*node) {
	for _, o := range operands {
		c.check(o)
		c.require(parent, place, o, kindBoolean)
		parent.stateful = parent.stateful || o.stateful
	}
}

func (c *checker) check(n *node) *valueType {
	n.typ = c.infer(n)
	if n.typ.size > maxTypeSize {
		c.failAt(n, "the type of this value has more than %d parts", maxTypeSize)
	}
	return n.typ
}
