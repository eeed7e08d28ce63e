package mist

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

var wordBytes = source.NewClass(source.IsWordByte)

func findToken(f *source.File, from int) (start, end int) {
	text := f.Text
	for start = from; start < len(text); start++ {
		switch b := text[start]; {
		case wordBytes[b]:
			return start, start + len(wordBytes.Prefix(text[start:]))
		case b == '#':
			for start+1 < len(text) && text[start+1] != '\n' && text[start+1] != '\r' {
				start++
			}
		case b <= ' ':
		case start+1 < len(text) && (text[start:start+2] == ">=" || text[start:start+2] == "->"):
			return start, start + 2
		default:
			return start, start + 1
		}
	}
	return start, start
}

func isName(token string) bool {
	switch token {
	case "vars", "rules", "init", "target", "invariants", "true", "in":
		return false
	}
	return wordBytes.Spells(token) && !source.IsDigit(token[0])
}

// list reads one or more items with commas between them.
func (r *reader) list(item func()) {
	for item(); r.Accept(","); {
		item()
	}
}

func (r *reader) variable() petri.Place {
	p, known := r.places[r.Token]
	if !known {
		if !isName(r.Token) {
			r.Unexpected("a variable")
		}
		r.AbortAt(r.Start, "variable %q is not declared%s", source.Clip(r.Token), source.Hint{Name: r.Token, Known: source.Keys(r.places)})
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
