package markup

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/reachsat/reachsat/frontends/source"
)

var nameBytes = source.NewClass(func(b byte) bool {
	return source.IsWordByte(b) || b == '-' || b == '.' || b >= utf8.RuneSelf
})

func (d *Document) expected(what string) error {
	if d.pos == len(d.Text) {
		return d.end(true)
	}
	found, _ := utf8.DecodeRuneInString(d.Text[d.pos:])
	return d.At(d.Offset(), "malformed XML: expected %s, found %+q", what, found)
}

func (d *Document) accept(b byte) bool {
	if d.pos == len(d.Text) || d.Text[d.pos] != b {
		return false
	}
	d.pos++
	return true
}

func (d *Document) skipSpace() {
	for d.pos < len(d.Text) && d.Text[d.pos] <= ' ' {
		d.pos++
	}
}

// name reads a name and drops its namespace.
func (d *Document) name() string {
	for {
		name := nameBytes.Prefix(d.Text[d.pos:])
		if d.pos += len(name); !d.accept(':') {
			return name
		}
	}
}

func (d *Document) startTag() (Element, error) {
	e, outer := Element{At: d.Offset()}, len(d.attributes)
	d.pos++
	if e.Name = d.name(); e.Name == "" {
		return e, d.expected("the name of an element")
	}
	for {
		d.skipSpace()
		d.empty = d.accept('/')
		if d.accept('>') {
			e.Attributes = d.attributes[outer:]
			return e, nil
		}
		if d.empty {
			return e, d.expected("'>'")
		}
		if err := d.attribute(); err != nil {
			return e, err
		}
	}
}

func (d *Document) attribute() error {
	name := d.name()
	if name == "" {
		return d.expected("an attribute or '>'")
	}
	if d.skipSpace(); !d.accept('=') {
		return d.expected("'='")
	}
	if d.skipSpace(); !d.accept('"') && !d.accept('\'') {
		return d.expected("a value in quotes")
	}
	start, quote, escaped := d.pos, d.Text[d.pos-1], false
	end := start
	for text := d.Text; end < len(text) && text[end] != quote && text[end] != '<'; end++ {
		escaped = escaped || text[end] == '&'
	}
	if d.pos = end; !d.accept(quote) {
		return d.expected("the closing quote")
	}
	value := d.Text[start:end]
	var err error
	if escaped {
		value, err = d.unescape(start, end)
	}
	d.attributes = append(d.attributes, Attribute{name, value})
	return err
}

func (d *Document) endTag() error {
	at := d.Offset()
	d.pos += len("</")
	last := len(d.open) - 1
	if last >= 0 { // comparing is faster than scanning
		if rest, closes := strings.CutPrefix(d.Text[d.pos:], d.open[last]); closes && strings.HasPrefix(rest, ">") {
			d.pos, d.open = len(d.Text)-len(rest)+len(">"), d.open[:last]
			return nil
		}
	}
	name := d.name()
	if d.skipSpace(); !d.accept('>') {
		return d.expected("'>'")
	}
	if last < 0 {
		return d.At(at, "</%s> closes nothing", source.Clip(name))
	}
	if d.open[last] != name {
		return d.At(at, "expected </%s>, found </%s>", source.Clip(d.open[last]), source.Clip(name))
	}
	d.open = d.open[:last]
	return nil
}

// special reads what starts with "<!" or "<?".
func (d *Document) special(text *characters) error {
	for _, kind := range [...]struct {
		open, close string
		isText      bool
	}{{"<!--", "-->", false}, {"<![CDATA[", "]]>", true}, {"<?", "?>", false}} {
		rest, found := strings.CutPrefix(d.Text[d.pos:], kind.open)
		if !found {
			continue
		}
		inside, rest, closed := strings.Cut(rest, kind.close)
		if !closed {
			return d.At(d.Offset(), "malformed XML: %s is not closed by %s", kind.open, kind.close)
		}
		if d.pos = len(d.Text) - len(rest); kind.isText && text != nil {
			text.add(inside)
		}
		return nil
	}
	return d.declaration()
}

// declaration skips one such as <!DOCTYPE ...>, with those that are nested between its brackets.
func (d *Document) declaration() error {
	var quote byte
	nested := false
	for d.pos += len("<!"); d.pos < len(d.Text); d.pos++ {
		switch b := d.Text[d.pos]; {
		case b == quote:
			quote = 0
		case quote != 0:
		case b == '"' || b == '\'':
			quote = b
		case strings.HasPrefix(d.Text[d.pos:], "<!--"):
			comment, _, _ := strings.Cut(d.Text[d.pos:], "-->")
			d.pos += len(comment) - 1
		case b == '[' || b == ']':
			nested = b == '['
		case b == '>' && !nested:
			d.pos++
			return nil
		}
	}
	return d.end(true)
}

// unescape returns a part of the text with its references replaced.
func (d *Document) unescape(start, end int) (string, error) {
	var text characters
	for {
		plain, rest, found := strings.Cut(d.Text[start:end], "&")
		if text.add(plain); !found {
			return text.String(), nil
		}
		name, rest, closed := strings.Cut(rest, ";")
		character, known := entity(name)
		if !closed || !known {
			return "", d.At(source.Offset(start+len(plain)), "malformed XML: invalid character entity &%s", source.Clip(name))
		}
		text.add(string(character))
		start = end - len(rest)
	}
}

func entity(name string) (rune, bool) {
	for i, known := range [...]string{"lt", "gt", "amp", "apos", "quot"} {
		if name == known {
			return rune(`<>&'"`[i]), true
		}
	}
	digits, numeric := strings.CutPrefix(name, "#")
	base := 10
	if hex, found := strings.CutPrefix(digits, "x"); found {
		digits, base = hex, 16
	}
	code, err := strconv.ParseUint(digits, base, 31)
	return rune(code), numeric && err == nil && code != 0 && utf8.ValidRune(rune(code))
}
