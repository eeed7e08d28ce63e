package reach

func (c *checker) infer(n *node) *valueType {
	switch n.op {
	case opLiteral:
		return n.typ
	case opVariable:
		n.stateful = n.variable.definition != nil && n.variable.definition.stateful
		return n.variable.typ
	case opPredefined:
		return setOf(n.predefined.elementType())
	case opPrefix:
		return c.prefix(n)
	case opArithmetic:
		return c.arithmetic(n)
	case opConditional:
		return c.conditional(n)
	case opIndex, opSlice:
		return c.index(n)
	case opSet, opTuple:
		return c.collection(n)
	case opLet:
		return c.let(n)
	case opSum:
		c.ranges(n)
		c.constantOperand(n, "filter", n.filter(), kindBoolean)
		c.check(n.body())
		c.require(n, "body", n.body(), kindInteger)
		n.stateful = n.body().stateful
		return n.body().typ
	case opGather:
		c.ranges(n)
		c.constantOperand(n, "filter", n.filter(), kindBoolean)
		return setOf(c.constantOperand(n, "body", n.body(), valueKinds))
	}
	c.formula(n)
	return simpleType(kindBoolean)
}

// formula checks the forms that are always Boolean.
func (c *checker) formula(n *node) {
	switch n.op {
	case opNot:
		c.formulas(n, "operand", n.operands...)
	case opAnd, opOr, opImplies, opParity:
		c.formulas(n, "operands", n.operands...)
	case opAtLeast:
		c.constantOperand(n, "bound", n.operands[0], kindInteger)
		c.formulas(n, "operands", n.operands[1:]...)
	case opIn:
		element := c.constantOperand(n, "operands", n.operands[0], valueKinds)
		if set := c.constantOperand(n, "operands", n.operands[1], kindSet); !set.element().equal(element) {
			c.failAt(n, "type mismatch in the operands of 'in': %v and %v", element, set)
		}
	case opCompare:
		c.comparison(n)
	case opThreshold:
		c.constantOperand(n, "bound", n.operands[2], kindInteger)
		fallthrough
	case opForall, opExists, opXorsum:
		c.ranges(n)
		c.formulas(n, "filter", n.filter())
		c.formulas(n, "body", n.body())
	case opBecause:
		c.constantOperand(n, "sentence", n.operands[1], kindString)
		c.formulas(n, "body", n.body())
	case opAfter:
		if c.inAfter {
			c.failAt(n, "'after' cannot stand in the body of another 'after'")
		}
		c.constantOperand(n, "operand", n.operands[1], kindTransition)
		c.inAfter = true
		c.formulas(n, "body", n.body())
		c.inAfter, n.stateful = false, true
	}
}

func (c *checker) prefix(n *node) *valueType {
	o, argument := n.operator, n.operands[0]
	if o.name == "tokens" {
		c.constantOperand(n, "operand", argument, kindPlace)
		n.op, n.stateful = opTokens, true
		return simpleType(kindInteger)
	}
	from := c.check(argument)
	if o.name == "-" && from.kind == kindInteger && argument.stateful {
		argument.joinedBy = tokenMinus
		n.op, n.stateful, n.operands = opArithmetic, true, []*node{integerLiteral(n.at, 0), argument}
		return from
	}
	lifted := o.lifts && from.kind == kindSet
	if lifted {
		from = from.element()
	}
	var admitted kind
	for i := range o.meanings {
		admitted |= o.meanings[i].from
		if from.kind.among(o.meanings[i].from) {
			n.meaning = &o.meanings[i]
		}
	}
	if !o.lifts {
		c.require(n, "operand", argument, admitted)
	} else if n.meaning == nil {
		c.failAt(argument, "type mismatch in the operand of '%s': expected %v, or a set of such, found %v", c.spelling(n), admitted, argument.typ)
	}
	c.requireConstant(argument)
	n.stateful = o.stateful
	if n.stateful && c.inAfter && n.state == 0 && from.kind.among(prefixKinds) {
		c.failAt(n, "the body of 'after' cannot speak of the events and conditions of the first state")
	}
	switch {
	case n.meaning.to == elementOfArgument:
		return from.element()
	case lifted || n.meaning.many != nil:
		return setOf(simpleType(n.meaning.to))
	}
	return simpleType(n.meaning.to)
}

func (c *checker) comparison(n *node) {
	for _, o := range n.operands {
		if c.check(o).kind != kindInteger {
			c.requireConstant(o)
		}
		c.require(n, "operands", o, valueKinds)
		n.stateful = n.stateful || o.stateful
	}
	if a, b := n.operands[0].typ, n.operands[1].typ; !a.equal(b) {
		c.failAt(n, "type mismatch in the operands of '%s': %v and %v", c.spelling(n), a, b)
	}
}

// arithmeticKinds gives what each arithmetic operator applies to.
var arithmeticKinds = [...]kind{
	tokenPlus: kindInteger | kindString | kindSet, tokenMinus: kindInteger, tokenBackslash: kindSet,
	tokenTimes: kindInteger | kindSet, tokenDivide: kindInteger, tokenModulo: kindInteger,
}

func (c *checker) arithmetic(n *node) *valueType {
	t := c.check(n.operands[0])
	n.stateful = n.operands[0].stateful
	for _, o := range n.operands[1:] {
		if admitted := arithmeticKinds[o.joinedBy]; !c.check(o).equal(t) || !t.kind.among(admitted) {
			c.failAt(o, "type mismatch in the operands of '%s': expected two of the same type (%v), found %v and %v",
				symbols[reachDialect][o.joinedBy], admitted, t, o.typ)
		}
		switch divides := o.joinedBy == tokenDivide || o.joinedBy == tokenModulo; {
		case divides && (n.stateful || o.stateful):
			c.failAt(o, "'%s' cannot be applied to 'tokens', since comparisons must be linear; multiply the other side instead", symbols[reachDialect][o.joinedBy])
		case o.joinedBy == tokenTimes && n.stateful && o.stateful:
			c.failAt(o, "both factors depend on the state, but comparisons must be linear")
		}
		n.stateful = n.stateful || o.stateful
	}
	return t
}

func (c *checker) conditional(n *node) *valueType {
	condition, then, otherwise := n.operands[0], n.operands[1], n.operands[2]
	c.formulas(n, "condition", condition)
	a, b := c.check(then), c.check(otherwise)
	n.stateful = n.stateful || then.stateful || otherwise.stateful
	switch fails := a.kind == kindFail || b.kind == kindFail; {
	case fails && condition.stateful:
		c.failAt(stateReader(condition), "the condition of '?:' must be constant if a branch is a 'fail'")
	case a.kind == kindFail:
		return b
	case fails:
	case !a.equal(b):
		c.failAt(n, "type mismatch in '?:': the branches must be of the same type, but are %v and %v", a, b)
	case condition.stateful && a.kind != kindBoolean:
		c.failAt(stateReader(condition), "the operands of '?:' must be either Boolean or constant, but this depends on the state and the branches have type %v", a)
	}
	return a
}

func (c *checker) index(n *node) *valueType {
	admitted := kindString
	if n.op == opIndex {
		admitted |= kindTuple
	}
	t := c.constantOperand(n, "operand", n.operands[0], admitted)
	for _, o := range n.operands[1:] {
		c.constantOperand(n, "index", o, kindInteger)
	}
	if t.kind == kindString {
		return t
	}
	index := n.operands[1]
	if index.op != opLiteral {
		c.failAt(index, "a tuple index must be a literal number, because it decides the type")
	}
	if index.constant.number >= int64(len(t.parts)) {
		c.failAt(index, "the tuple index is out of range: the components are numbered 0 to %d", len(t.parts)-1)
	}
	return t.parts[index.constant.number]
}

func (c *checker) collection(n *node) *valueType {
	parts := make([]*valueType, len(n.operands))
	for i, o := range n.operands {
		c.constant(o)
		parts[i] = o.typ
		if o.typ.kind == kindFail {
			c.failAt(o, "type mismatch: a set or a tuple cannot hold a 'fail'")
		}
		if n.op == opSet && !o.typ.equal(parts[0]) {
			c.failAt(o, "type mismatch in a set: the first element has type %v, and this has type %v", parts[0], o.typ)
		}
	}
	if n.op == opSet {
		return setOf(parts[0])
	}
	return compoundType(kindTuple, parts...)
}

func (c *checker) let(n *node) *valueType {
	for _, b := range n.binders {
		b.target.variable.typ, b.target.variable.inAfter = c.check(b.source), c.inAfter
	}
	t := c.check(n.body())
	n.stateful = n.body().stateful
	return t
}

func (c *checker) ranges(n *node) {
	for _, b := range n.binders {
		c.match(b.target, c.constantOperand(n, "range", b.source, kindSet).element())
	}
}

func (c *checker) match(t target, typ *valueType) {
	if t.variable != nil {
		t.variable.typ = typ
	}
	if t.parts != nil && (typ.kind != kindTuple || len(typ.parts) != len(t.parts)) {
		c.file.AbortAt(t.at, "the tuple pattern does not match the type %v", typ)
	}
	for i, part := range t.parts {
		c.match(part, typ.parts[i])
	}
}
