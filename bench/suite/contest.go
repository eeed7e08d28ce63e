package suite

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"strings"

	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/source/markup"
)

func isXML(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "<") }

func propertySet(property string) string {
	return "<?xml version=\"1.0\"?>\n<property-set xmlns=\"http://mcc.lip6.fr/\">\n" + property + "\n</property-set>\n"
}

// splitXML returns a document for each property of a contest file, spelled as it is there, or nil for a LoLA file.
func splitXML(file *source.File) (documents []string) {
	if !isXML(file.Text) {
		return nil
	}
	d := &markup.Document{File: file}
	must(d.Children(func(markup.Element) error {
		return d.Children(func(property markup.Element) error {
			err := d.Skip(property)
			documents = append(documents, propertySet(file.Text[property.At:d.Offset()]))
			return err
		})
	}))
	return documents
}

// xmlWriter spells a formula for the contest's tools, with other names for the nodes.
type xmlWriter struct{ place, transition func(name string) string }

var errNoXML = errors.New("needs the formula in XML, which cannot express it")

// maxWeight limits how often a place is repeated, since the contest's sums have no weights.
const maxWeight = 1000

func element(name string, children ...string) string {
	return "<" + name + ">" + strings.Join(children, "") + "</" + name + ">"
}

func (w xmlWriter) document(f *formula.Formula) (text string, err error) {
	err = source.Attempt(func() {
		switch f.Kind {
		case formula.Possibly:
			text = element("exists-path", element("finally", w.condition(f.Body)))
		case formula.Always:
			text = element("all-paths", element("globally", w.condition(f.Body)))
		case formula.Bound:
			if w.places(f.Body.Terms, -1) != "" {
				source.Abort(errNoXML)
			}
			text = element("place-bound", w.places(f.Body.Terms, 1))
		}
	})
	id := element("id", html.EscapeString(cmp.Or(f.ID, "formula")))
	return propertySet(element("property", id, element("description", "-"), element("formula", text))), err
}

func (w xmlWriter) condition(e formula.Expr) string {
	var parts []string
	for _, part := range e.Parts {
		parts = append(parts, w.condition(part))
	}
	switch e.Op {
	case formula.And:
		return connect("conjunction", "<true/>", parts)
	case formula.Or:
		return connect("disjunction", "<false/>", parts)
	case formula.Not:
		return element("negation", parts...)
	case formula.Deadlock:
		return "<deadlock/>"
	case formula.Fireable:
		for _, t := range e.Terms {
			parts = append(parts, element("transition", html.EscapeString(w.transition(t.Name))))
		}
		return element("is-fireable", parts...)
	case formula.AtMost:
		return element("integer-le", w.side(e, 1), w.side(e, -1))
	case formula.AtLeast:
		return element("integer-le", w.side(e, -1), w.side(e, 1))
	case formula.Equal:
		return element("integer-eq", w.side(e, 1), w.side(e, -1))
	}
	source.Abort(errNoXML)
	return ""
}

func connect(connective, empty string, parts []string) string {
	if len(parts) < 2 {
		return cmp.Or(strings.Join(parts, ""), empty)
	}
	return element(connective, parts...)
}

// side is what stands left (1) or right (-1) in a comparison once nothing in it is negative.
func (w xmlWriter) side(e formula.Expr, sign petri.Tokens) string {
	var parts []string
	if places := w.places(e.Terms, sign); places != "" {
		parts = append(parts, element("tokens-count", places))
	}
	if constant := -sign * e.Constant; constant > 0 {
		parts = append(parts, element("integer-constant", fmt.Sprint(constant)))
	}
	return connect("integer-sum", element("integer-constant", "0"), parts)
}

func (w xmlWriter) places(terms []formula.Term, sign petri.Tokens) string {
	var text strings.Builder
	for _, t := range terms {
		if sign*t.Weight > maxWeight {
			source.Abort(errNoXML)
		}
		text.WriteString(strings.Repeat(element("place", html.EscapeString(w.place(t.Name))), int(max(sign*t.Weight, 0))))
	}
	return text.String()
}
