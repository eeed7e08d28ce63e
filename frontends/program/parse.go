package program

import (
	"math"
	"slices"

	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/memory"
)

const (
	maxBound  = math.MaxInt32 // of a range, either way, so that the product of two variables is a Value
	maxDepth  = 200           // of blocks and of expressions, which passes may therefore follow by recursion
	maxLocals = 1000          // of a procedure, since each frame holds them all
)

// Parse reads and checks a program. An error is a [source.Diagnostic].
func Parse(file *source.File) (*Program, error) {
	p := &parser{
		Tokens: source.Tokens{File: file, Find: findToken}, locator: locator{text: file.Text},
		program: &Program{File: file}, shared: map[string]*Variable{}, procedures: map[string]*Procedure{},
	}
	if err := source.Attempt(p.file); err != nil {
		return nil, err
	}
	return p.program, nil
}

type parser struct {
	source.Tokens
	locator
	program     *Program
	shared      map[string]*Variable
	procedures  map[string]*Procedure
	uses        []use
	statements  slab[Statement]
	expressions slab[Expr]

	current    *Procedure
	scope      []*Variable // innermost last
	blockStart int         // where the innermost block's own variables start in scope
	depth      int
	atomic     *Statement // the block that is being read, if any
}

// slab allocates nodes many at a time.
type slab[T any] struct{ block []T }

func (s *slab[T]) keep(node T) *T {
	const least, most = 16, 1 << 16
	if len(s.block) == cap(s.block) {
		s.block = memory.Reserve[T](nil, nil, min(max(2*cap(s.block), least), most))
	}
	s.block = append(s.block, node)
	return &s.block[len(s.block)-1]
}

func (p *parser) file() {
	p.Advance()
	for p.Accept("shared") {
		p.sharedVariable()
	}
	if !p.Accept("init") {
		p.misspelt("'shared' or 'init'", "shared", "init")
	}
	p.Expect(":")
	for more := true; more; more = p.Accept(",") {
		if !p.Accept("spawn") && !p.Accept("spwn") {
			p.misspelt("'spawn'", "spawn")
		}
		p.spawn(&Statement{})
	}
	p.Expect(";")
	first := p.uses
	for p.Token != "" {
		p.procedure()
	}
	for _, u := range p.uses {
		p.resolve(u)
	}
	initial := store{shared: p.program.initial()}
	for _, u := range first {
		p.start(initial, u)
	}
}

// misspelt is like Unexpected, and suggests the nearest of some words.
func (p *parser) misspelt(what string, words ...string) {
	if hint := source.Suggest(p.Token, slices.Values(words)); hint != "" {
		p.AbortAt(p.Start, "expected %s, found %q%s", what, p.Token, hint)
	}
	p.Unexpected(what)
}

func (p *parser) name(what string) (string, source.Offset) {
	at := p.Start
	if !isName(p.Token) {
		p.Unexpected(what)
	}
	return p.Advance(), at
}

func (p *parser) sharedVariable() {
	v, at := p.typedName()
	if p.shared[v.Name] != nil {
		p.AbortAt(at, "%q is already declared", source.Clip(v.Name))
	}
	p.Expect(":=")
	at = p.Start
	if v.Initial = p.constant("an initial value"); !v.Type.Has(v.Initial) {
		p.AbortAt(at, "%v", outOfRange(v, v.Initial))
	}
	p.Accept(";")
	v.Shared, v.Index = true, len(p.program.Shared)
	p.shared[v.Name], p.program.Shared = v, append(p.program.Shared, v)
}

func (p *parser) typedName() (*Variable, source.Offset) {
	t := Type{0, 1}
	if at := p.Start; p.Accept("int") {
		if !p.Accept("[") {
			p.Unexpected("a range, as in int[0..3]")
		}
		t.Min = p.constant("a bound")
		p.Expect("..")
		t.Max = p.constant("a bound")
		p.Expect("]")
		if t.Min > t.Max {
			p.AbortAt(at, "the range %d..%d is empty", t.Min, t.Max)
		}
	} else if !p.Accept("bool") {
		p.misspelt("a type, 'bool' or 'int'", "bool", "int")
	}
	name, at := p.name("a variable's name")
	return &Variable{Name: name, Type: t}, at
}

func (p *parser) constant(what string) Value {
	switch {
	case p.Accept("true"):
		return 1
	case p.Accept("false"):
		return 0
	case p.Accept("-"):
		return -p.Number(what, -maxBound, maxBound)
	}
	return p.Number(what, -maxBound, maxBound)
}

func (p *parser) procedure() {
	if p.Token == "shared" {
		p.AbortAt(p.Start, "shared variables are declared before 'init'")
	}
	name, at := p.name("a procedure")
	if earlier := p.procedures[name]; earlier != nil {
		p.AbortAt(at, "%q is already defined, on line %d", source.Clip(name), earlier.Position.Line)
	}
	p.current = &Procedure{Name: name, Index: len(p.program.Procedures), Position: p.locate(at)}
	p.procedures[name], p.program.Procedures = p.current, append(p.program.Procedures, p.current)
	p.list(func() { p.declare(p.typedName()) })
	p.current.Parameters = slices.Clip(p.current.Locals)
	p.current.Body = p.block()
	p.scope = nil
}

// list reads items in parentheses.
func (p *parser) list(item func()) {
	p.Expect("(")
	for more := p.Token != ")"; more; more = p.Accept(",") {
		item()
	}
	p.Expect(")")
}
