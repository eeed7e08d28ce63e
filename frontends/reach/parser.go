package reach

import (
	"strings"

	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/source"
)

// maxDepth limits nesting, so that no pass over the tree needs more than some megabytes of stack.
// Chains of binary operators are flat and do not count.
const maxDepth = 10_000

// binding says how a binary operator groups. Tokens that are none have strength 0.
type binding struct {
	strength int
	op       op
}

const (
	strengthIff = 1 + iota
	strengthImplies
	strengthOr
	strengthXor
	strengthAnd
	strengthCompare
	strengthIn
	strengthSum
	strengthProduct
)

var bindings = [...][tokenKinds]binding{
	reachDialect: {
		tokenIff:     {strengthIff, opParity},
		tokenImplies: {strengthImplies, opImplies},
		tokenOr:      {strengthOr, opOr},
		tokenXor:     {strengthXor, opParity},
		tokenAnd:     {strengthAnd, opAnd},
		tokenEqual:   {strengthCompare, opCompare}, tokenUnequal: {strengthCompare, opCompare},
		tokenLess: {strengthCompare, opCompare}, tokenAtMost: {strengthCompare, opCompare},
		tokenGreater: {strengthCompare, opCompare}, tokenAtLeast: {strengthCompare, opCompare},
		tokenIn:   {strengthIn, opIn},
		tokenPlus: {strengthSum, opArithmetic}, tokenMinus: {strengthSum, opArithmetic}, tokenBackslash: {strengthSum, opArithmetic},
		tokenTimes: {strengthProduct, opArithmetic}, tokenDivide: {strengthProduct, opArithmetic}, tokenModulo: {strengthProduct, opArithmetic},
	},
	assertionDialect: {
		tokenImplies: {strengthImplies, opImplies},
		tokenOr:      {strengthOr, opOr},
		tokenAnd:     {strengthAnd, opAnd},
		// On Booleans these three associate with each other, so their order does not matter.
		tokenEqual: {strengthCompare, opParity}, tokenUnequal: {strengthCompare, opParity}, tokenXor: {strengthCompare, opParity},
	},
}

// parser builds the tree and resolves names, because whether a word is an operator depends on the
// variables in scope.
type parser struct {
	lexer
	scope
	spec  *Spec
	token token
	depth int
}

// parse fills in a spec from its file.
func parse(spec *Spec) {
	p := &parser{lexer: lexer{file: spec.file, dialect: spec.dialect}, spec: spec}
	p.advance()
	if p.dialect == assertionDialect {
		spec.root = &node{op: opNot, at: p.token.at, operands: []*node{p.expression()}}
	} else {
		p.chooseReading()
		spec.root = p.expression()
	}
	if p.token.kind != tokenEnd {
		p.unexpected("an operator or the end of the text")
	}
}

// advance returns the current token and moves to the next.
func (p *parser) advance() token {
	t := p.token
	p.token = p.next()
	return t
}

func (p *parser) accept(kind tokenKind) bool {
	if p.token.kind != kind {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(kind tokenKind) {
	if !p.accept(kind) {
		p.unexpected("'" + symbols[p.dialect][kind] + "'")
	}
}

func (p *parser) unexpected(wanted string) {
	if p.token.kind == tokenEnd {
		end := source.Offset(len(strings.TrimRight(p.file.Text, " \t\r\n")))
		p.file.AbortAt(end, "syntax error: unexpected end of the text; expected %s", wanted)
	}
	p.file.AbortAt(p.token.at, "syntax error: unexpected '%s'; expected %s", shorten(p.token.text, maxQuoted), wanted)
}

// descend counts one level of nesting. The caller restores p.depth.
func (p *parser) descend() {
	if p.depth++; p.depth > maxDepth {
		p.file.AbortAt(p.token.at, "the expression is nested more than %d levels deep", maxDepth)
	}
}

func (p *parser) chooseReading() {
	if p.token.text != "dummies" {
		return
	}
	p.advance()
	for reading := Direct; reading <= Settled; reading++ {
		if p.token.text == reading.String() {
			p.spec.reading = reading
			p.advance()
			p.expect(tokenColon)
			return
		}
	}
	p.unexpected("'direct', 'through' or 'settled' after 'dummies'")
}

func (p *parser) expression() *node {
	n := p.binary(strengthIff)
	if p.token.kind != tokenQuestion {
		return n
	}
	p.descend()
	at := p.advance().at
	then := p.expression()
	p.expect(tokenColon)
	otherwise := p.expression()
	p.depth--
	return &node{op: opConditional, at: at, operands: []*node{n, then, otherwise}}
}

// binary reads an expression whose operators have at least the given strength.
func (p *parser) binary(weakest int) *node {
	table := &bindings[p.dialect]
	n := p.operand()
	for b := table[p.token.kind]; b.strength >= weakest; b = table[p.token.kind] {
		n = &node{op: b.op, at: p.token.at, operands: append(make([]*node, 0, 2), n)}
		for table[p.token.kind] == b {
			if len(n.operands) == 2 && (b.op == opCompare || b.op == opIn) {
				p.unexpected("parentheses, since comparisons do not chain")
			}
			joiner := p.advance().kind
			operand := p.binary(b.strength + 1)
			operand.joinedBy = joiner
			n.operands = append(n.operands, operand)
		}
	}
	return n
}

// operand reads prefix operators, a primary expression and its indices.
func (p *parser) operand() *node {
	outer := p.depth
	p.descend()
	n := p.prefixOperator()
	switch {
	case n != nil:
		p.advance()
		n.operands = []*node{p.operand()}
	case p.dialect == assertionDialect:
		n = p.assertionPrimary()
	default:
		for n = p.primary(); p.token.kind == tokenOpenBracket; n = p.index(n) {
			p.descend()
		}
	}
	p.depth = outer
	return n
}

// prefixOperator returns a node that lacks its operand, or nil if the token is no prefix operator.
func (p *parser) prefixOperator() *node {
	name, states := p.token.text, 1
	switch p.token.kind {
	case tokenNot:
		return &node{op: opNot, at: p.token.at}
	case tokenState:
		name, states = name[:1], len(name)
		if states > predicate.MaxStates {
			p.file.AbortAt(p.token.at, "a property can speak of at most %d states", predicate.MaxStates)
		}
		p.spec.states = max(p.spec.states, states)
	case tokenWord:
		if p.dialect == assertionDialect || p.visible[name] != nil {
			return nil
		}
	case tokenMinus, tokenHash:
	default:
		return nil
	}
	if o := operatorNamed(name); o != nil {
		return &node{op: opPrefix, at: p.token.at, operator: o, state: predicate.State(states - 1)}
	}
	return nil
}
