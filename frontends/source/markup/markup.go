// Package markup walks the elements of an XML text in one pass, without copying it.
// It is several times as fast as encoding/xml, and reading is most of the time that an easy question takes.
// It opens no file.
package markup

import (
	"strings"

	"github.com/reachsat/reachsat/frontends/source"
)

// maxDepth bounds recursion. Real files nest some dozens of elements deep.
const maxDepth = 1000

// Element is a start tag. Namespaces are ignored, since tools disagree on them.
type Element struct {
	At         source.Offset
	Name       string
	Attributes []Attribute // valid until the element has been read to its end
}

// Attribute is a name and a value in a start tag.
type Attribute struct{ Name, Value string }

// Attribute returns the value of an attribute, or "".
func (e Element) Attribute(name string) string {
	for _, a := range e.Attributes {
		if a.Name == name {
			return a.Value
		}
	}
	return ""
}

// Document is a position in an XML text. Its errors are of type [*source.Diagnostic].
type Document struct {
	*source.File
	pos        int
	open       []string
	empty      bool        // the open element was written <like/>
	attributes []Attribute // of the open elements
}

// Offset returns how far the text has been read.
func (d *Document) Offset() source.Offset { return source.Offset(d.pos) }

// Parent returns the name of the element around the open one, which must have one.
func (d *Document) Parent() string { return d.open[len(d.open)-2] }

// Children calls visit, which must read the child to its end, for each child of the open element
// or, at the top, of the file.
func (d *Document) Children(visit func(Element) error) error { return d.content(visit, nil) }

// Content is like Children, and returns the character data between them.
func (d *Document) Content(visit func(Element) error) (string, error) {
	var text characters
	err := d.content(visit, &text)
	return text.String(), err
}

// Skip reads an element to its end.
func (d *Document) Skip(Element) error { return d.Children(d.Skip) }

// Required returns the value of an attribute that must not be missing or empty.
func (d *Document) Required(e Element, attribute string) (string, error) {
	value := e.Attribute(attribute)
	if value == "" {
		return "", d.At(e.At, "<%s> needs the attribute %q", e.Name, attribute)
	}
	return value, nil
}

func (d *Document) content(visit func(Element) error, text *characters) error {
	if d.empty {
		d.empty, d.open = false, d.open[:len(d.open)-1]
		return nil
	}
	for {
		length := 0
		if rest := d.Text[d.pos:]; rest == "" || rest[0] != '<' { // tags mostly follow each other, and a call costs more
			length = strings.IndexByte(rest, '<')
		}
		if length < 0 || d.pos+length+1 == len(d.Text) {
			return d.end(length >= 0)
		}
		if text != nil && length > 0 {
			data, err := d.unescape(d.pos, d.pos+length)
			if err != nil {
				return err
			}
			text.add(data)
		}
		d.pos += length
		var err error
		switch d.Text[d.pos+1] {
		case '/':
			return d.endTag()
		case '!', '?':
			err = d.special(text)
		default:
			err = d.child(visit)
		}
		if err != nil {
			return err
		}
	}
}

func (d *Document) child(visit func(Element) error) error {
	if len(d.open) == maxDepth {
		return d.At(d.Offset(), "elements are nested more than %d deep", maxDepth)
	}
	outer := len(d.attributes)
	e, err := d.startTag()
	if err != nil {
		return err
	}
	d.open = append(d.open, e.Name)
	err = visit(e)
	d.attributes = d.attributes[:outer]
	return err
}

// end returns nil for a proper end of the file.
func (d *Document) end(inTag bool) error {
	d.pos = len(d.Text)
	switch {
	case len(d.open) > 0:
		return d.At(d.Offset(), "the file ends inside <%s>; it may be truncated", source.Clip(d.open[len(d.open)-1]))
	case inTag:
		return d.At(d.Offset(), "the file ends inside a tag; it may be truncated")
	}
	return nil
}

// characters joins pieces of text. One piece, which is usual, is not copied.
type characters struct {
	first  string
	joined []byte
}

func (c *characters) add(piece string) {
	switch {
	case c.first == "":
		c.first = piece
	case c.joined == nil:
		c.joined = []byte(c.first + piece)
	default:
		c.joined = append(c.joined, piece...)
	}
}

func (c *characters) String() string {
	if c.joined == nil {
		return c.first
	}
	return string(c.joined)
}
