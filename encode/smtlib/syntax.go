package smtlib

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/reachsat/reachsat/encode/internal/exchange"
	"github.com/reachsat/reachsat/internal/memory"
)

type position struct{ line, column int32 }

// expression is an atom or, if atom is "", a list. A string literal keeps its quotes.
type expression struct {
	position
	atom  string
	items []expression
}

// head returns the atom that starts a list, or "".
func (e expression) head() string {
	if len(e.items) == 0 {
		return ""
	}
	return e.items[0].atom
}

// applies reports whether e is a list of the function and so many arguments.
func (e expression) applies(function string, arguments int) bool {
	return len(e.items) == arguments+1 && e.head() == function
}

// operands returns the arguments if e applies the function, and otherwise e alone.
func (e expression) operands(function string) []expression {
	if e.head() == function {
		return e.items[1:]
	}
	return []expression{e}
}

// maxDepth is far more than any script or response of ours nests, and keeps the stack small.
const maxDepth = 64

// parser reads expressions. It waits for no input beyond a list's last bracket or the byte after an atom,
// so it can follow a live process.
type parser struct {
	name    string
	in      io.Reader
	buffer  []byte
	unread  string   // of the latest block
	failure error    // that came with it
	at      position // of the next byte
	afterCR bool
	pending []expression // the items so far of the open lists
	closed  []expression // those of the closed ones
}

func newParser(name string, in io.Reader) parser {
	return parser{name: name, in: in, buffer: make([]byte, 1<<16), at: position{1, 1}}
}

func (p *parser) errorf(at position, format string, args ...any) error {
	return &exchange.Error{Name: p.name, Line: int(at.line), Column: int(at.column), Cause: fmt.Sprintf(format, args...)}
}

func (p *parser) unexpected(e expression, wanted string) error {
	found := e.atom
	if found == "" {
		found = "(" + e.head() + " ...)"
	}
	return p.errorf(e.position, "expected %s, found %s", wanted, exchange.Quote(found))
}

func (p *parser) peek() (byte, error) {
	if p.unread == "" {
		return p.fill()
	}
	return p.unread[0], nil
}

func (p *parser) fill() (byte, error) {
	for p.failure == nil {
		var n int
		if n, p.failure = p.in.Read(p.buffer); n > 0 {
			p.unread = string(p.buffer[:n])
			return p.unread[0], nil
		}
	}
	return 0, p.failure
}

// advance passes the byte that peek has returned.
func (p *parser) advance() {
	b := p.unread[0]
	p.unread = p.unread[1:]
	switch {
	case b == '\n' && p.afterCR:
	case b == '\n' || b == '\r':
		p.at = position{p.at.line + 1, 1}
	case utf8.RuneStart(b):
		p.at.column++
	}
	p.afterCR = b == '\r'
}

// skipBlanks passes white space and comments, and returns the byte after them.
func (p *parser) skipBlanks() (byte, error) {
	for inComment := false; ; p.advance() {
		b, err := p.peek()
		inComment = b == commentMarker || inComment && b != '\n' && b != '\r'
		if err != nil || !inComment && !isBlank(b) {
			return b, err
		}
	}
}

func isBlank(b byte) bool { return b == ' ' || b == '\n' || b == '\t' || b == '\r' }

func endsAtom(b byte) bool { return isBlank(b) || b == '(' || b == ')' || b == commentMarker }

// next returns the next expression, or io.EOF if the input ends before one starts. It is valid until the next call.
func (p *parser) next() (expression, error) {
	p.pending, p.closed = p.pending[:0], p.closed[:0]
	return p.expression(0)
}

func (p *parser) expression(depth int) (expression, error) {
	b, err := p.skipBlanks()
	switch {
	case err != nil:
		return expression{}, err
	case b == ')':
		return expression{}, p.errorf(p.at, "this bracket closes nothing")
	case b != '(':
		return p.atom()
	case depth == maxDepth:
		return expression{}, p.errorf(p.at, "the brackets nest more than %d deep", maxDepth)
	}
	list, first := expression{position: p.at}, len(p.pending)
	for p.advance(); ; {
		b, err := p.skipBlanks()
		switch {
		case errors.Is(err, io.EOF):
			return list, p.errorf(list.position, "the text ends before this bracket is closed")
		case err != nil:
			return list, err
		case b == ')':
			p.advance()
			list.items, p.pending = p.keep(p.pending[first:]), p.pending[:first]
			return list, nil
		}
		item, err := p.expression(depth + 1)
		if err != nil {
			return list, err
		}
		p.pending = append(memory.Reserve(nil, p.pending, 1), item)
	}
}

// keep copies the items of a list into a block that many lists share.
func (p *parser) keep(items []expression) []expression {
	const blockItems = 1024
	if cap(p.closed)-len(p.closed) < len(items) {
		p.closed = make([]expression, 0, max(len(items), blockItems))
	}
	p.closed = append(p.closed, items...)
	return slices.Clip(p.closed[len(p.closed)-len(items):])
}

// atom reads a symbol, a number or a string. A doubled quote within a string closes and reopens it.
func (p *parser) atom() (expression, error) {
	start, quoted := p.at, false
	// Most are plain, and end within the block.
	end := 0
	for text := p.unread; end < len(text) && ')' < text[end] && text[end] < utf8.RuneSelf && text[end] != commentMarker; {
		end++
	}
	if end < len(p.unread) && endsAtom(p.unread[end]) {
		atom := p.unread[:end]
		p.unread, p.at.column, p.afterCR = p.unread[end:], p.at.column+int32(end), false
		return expression{position: start, atom: atom}, nil
	}
	for token := []byte(nil); ; p.advance() {
		b, err := p.peek()
		ended := errors.Is(err, io.EOF)
		switch {
		case ended && quoted:
			return expression{}, p.errorf(start, "the text ends within this string")
		case err != nil && !ended:
			return expression{}, err
		case ended || !quoted && endsAtom(b):
			return expression{position: start, atom: string(token)}, nil
		}
		token, quoted = append(token, b), quoted != (b == '"')
	}
}
