package pnml

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/reachsat/reachsat/frontends/source"
)

// maxDepth bounds recursion. Real files nest a dozen elements deep.
const maxDepth = 1000

// element is a start tag. Namespaces are ignored, since tools disagree on them.
type element struct {
	at         source.Offset
	name       string
	attributes []xml.Attr
}

func (e element) attribute(name string) string {
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// document walks the elements of an XML file in one pass.
type document struct {
	*source.File
	decoder *xml.Decoder
	open    []string
}

func newDocument(file *source.File) document {
	decoder := xml.NewDecoder(strings.NewReader(file.Text))
	// The text is UTF-8 by now, whatever its declaration says.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	return document{File: file, decoder: decoder}
}

func (d *document) offset() source.Offset { return source.Offset(d.decoder.InputOffset()) }

// children calls visit, which must read the child to its end, for each child of the open element
// or, at the top, of the file.
func (d *document) children(visit func(element) error) error { return d.content(visit, nil) }

// content is like children, and also appends the character data between them to text.
func (d *document) content(visit func(element) error, text *strings.Builder) error {
	for {
		at := d.offset()
		// RawToken saves resolving namespaces, but leaves the matching of tags to us.
		token, err := d.decoder.RawToken()
		if err != nil {
			return d.failure(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(d.open) == maxDepth {
				return d.At(at, "elements are nested more than %d deep", maxDepth)
			}
			d.open = append(d.open, token.Name.Local)
			if err := visit(element{at, token.Name.Local, token.Attr}); err != nil {
				return err
			}
		case xml.EndElement:
			return d.close(at, token.Name.Local)
		case xml.CharData:
			if text != nil {
				text.Write(token)
			}
		}
	}
}

func (d *document) close(at source.Offset, name string) error {
	last := len(d.open) - 1
	if last < 0 {
		return d.At(at, "</%s> closes nothing", source.Clip(name))
	}
	if d.open[last] != name {
		return d.At(at, "expected </%s>, found </%s>", source.Clip(d.open[last]), source.Clip(name))
	}
	d.open = d.open[:last]
	return nil
}

// failure describes an error of the decoder. It returns nil for a proper end of the file.
func (d *document) failure(err error) error {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return d.At(d.offset(), "malformed XML: %s", source.Clip(syntax.Msg))
	}
	if !errors.Is(err, io.EOF) {
		return d.At(d.offset(), "%s", source.Clip(err.Error()))
	}
	if len(d.open) > 0 {
		return d.At(d.offset(), "the file ends inside <%s>; it may be truncated", source.Clip(d.open[len(d.open)-1]))
	}
	return nil
}

func (d *document) skip(element) error { return d.children(d.skip) }

func (d *document) required(e element, attribute string) (string, error) {
	value := e.attribute(attribute)
	if value == "" {
		return "", d.At(e.at, "<%s> needs the attribute %q", e.name, attribute)
	}
	return value, nil
}
