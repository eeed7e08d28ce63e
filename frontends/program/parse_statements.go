package program

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/memory"
)

// nest notes one more level of nesting, until unnest.
func (p *parser) nest() {
	if p.depth++; p.depth > maxDepth {
		p.AbortAt(p.Start, "this is nested more than %d deep", maxDepth)
	}
}

func (p *parser) unnest() { p.depth-- }

func (p *parser) block() []*Statement {
	p.nest()
	defer p.unnest()
	open, body := p.Start, make([]*Statement, 0, 16)
	p.Expect("{")
	for !p.Accept("}") {
		if p.Token == "" {
			p.AbortAt(open, "this block is not closed by '}'")
		}
		p.label()
		body = append(body, p.statement())
		p.Accept(";")
	}
	return append([]*Statement(nil), body...)
}

// innerBlock reads a block whose locals end with it.
func (p *parser) innerBlock() []*Statement {
	scope, start := p.scope, p.blockStart
	p.blockStart = len(scope)
	body := p.block()
	p.scope, p.blockStart = scope, start
	return body
}

// label skips a label. It is for the reader alone.
func (p *parser) label() {
	if !isName(p.Token) && !isNumber(p.Token) {
		return
	}
	ahead := p.Tokens
	ahead.Advance()
	switch next := ahead.Token; {
	case next == ":" || next != "" && source.IsWordByte(next[0]):
		p.Advance()
		p.Accept(":")
	case next == "=":
		p.AbortAt(ahead.Start, "an assignment is written ':='")
	}
}

func (p *parser) statement() *Statement {
	at := p.Start
	s := p.statements.keep(Statement{Index: len(p.program.Statements), Position: p.locate(at), Scope: p.scope})
	p.program.Statements = append(memory.Reserve(nil, p.program.Statements, 1), s)
	switch p.Token {
	case "if":
		p.conditional(s, If)
		if p.Accept("else") {
			s.Else = p.alternative()
		}
		return s
	case "while":
		p.notInAtomic(at, "a loop")
		p.conditional(s, While)
		return s
	case "atomic":
		p.notInAtomic(at, "another")
		p.Advance()
		s.Kind, p.atomic = Atomic, s
		s.Body, p.atomic = p.innerBlock(), nil
	default:
		p.simple(s)
	}
	s.Text = oneLine(p.File, at, p.Start)
	return s
}

func (p *parser) notInAtomic(at source.Offset, what string) {
	if p.atomic != nil {
		p.AbortAt(at, "an atomic block cannot hold %s", what)
	}
}

func (p *parser) conditional(s *Statement, kind Kind) {
	at := p.Start
	p.Advance()
	if s.Kind = kind; !p.Accept("*") {
		if !p.Accept("(") {
			p.Unexpected("'*' or a condition in parentheses")
		}
		s.Expr = p.choice()
		p.Expect(")")
	}
	s.Text = oneLine(p.File, at, p.Start)
	s.Body = p.innerBlock()
}

func (p *parser) alternative() []*Statement {
	if p.Token != "if" {
		return p.innerBlock()
	}
	p.nest()
	defer p.unnest()
	return []*Statement{p.statement()}
}

func (p *parser) simple(s *Statement) {
	switch at := p.Start; {
	case p.Accept("skip"):
	case p.Accept("return"):
		s.Kind = Return
	case p.Accept("spawn"), p.Accept("spwn"):
		p.spawn(s)
	case p.Accept("assert"):
		s.Kind, s.Expr = Assert, p.parenthesised().Expr
	case p.Accept("await"):
		if p.atomic != nil && s.Index != p.atomic.Index+1 {
			p.AbortAt(at, "in an atomic block, await can only come first")
		}
		s.Kind, s.Expr = Await, p.parenthesised().Expr
	case p.Accept("local"):
		v, at := p.typedName()
		p.Expect(":=")
		s.Kind, s.Variable, s.Expr = Declare, v, p.choice()
		p.declare(v, at)
	case p.Token == "bool" || p.Token == "int":
		p.AbortAt(at, "a local variable is declared with 'local'")
	default:
		p.assignmentOrCall(s)
	}
}

func (p *parser) assignmentOrCall(s *Statement) {
	name, at := p.name("a statement")
	if p.Accept(":=") {
		s.Kind, s.Variable, s.Expr = Assign, p.variable(name, at), p.choice()
		return
	}
	hint := source.Hint{Name: name, Known: slices.Values(keywords[:])}
	if p.Token != "(" {
		p.AbortAt(at, "%q is followed by neither ':=' nor '('%s", source.Clip(name), hint)
	}
	p.list(func() { s.Arguments = append(s.Arguments, p.expression().Expr) })
	if p.Token == "{" {
		p.AbortAt(at, "a block cannot follow the call of %q, and procedures do not nest%s", source.Clip(name), hint)
	}
	if p.atomic != nil {
		p.notInAtomic(at, "a call"+hint.String())
	}
	s.Kind, p.uses = Call, append(p.uses, use{s, name, at})
}

func (p *parser) spawn(s *Statement) {
	p.Expect("(")
	name, at := p.name("a procedure's name")
	if p.Token == "(" {
		p.AbortAt(p.Start, "the arguments of a thread follow commas, as in spawn(%s, 1)", source.Clip(name))
	}
	for p.Accept(",") {
		s.Arguments = append(s.Arguments, p.expression().Expr)
	}
	p.Expect(")")
	s.Kind, p.uses = Spawn, append(p.uses, use{s, name, at})
}
