package mist

import (
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

func findToken(f *source.File, from int) (start, end int) {
	start = f.SkipLineComments(from)
	rest := f.Text[start:]
	if word := source.Word(rest); word != "" {
		return start, start + len(word)
	}
	if strings.HasPrefix(rest, ">=") || strings.HasPrefix(rest, "->") {
		return start, start + 2
	}
	return start, start + min(1, len(rest))
}

// IsName reports whether the format can spell a name.
func IsName(token string) bool {
	switch token {
	case "vars", "rules", "init", "target", "invariants", "true", "in":
		return false
	}
	return token != "" && source.Word(token) == token && !source.IsDigit(token[0])
}

// list reads one or more items with commas between them.
func (r *reader) list(item func()) {
	for item(); r.Accept(","); {
		item()
	}
}

func (r *reader) variable() petri.Place {
	p, known := r.builder.Draft().PlaceNamed(r.Token)
	if !known {
		if !IsName(r.Token) {
			r.Unexpected("a variable")
		}
		r.AbortAt(r.Start, "variable %q is not declared%s", source.Clip(r.Token), source.Hint{Name: r.Token, Known: slices.Values(r.builder.Draft().PlaceNames())})
	}
	r.Advance()
	return p
}

func (r *reader) number() petri.Tokens {
	return petri.Tokens(r.Number("a constant", 0, int64(petri.MaxTokens)))
}

// interval is a range of values. Its upper end may be [petri.Unlimited].
type interval struct{ least, most petri.Tokens }

var anyValue = interval{0, petri.Unlimited}

func (i *interval) narrow(other interval) {
	i.least, i.most = max(i.least, other.least), min(i.most, other.most)
}

// condition says that the variable of a term lies in the interval.
func (i interval) condition(variable formula.Term) formula.Expr {
	terms := []formula.Term{variable}
	compare := func(op formula.Op, bound petri.Tokens) formula.Expr {
		return formula.Expr{Op: op, At: variable.At, Terms: terms, Constant: bound}
	}
	switch i.most {
	case i.least:
		return compare(formula.Equal, i.least)
	case petri.Unlimited:
		return compare(formula.AtLeast, i.least)
	}
	return formula.Expr{Op: formula.And, Parts: []formula.Expr{compare(formula.AtLeast, i.least), compare(formula.AtMost, i.most)}}
}

// Between returns the condition of a target that a place holds from least to most tokens, which may be petri.Unlimited.
func Between(place string, least, most petri.Tokens) formula.Expr {
	return interval{least, most}.condition(formula.Term{Name: place, Weight: 1})
}

// atom reads a condition on one variable.
func (r *reader) atom() (petri.Place, interval) {
	p, allowed := r.variable(), anyValue
	switch {
	case r.Accept(">="):
		allowed.least = r.number()
	case r.Accept("="):
		allowed.least = r.number()
		allowed.most = allowed.least
	case r.Accept("in"):
		r.Expect("[")
		allowed.least = r.number()
		r.Expect(",")
		allowed.most = r.number()
		r.Expect("]")
	default:
		r.Unexpected("'>=', '=' or 'in'")
	}
	return p, allowed
}
