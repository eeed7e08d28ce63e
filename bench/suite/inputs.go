package suite

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

var errNoFormat = errors.New("reads no format that can express the model")

// inputs returns the files that put a question to a tool.
func (p *planner) inputs(t Tool, m *model, q question) (modelPath, queryPath string, err error) {
	takesQuery := t.takes("{query}")
	_, extension := splitName(m.path)
	native := len(t.Formats) == 0 || slices.ContainsFunc(load.Formats(), func(f load.Format) bool {
		return slices.Contains(t.Formats, f.Name) && slices.Contains(f.Extensions, extension)
	})
	standard, unknown := check.FindStandard(q.kind)
	same := func(name string) string { return name }
	names := xmlWriter{same, same}
	switch {
	case native:
		modelPath, err = p.copyOf(m, copyKey{})
	case m.Net != nil && q.formula != nil && takesQuery:
		modelPath, err = p.convert(m, t.Formats, true)
		names = numberedNames(m.Net)
	case m.Net != nil && unknown == nil && (!standard.STGOnly || slices.Contains(t.Formats, "g")):
		modelPath, err = p.convert(m, t.Formats, false)
	default:
		err = errNoFormat
	}
	switch {
	case err != nil || !takesQuery:
	case t.Query != "":
		queryPath = p.store("query", t.Query)
	case q.kind == reachKind:
		queryPath = p.store("query.reach", q.text)
	case q.formula == nil:
		err = errors.New("has no query for the property")
	case native && isXML(q.text):
		queryPath = p.store("formula.xml", q.text)
	default:
		var text string
		if text, err = names.document(q.formula); err == nil {
			queryPath = p.store("formula.xml", text)
		}
	}
	return modelPath, queryPath, err
}

// copyKey names a form of a model. The zero value is its own text, not compressed.
type copyKey struct {
	format   string
	numbered bool
}

type copied struct {
	path string
	err  error
}

func (p *planner) convert(m *model, formats List, numbered bool) (path string, err error) {
	for _, format := range formats {
		if path, err = p.copyOf(m, copyKey{format, numbered}); err == nil {
			break
		}
	}
	return path, err
}

func (p *planner) copyOf(m *model, key copyKey) (string, error) {
	c, known := m.copies[key]
	if !known {
		c.path, c.err = p.writeCopy(m, key)
		m.copies[key] = c
	}
	return c.path, c.err
}

func (p *planner) writeCopy(m *model, key copyKey) (string, error) {
	if _, extension := splitName(m.path); key.format == "" && isCompressed(m.path) {
		return p.store("model"+extension, source.Must(readText(m.path)).Text), nil
	} else if key.format == "" {
		return m.file, nil
	}
	from := m.Model
	if key.numbered {
		net, err := numbered(m.Net)
		if err != nil {
			return "", errNoFormat
		}
		from = &load.Model{Net: net}
	}
	conversion, err := from.Convert(p.ctx, m.name, key.format)
	if err != nil {
		return "", errNoFormat
	}
	var text strings.Builder
	must(conversion.Write(&text))
	return p.store("model."+key.format, text.String()), nil
}

func numberedNames(net *petri.Net) xmlWriter {
	return xmlWriter{numbering("p", net.PlaceNamed), numbering("t", net.TransitionNamed)}
}

func numbering[Node ~int32](prefix string, find func(string) (Node, bool)) func(string) string {
	return func(name string) string {
		node, found := find(name)
		if !found {
			source.Abort(errNoXML)
		}
		return fmt.Sprint(prefix, node)
	}
}

// numbered returns a net with names that every format keeps, and one initial marking: a new transition supplies each
// place whose start is open. It reaches the same markings, since tokens that come late could have been there all along.
// It does not have the same deadlocks, and the argument fails where a place is tested for zero.
func numbered(net *petri.Net) (*petri.Net, error) {
	if net.Assignments || net.OpenStart && net.Inhibitors {
		return nil, errNoFormat
	}
	b := petri.NewBuilder("net")
	for p, info := range net.Places {
		b.Place(fmt.Sprint("p", p), info.Initial)
	}
	for i, info := range net.Transitions {
		t := b.Transition(fmt.Sprint("t", i))
		for kind, arcs := range [][]petri.Arc{petri.In: info.In, petri.Out: info.Out, petri.Read: info.Read, petri.Inhibit: info.Inhibit} {
			for _, a := range arcs {
				b.Arc(petri.ArcKind(kind), t, a.Place, a.Weight)
			}
		}
	}
	for p, info := range net.Places {
		if info.Extra == 0 {
			continue
		}
		supply := b.Transition(fmt.Sprint("supply", p))
		if b.Arc(petri.Out, supply, petri.Place(p), 1); info.Extra != petri.Unlimited {
			b.Arc(petri.In, supply, b.Place(fmt.Sprint("stock", p), info.Extra), 1)
		}
	}
	return b.Build()
}
