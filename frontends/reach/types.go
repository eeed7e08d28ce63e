package reach

import (
	"math/bits"
	"slices"
	"strings"
)

// kind is the outermost form of a type. Each is one bit, so that a union of them is a choice of kinds.
type kind uint16

const (
	kindBoolean kind = 1 << iota
	kindInteger
	kindString
	kindPlace
	kindTransition
	kindSignal
	kindCondition
	kindEvent
	kindFail
	kindSet
	kindTuple

	netKinds    = kindPlace | kindTransition | kindSignal
	prefixKinds = kindCondition | kindEvent
	nodeKinds   = netKinds | prefixKinds
	valueKinds  = kindBoolean | kindInteger | kindString | nodeKinds | kindSet | kindTuple
)

// kinds has a row for each bit of a kind.
var kinds = [...]struct {
	name   string
	letter string // the operator that finds such a node
	simple valueType
}{
	{"bool", "", valueType{kind: kindBoolean}},
	{"int", "", valueType{kind: kindInteger}},
	{"string", "", valueType{kind: kindString}},
	{"place", "P", valueType{kind: kindPlace}},
	{"transition", "T", valueType{kind: kindTransition}},
	{"signal", "S", valueType{kind: kindSignal}},
	{"condition", "C", valueType{kind: kindCondition}},
	{"event", "E", valueType{kind: kindEvent}},
	{"fail", "", valueType{kind: kindFail}},
	{name: "set"},
	{name: "tuple"},
}

func (k kind) row() int             { return bits.TrailingZeros16(uint16(k)) }
func (k kind) letter() string       { return kinds[k.row()].letter }
func (k kind) among(some kind) bool { return k&some != 0 }

// String lists the kinds of a choice, as in "place, signal or event".
func (k kind) String() string {
	var names []string
	for ; k != 0; k &= k - 1 {
		names = append(names, kinds[k.row()].name)
	}
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

// valueType is the type of an expression.
type valueType struct {
	kind  kind
	parts []*valueType // the element of a set, or the components of a tuple
	size  int          // how many types it contains at any depth
}

// maxTypeSize stops a chain of `let`s from doubling a tuple type until comparing it takes for ever.
const maxTypeSize = 10_000

func simpleType(k kind) *valueType { return &kinds[k.row()].simple }

func compoundType(k kind, parts ...*valueType) *valueType {
	t := &valueType{kind: k, parts: parts}
	for _, part := range parts {
		t.size += 1 + part.size
	}
	return t
}

func setOf(element *valueType) *valueType { return compoundType(kindSet, element) }

func (t *valueType) element() *valueType { return t.parts[0] }

func (t *valueType) equal(other *valueType) bool {
	return t == other || t.kind == other.kind && slices.EqualFunc(t.parts, other.parts, (*valueType).equal)
}

func (t *valueType) String() string {
	switch t.kind {
	case kindSet:
		return "set of " + t.element().String()
	case kindTuple:
		names := make([]string, len(t.parts))
		for i, part := range t.parts {
			names[i] = part.String()
		}
		return shorten("("+strings.Join(names, ", ")+")", maxQuoted)
	}
	return t.kind.String()
}
