package reach

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
)

// value is the result of an expression. It carries no type, since the tree has them, and it never
// changes. The zero value is false, 0, the empty string and the empty set.
type value struct {
	number int64 // an integer, the number of a node, or the negation of a term
	parts  *parts
}

type parts struct {
	text  string
	sum   petri.Sum // of an integer that depends on the state
	items []value   // of a tuple; or of a set, distinct and in the order of compare
}

func scalar[N ~int | ~int32 | ~int64](n N) value { return value{number: int64(n)} }

// termValue negates the term, so that false orders before true.
func termValue(t logic.Term) value { return value{number: int64(t.Not())} }

func boolValue(b bool) value { return termValue(logic.Constant(b)) }

func stringValue(text string) value {
	if text == "" {
		return value{}
	}
	return value{parts: &parts{text: text}}
}

func (v value) term() logic.Term { return logic.Term(v.number).Not() }

func (v value) text() string {
	if v.parts == nil {
		return ""
	}
	return v.parts.text
}

func (v value) items() []value {
	if v.parts == nil {
		return nil
	}
	return v.parts.items
}

// compare orders the values of one type: nodes by number, and the others lexicographically.
func compare(a, b value) int {
	if a.parts == b.parts {
		return cmp.Compare(a.number, b.number)
	}
	if order := strings.Compare(a.text(), b.text()); order != 0 {
		return order
	}
	return slices.CompareFunc(a.items(), b.items(), compare)
}

// substring returns the bytes from first to last, both included, as far as the text has them.
func substring(text string, first, last int64) string {
	first, last = max(first, 0), min(last, int64(len(text))-1)
	if first > last {
		return ""
	}
	return text[first : last+1]
}
