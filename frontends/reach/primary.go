package reach

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reachsat/reachsat/frontends/source"
)

func (p *parser) primary() *node {
	at := p.token.at
	switch p.token.kind {
	case tokenWord:
		return p.word()
	case tokenInteger:
		number, err := strconv.ParseInt(p.advance().text, 10, 64)
		if err != nil {
			p.file.AbortAt(at, "this number does not fit in 64 bits")
		}
		return integerLiteral(at, number)
	case tokenString:
		return stringLiteral(at, unquote(p.advance().text, ""))
	case tokenOpenParen:
		items := p.list(tokenOpenParen, tokenCloseParen)
		if len(items) == 1 {
			return items[0]
		}
		return &node{op: opTuple, at: at, operands: items}
	case tokenOpenBrace:
		return &node{op: opSet, at: at, operands: p.list(tokenOpenBrace, tokenCloseBrace)}
	case tokenOpenBracket:
		return p.atLeast(at, p.enclosed(tokenOpenBracket, tokenCloseBracket))
	case tokenOr:
		return p.size()
	}
	p.unexpected("an expression")
	return nil
}

func (p *parser) index(indexed *node) *node {
	at := p.advance().at
	n := &node{op: opIndex, at: at, operands: []*node{indexed, integerLiteral(at, 0)}}
	hasFirst := p.token.kind != tokenDots
	if hasFirst {
		n.operands[1] = p.expression()
	}
	if p.accept(tokenDots) {
		last := integerLiteral(at, math.MaxInt64)
		if !hasFirst || p.token.kind != tokenCloseBracket {
			last = p.expression()
		}
		n.op, n.operands = opSlice, append(n.operands, last)
	}
	p.expect(tokenCloseBracket)
	return n
}

// size reads |X|.
func (p *parser) size() *node {
	at := p.advance().at
	n := applied("card", at, p.binary(strengthOr+1))
	if p.token.kind != tokenOr && strings.HasSuffix(p.file.Text[:at], "|") {
		p.file.AbortAt(at-1, "syntax error: unexpected '||'; write '|'")
	}
	p.expect(tokenOr)
	return n
}

func (p *parser) atLeast(at source.Offset, bound *node) *node {
	return &node{op: opAtLeast, at: at, operands: slices.Insert(p.list(tokenOpenParen, tokenCloseParen), 0, bound)}
}

func (p *parser) enclosed(open, closing tokenKind) *node {
	p.expect(open)
	n := p.expression()
	p.expect(closing)
	return n
}

func (p *parser) list(open, closing tokenKind) []*node {
	p.expect(open)
	items := []*node{p.expression()}
	for p.accept(tokenComma) {
		items = append(items, p.expression())
	}
	p.expect(closing)
	return items
}

// assertionPrimary reads the name x as Reach reads $S "x".
func (p *parser) assertionPrimary() *node {
	at, name := p.token.at, p.token.text
	switch {
	case p.token.kind == tokenOpenParen:
		return p.enclosed(tokenOpenParen, tokenCloseParen)
	case name == "true" || name == "false":
		p.advance()
		return booleanLiteral(at, name == "true")
	case p.token.kind == tokenString:
		name = unquote(name, "")
	case p.token.kind != tokenWord:
		p.unexpected("the name of a signal")
	}
	p.advance()
	return applied("$", at, applied("S", at, stringLiteral(at, name)))
}
