package smtlib

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/reachsat/reachsat/encode/internal/exchange"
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
	in      *bufio.Reader
	at      position // of the next byte
	afterCR bool
	token   []byte
	pending []expression // the items so far of the open lists
}

func newParser(name string, in io.Reader) parser {
	return parser{name: name, in: bufio.NewReaderSize(in, 1<<16), at: position{1, 1}}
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
	b, err := p.in.ReadByte()
	if err != nil {
		return 0, err
	}
	return b, p.in.UnreadByte()
}

// advance passes the byte that peek has returned.
func (p *parser) advance() {
	b, _ := p.in.ReadByte() // it is in the buffer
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

// next returns the next expression, or io.EOF if the input ends before one starts.
func (p *parser) next() (expression, error) {
	p.pending = p.pending[:0]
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
		return expression{}, p.errorf(p.at, "the brackets nest too deeply")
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
			list.items, p.pending = append(list.items, p.pending[first:]...), p.pending[:first]
			return list, nil
		}
		item, err := p.expression(depth + 1)
		if err != nil {
			return list, err
		}
		p.pending = append(p.pending, item)
	}
}

// atom reads a symbol, a number or a string. A doubled quote within a string closes and reopens it.
func (p *parser) atom() (expression, error) {
	start, quoted := p.at, false
	for p.token = p.token[:0]; ; p.advance() {
		b, err := p.peek()
		ended := errors.Is(err, io.EOF)
		switch {
		case ended && quoted:
			return expression{}, p.errorf(start, "the text ends within this string")
		case err != nil && !ended:
			return expression{}, err
		case ended || !quoted && (isBlank(b) || b == '(' || b == ')' || b == commentMarker):
			return expression{position: start, atom: string(p.token)}, nil
		}
		p.token, quoted = append(p.token, b), quoted != (b == '"')
	}
}
