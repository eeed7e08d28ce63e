package pep

import (
	"math"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// valueType is what follows the letter of an attribute.
type valueType uint8

const (
	unknownValue valueType = iota
	flagValue
	numberValue
	pairValue
	stringValue
	nameValue
	positionValue
	tokensValue
	weightValue
	capacityValue
)

// A fieldSet gives the type of the field that starts with a byte.
type fieldSet func(first byte) valueType

func defaultFields(first byte) valueType {
	switch first {
	case 's', 't', 'c', 'v':
		return numberValue
	case 'n', 'N', 'a', 'A':
		return pairValue
	}
	return unknownValue
}

func nodeFields(first byte) valueType {
	switch first {
	case '"', '\'':
		return nameValue
	case '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return positionValue
	case 'b', 'u', 'R', 'T':
		return stringValue
	}
	return defaultFields(first)
}

func placeFields(first byte) valueType {
	switch first {
	case 'M':
		return tokensValue
	case 'k':
		return capacityValue
	case 'm':
		return numberValue
	case 'Z', 'z', 'y':
		return stringValue
	case 'B':
		return pairValue
	case 'e', 'x':
		return flagValue
	}
	return nodeFields(first)
}

func transitionFields(first byte) valueType {
	switch first {
	case 'P', 'g', 'i':
		return stringValue
	case 'h', 'H', 'j':
		return pairValue
	case 'S', 'r':
		return flagValue
	}
	return nodeFields(first)
}

func arcFields(first byte) valueType {
	switch first {
	case 'w':
		return weightValue
	case 'p':
		return stringValue
	case 'J', ',', 'q', 'Q':
		return pairValue
	}
	return defaultFields(first)
}

// record holds the fields of a line that matter. A field that is absent is zero.
type record struct {
	id           nodeID
	hasID, named bool
	name         string
	count        petri.Tokens // the tokens of a place or the weight of an arc
}

// fields reads the rest of a line.
func (r *reader) fields(known fieldSet) (rec record, err error) {
	for r.SkipBlanks(); err == nil && !r.atRecordEnd(); r.SkipBlanks() {
		err = r.field(known(r.Peek()), &rec)
	}
	return rec, err
}

func (r *reader) field(kind valueType, rec *record) (err error) {
	at := r.Pos
	switch kind {
	case unknownValue:
		return r.Expected("an attribute of this section")
	case nameValue:
		if rec.named {
			return r.At(at, "a second name; each node needs a line of its own")
		}
		rec.named = true
		rec.name, err = r.quoted()
		return err
	case positionValue:
		return r.idOrPosition(rec)
	}
	r.Pos++
	r.SkipBlanks()
	switch kind {
	case numberValue:
		_, err = r.integer()
	case pairValue:
		err = r.pair()
	case stringValue:
		_, err = r.quoted()
	case tokensValue:
		rec.count, err = r.count("a token count", 0)
	case weightValue:
		rec.count, err = r.count("a weight", 1)
	case capacityValue:
		// Tools disagree on whether a capacity blocks firing, so either reading could be wrong.
		if capacity, err := r.count("a capacity", 0); err != nil || capacity == 0 {
			return err
		}
		return r.At(at, "place capacities are not supported; remove this one if it never blocks a transition, or else add a complementary place")
	}
	return err
}

func (r *reader) idOrPosition(rec *record) (err error) {
	at := r.Pos
	if _, err := r.integer(); err != nil {
		return err
	}
	r.SkipBlanks()
	isPosition := r.Peek() == '@'
	r.Pos = at
	if isPosition {
		return r.pair()
	}
	if rec.hasID {
		return r.At(at, "a second id; each node needs a line of its own")
	}
	rec.hasID = true
	rec.id, err = r.id()
	return err
}

func (r *reader) integer() (string, error) {
	at := r.Pos
	r.Accept('-')
	if r.While(source.IsDigit) == "" {
		return "", r.Expected("a number")
	}
	return r.Text[at:r.Pos], nil
}

func (r *reader) count(what string, least petri.Tokens) (petri.Tokens, error) {
	at := r.Pos
	text, err := r.integer()
	if err != nil {
		return 0, err
	}
	return source.Number(&r.File, at, text, what, least, petri.MaxTokens)
}

// id converts its digits as it scans them, because ids are most of a large file.
func (r *reader) id() (nodeID, error) {
	rest, digits, value := r.Rest(), 0, int64(0)
	for ; digits < len(rest) && source.IsDigit(rest[digits]); digits++ {
		if value = value*10 + int64(rest[digits]-'0'); value > math.MaxInt32 {
			return 0, r.At(r.Pos, "an id must be at most %d", math.MaxInt32)
		}
	}
	if digits == 0 {
		return 0, r.Expected("an id")
	}
	r.Pos += source.Offset(digits)
	return nodeID(value), nil
}

func (r *reader) pair() error {
	if _, err := r.integer(); err != nil {
		return err
	}
	if r.SkipBlanks(); !r.Accept('@') {
		return r.Expected(`"@" between two coordinates`)
	}
	r.SkipBlanks()
	_, err := r.integer()
	return err
}

func (r *reader) quoted() (string, error) {
	quote := r.Peek()
	if quote != '"' && quote != '\'' {
		return "", r.Expected("a quoted string")
	}
	rest := r.Rest()[1:]
	end := strings.IndexByte(rest, quote)
	if end < 0 || strings.IndexByte(rest[:end], '\n') >= 0 || strings.IndexByte(rest[:end], '\r') >= 0 {
		return "", r.At(r.Pos, "the string is not closed on its line")
	}
	r.Pos += source.Offset(end + len(`""`))
	return rest[:end], nil
}

func (r *reader) nodeDefaults() error {
	_, err := r.fields(defaultFields)
	return err
}

func (r *reader) arcDefaults() error {
	rec, err := r.fields(arcFields)
	if rec.count > 0 {
		r.defaultWeight, r.lateDefault = rec.count, r.builder != nil
	}
	return err
}
