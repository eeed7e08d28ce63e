package formula

import (
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/source/markup"
)

type xmlReader struct{ markup.Document }

func readXML(file *source.File) (formulas []*Formula) {
	r := &xmlReader{markup.Document{File: file}}
	r.each(func(set markup.Element) {
		r.expect(set, "property-set")
		r.each(func(e markup.Element) { formulas = append(formulas, r.property(e)) })
	})
	if len(formulas) == 0 {
		r.AbortAt(r.Offset(), "the file ends without a <property> inside a <property-set> element")
	}
	return formulas
}

// each reads the children of the open element, and returns the text between them.
func (r *xmlReader) each(read func(markup.Element)) string {
	return strings.TrimSpace(source.Must(r.Content(func(e markup.Element) error { read(e); return nil })))
}

// operands reads the children of an element: at least one, or exactly so many unless want is 0.
func operands[T any](r *xmlReader, parent markup.Element, want int, read func(markup.Element) T) (list []T) {
	if err := r.Children(func(e markup.Element) error { list = append(list, read(e)); return nil }); err != nil {
		source.Abort(err)
	}
	switch {
	case want > 0 && len(list) != want:
		r.AbortAt(parent.At, "<%s> holds %d elements, but must hold %d", parent.Name, len(list), want)
	case len(list) == 0:
		r.AbortAt(parent.At, "<%s> is empty", parent.Name)
	}
	return list
}

// text reads an element that has no children.
func (r *xmlReader) text() string {
	return r.each(func(e markup.Element) { r.unexpected(e, "no element") })
}

func (r *xmlReader) expect(e markup.Element, name string) {
	if e.Name != name {
		r.unexpected(e, "<"+name+">")
	}
}

func (r *xmlReader) unexpected(e markup.Element, what string) {
	if slices.Contains([]string{"all-paths", "exists-path", "globally", "finally", "next", "until", "release", "is-live"}, e.Name) {
		refuseTemporal(r.File, e.At, "<"+e.Name+"> in this position")
	}
	r.AbortAt(e.At, "expected %s, found <%s>", what, source.Clip(e.Name))
}

func (r *xmlReader) property(property markup.Element) (f *Formula) {
	r.expect(property, "property")
	var id string
	r.each(func(e markup.Element) {
		switch e.Name {
		case "id":
			id = r.text()
		case "formula":
			if f != nil {
				r.AbortAt(e.At, "the property has a second <formula>")
			}
			f = operands(r, e, 1, r.formula)[0]
		default:
			source.Must(e, r.Skip(e))
		}
	})
	if f == nil {
		r.AbortAt(property.At, "the property has no <formula>")
	}
	f.ID = id
	return f
}

func (r *xmlReader) formula(e markup.Element) *Formula {
	quantified := func(kind Kind, modality string) *Formula {
		return &Formula{Kind: kind, File: r.File, Body: operands(r, e, 1, func(path markup.Element) Expr {
			r.expect(path, modality)
			return operands(r, path, 1, r.condition)[0]
		})[0]}
	}
	switch e.Name {
	case "exists-path":
		return quantified(Possibly, "finally")
	case "all-paths":
		return quantified(Always, "globally")
	case "negation":
		return operands(r, e, 1, r.formula)[0].negated(e.At)
	case "place-bound":
		return &Formula{Kind: Bound, File: r.File, Body: Expr{At: e.At, Terms: r.names(e, "place")}}
	}
	r.unexpected(e, "<exists-path>, <all-paths> or <place-bound>")
	return nil
}

func (r *xmlReader) names(list markup.Element, kind string) []Term {
	return operands(r, list, 0, func(e markup.Element) Term {
		r.expect(e, kind)
		return Term{r.text(), e.At, 1}
	})
}

var (
	xmlConnectives = map[string]Op{"conjunction": And, "disjunction": Or}
	xmlConstants   = map[string]Op{"true": And, "false": Or, "deadlock": Deadlock}
	xmlRelations   = map[string]relation{
		"integer-le": {AtMost, false}, "integer-ge": {AtLeast, false}, "integer-eq": {Equal, false},
		"integer-gt": {AtMost, true}, "integer-lt": {AtLeast, true}, "integer-ne": {Equal, true},
	}
)

func (r *xmlReader) condition(e markup.Element) Expr {
	if relation, ok := xmlRelations[e.Name]; ok {
		sides := operands(r, e, 2, r.integer)
		return relation.between(r.File, e.At, sides[0], sides[1])
	}
	if op, ok := xmlConnectives[e.Name]; ok {
		return Expr{Op: op, At: e.At, Parts: operands(r, e, 0, r.condition)}
	}
	if op, ok := xmlConstants[e.Name]; ok {
		r.text()
		return Expr{Op: op, At: e.At}
	}
	switch e.Name {
	case "negation":
		return operands(r, e, 1, r.condition)[0].Negated()
	case "is-fireable":
		return Expr{Op: Fireable, At: e.At, Terms: r.names(e, "transition")}
	}
	r.unexpected(e, "a condition, such as <conjunction>, <integer-le> or <is-fireable>")
	return Expr{}
}

func (r *xmlReader) integer(e markup.Element) (value linear) {
	switch e.Name {
	case "integer-constant":
		value.constant = source.Must(source.Number(r.File, e.At, r.text(), "a constant", -petri.MaxTokens, petri.MaxTokens))
	case "tokens-count":
		value.terms = r.names(e, "place")
	case "integer-sum":
		for _, part := range operands(r, e, 0, r.integer) {
			value.add(r.File, e.At, 1, part)
		}
	case "integer-difference":
		parts := operands(r, e, 2, r.integer)
		value = parts[0]
		value.add(r.File, e.At, -1, parts[1])
	default:
		r.unexpected(e, "<integer-constant>, <tokens-count>, <integer-sum> or <integer-difference>")
	}
	return value
}
