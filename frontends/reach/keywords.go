package reach

import (
	"cmp"
	"fmt"

	"github.com/reachsat/reachsat/frontends/source"
)

// keyword is a word that starts a primary expression.
type keyword struct {
	word       string
	op         op
	contextual bool // it may also name a variable, and is then no keyword in that variable's scope
}

var keywords = [...]keyword{
	{word: "true", op: opLiteral},
	{word: "false", op: opLiteral},
	{word: "let", op: opLet},
	{word: "forall", op: opForall},
	{word: "exists", op: opExists},
	{word: "xorsum", op: opXorsum},
	{word: "threshold", op: opThreshold},
	{word: "gather", op: opGather},
	{word: "sum", op: opSum, contextual: true},
	{word: "after", op: opAfter, contextual: true},
	{word: "because", op: opBecause, contextual: true},
}

func keywordNamed(word string) *keyword {
	for i := range keywords {
		if keywords[i].word == word {
			return &keywords[i]
		}
	}
	return nil
}

func isReserved(word string) bool {
	if k := keywordNamed(word); k != nil {
		return !k.contextual
	}
	o := operatorNamed(word)
	return o != nil && o.name == word && !o.contextual
}

// defaultThreshold is the bound of a `threshold` that states none.
const defaultThreshold = 2

// word reads a primary expression that starts with a word.
func (p *parser) word() *node {
	t := p.advance()
	if v := p.visible[t.text]; v != nil {
		return &node{op: opVariable, at: t.at, variable: v}
	}
	if set := predefinedSetNamed(t.text); set != nil {
		return &node{op: opPredefined, at: t.at, predefined: set}
	}
	k := keywordNamed(t.text)
	if k == nil {
		hint := fmt.Sprintf("; a place, transition or signal is written like P %q", shorten(t.text, maxQuoted))
		p.file.AbortAt(t.at, "undeclared identifier %q%s", shorten(t.text, maxQuoted), cmp.Or(source.Suggest(t.text, p.words), hint))
	}
	n := &node{op: k.op, at: t.at}
	switch k.op {
	case opLiteral:
		return booleanLiteral(t.at, t.text == "true")
	case opLet:
		p.let(n)
	case opAfter, opBecause:
		argument := p.expression()
		n.operands = []*node{p.block(), argument}
	case opThreshold:
		bound := integerLiteral(t.at, defaultThreshold)
		if p.token.kind == tokenOpenBracket {
			bound = p.enclosed(tokenOpenBracket, tokenCloseBracket)
			if p.token.kind == tokenOpenParen && !p.atTupleBinder() {
				return p.atLeast(t.at, bound)
			}
		}
		p.iterator(n)
		n.operands = append(n.operands, bound)
	default:
		p.iterator(n)
	}
	return n
}

func (p *parser) block() *node { return p.enclosed(tokenOpenBrace, tokenCloseBrace) }

// atTupleBinder tells `threshold[k] (x, y) in ...` from the older list form `threshold[k](x, y)`.
func (p *parser) atTupleBinder() bool {
	ahead := p.lexer
	for open := 1; open > 0; {
		switch ahead.next().kind {
		case tokenOpenParen:
			open++
		case tokenCloseParen:
			open--
		case tokenWord, tokenComma:
		default:
			return false
		}
	}
	return ahead.next().kind == tokenIn
}

func (p *parser) let(n *node) {
	outer := len(p.declared)
	for more := true; more; more = p.accept(tokenComma) {
		b := binder{target: p.name()}
		p.expect(tokenEqual)
		b.source = p.expression()
		b.target.variable.definition = b.source
		p.declare(b.target.variable)
		n.binders = append(n.binders, b)
	}
	n.operands = []*node{p.block()}
	p.forget(outer)
}

func (p *parser) iterator(n *node) {
	outer := len(p.declared)
	for more := true; more; more = p.accept(tokenComma) {
		if len(n.binders) > 0 && (n.op == opGather || n.op == opThreshold) {
			p.file.AbortAt(p.token.at, "syntax error: '%s' ranges over one set only", spellingAt(p.file, n.at))
		}
		p.descend()
		b := binder{target: p.target()}
		p.expect(tokenIn)
		b.source = p.expression()
		p.declareTarget(b.target)
		n.binders = append(n.binders, b)
	}
	filter := booleanLiteral(n.at, true)
	if p.accept(tokenSuchThat) {
		filter = p.expression()
	}
	n.operands = []*node{p.block(), filter}
	p.forget(outer)
}

func (p *parser) name() target {
	if p.token.kind != tokenWord {
		p.unexpected("the name of a variable")
	}
	if isReserved(p.token.text) {
		p.unexpected("the name of a variable, and this word is reserved")
	}
	t := p.advance()
	p.spec.variables++
	return target{at: t.at, variable: &variable{name: t.text, slot: p.spec.variables - 1}}
}

func (p *parser) target() target {
	t := target{at: p.token.at}
	if !p.accept(tokenOpenParen) {
		return p.name()
	}
	p.descend()
	for more := true; more; more = p.accept(tokenComma) {
		part := target{at: p.token.at}
		if p.token.kind != tokenComma && p.token.kind != tokenCloseParen {
			part = p.target()
		}
		t.parts = append(t.parts, part)
	}
	if len(t.parts) == 1 {
		p.unexpected("',', since a tuple has two or more components")
	}
	p.expect(tokenCloseParen)
	p.depth--
	return t
}

func (p *parser) declareTarget(t target) {
	variables := t.variables(nil)
	for _, named := range variables {
		// Slots are given out in order, so those of one target are consecutive.
		if v := p.visible[named.variable.name]; v != nil && v.slot >= variables[0].variable.slot {
			p.file.AbortAt(named.at, "the identifiers within a tuple pattern must be unique, and %q is repeated", v.name)
		}
		p.declare(named.variable)
	}
}

// variables appends the parts of t that are variables.
func (t target) variables(found []target) []target {
	if t.variable != nil {
		return append(found, t)
	}
	for _, part := range t.parts {
		found = part.variables(found)
	}
	return found
}
