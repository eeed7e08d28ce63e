package source

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Cursor scans a line-based file.
type Cursor struct {
	File
	Pos Offset
}

// AtEnd reports whether the whole text has been read.
func (c *Cursor) AtEnd() bool { return int(c.Pos) >= len(c.Text) }

// Rest returns the text that has not been read.
func (c *Cursor) Rest() string { return c.Text[c.Pos:] }

// Peek returns the next byte. The end of the text reads as a line feed.
func (c *Cursor) Peek() byte {
	if c.AtEnd() {
		return '\n'
	}
	return c.Text[c.Pos]
}

// AtLineEnd reports whether nothing is left of the line.
func (c *Cursor) AtLineEnd() bool {
	b := c.Peek()
	return b == '\n' || b == '\r'
}

// Accept reads b, which must not be a line feed, if it is next.
func (c *Cursor) Accept(b byte) bool {
	if c.Peek() != b {
		return false
	}
	c.Pos++
	return true
}

// While reads the bytes that belong to a class.
func (c *Cursor) While(belongs func(byte) bool) string {
	rest, n := c.Rest(), 0
	for n < len(rest) && belongs(rest[n]) {
		n++
	}
	c.Pos += Offset(n)
	return rest[:n]
}

// SkipBlanks reads spaces and tabs.
func (c *Cursor) SkipBlanks() {
	for b := c.Peek(); b == ' ' || b == '\t'; b = c.Peek() {
		c.Pos++
	}
}

// RestOfLine reads up to the line break.
func (c *Cursor) RestOfLine() string {
	return c.While(func(b byte) bool { return b != '\n' && b != '\r' })
}

// NextLine moves to the start of the next line, or to the end of the text.
func (c *Cursor) NextLine() {
	if c.Peek() != '\n' {
		c.RestOfLine()
		c.Accept('\r')
	}
	if !c.AtEnd() && c.Text[c.Pos] == '\n' {
		c.Pos++
	}
}

// Expected says that something else stands where what should.
func (c *Cursor) Expected(what string) *Diagnostic {
	found := "the end of the line"
	if c.AtEnd() {
		found = "the end of the file"
	} else if !c.AtLineEnd() {
		r, _ := utf8.DecodeRuneInString(c.Rest())
		found = fmt.Sprintf("%+q", r)
	}
	return c.At(c.Pos, "expected %s, found %s", what, found)
}

// IsDigit reports whether b is a decimal digit.
func IsDigit(b byte) bool { return '0' <= b && b <= '9' }

// maxQuoted is how many bytes of the input a message repeats.
const maxQuoted = 80

// Clip shortens a piece of the input for use in a message.
func Clip(text string) string {
	if len(text) <= maxQuoted {
		return text
	}
	return strings.ToValidUTF8(text[:maxQuoted], "") + "..."
}
