package formula

import (
	"fmt"
	"strconv"
	"strings"
)

// Text spells the formula, without its ID, in the syntax of LoLA. Names that LoLA cannot spell are in quotes.
func (f *Formula) Text() string {
	var w writer
	w.WriteString([...]string{Possibly: "EF (", Always: "AG (", Bound: "MAX("}[f.Kind])
	if f.Kind == Bound {
		w.sum(f.Body.Terms)
	} else {
		w.condition(f.Body)
	}
	w.WriteString(")")
	return w.String()
}

type writer struct{ strings.Builder }

func (w *writer) condition(e Expr) {
	switch e.Op {
	case And:
		w.join(" AND ", "TRUE", e.Parts)
	case Or:
		w.join(" OR ", "FALSE", e.Parts)
	case Xor:
		w.join(" XOR ", "FALSE", e.Parts)
	case Not:
		w.WriteString("NOT ")
		w.join("", "", e.Parts)
	case Deadlock:
		w.WriteString("DEADLOCK")
	case Initial:
		w.WriteString("INITIAL")
	case Fireable:
		for i, t := range e.Terms {
			if i > 0 {
				w.WriteString(" OR ")
			}
			fmt.Fprintf(w, "FIREABLE(%s)", spell(t.Name))
		}
	default:
		w.sum(e.Terms)
		w.WriteString([...]string{AtLeast: " >= ", AtMost: " <= ", Equal: " = "}[e.Op])
		w.WriteString(strconv.FormatInt(int64(e.Constant), 10))
	}
}

func (w *writer) join(connective, empty string, parts []Expr) {
	if len(parts) == 0 {
		w.WriteString(empty)
	}
	for i, part := range parts {
		if i > 0 {
			w.WriteString(connective)
		}
		w.WriteString("(")
		w.condition(part)
		w.WriteString(")")
	}
}

func (w *writer) sum(terms []Term) {
	if len(terms) == 0 {
		w.WriteString("0")
	}
	for i, t := range terms {
		switch {
		case i > 0 && t.Weight < 0:
			w.WriteString(" - ")
			t.Weight = -t.Weight
		case i > 0:
			w.WriteString(" + ")
		}
		if t.Weight != 1 {
			fmt.Fprintf(w, "%d * ", t.Weight)
		}
		w.WriteString(spell(t.Name))
	}
}

func spell(name string) string {
	if isBareName(name) {
		return name
	}
	return strconv.Quote(name)
}
