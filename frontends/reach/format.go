package reach

import (
	"strconv"
	"strings"

	"github.com/reachsat/reachsat/encode/logic"
)

// maxQuoted is how many bytes of a token, a type or a value a message repeats.
const maxQuoted = 120

func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "..."
}

// format spells a constant in Reach syntax.
func (x *expander) format(v value, t *valueType) string { return string(x.appendValue(nil, v, t)) }

// mention spells a constant for a message.
func (x *expander) mention(v value, t *valueType) string { return shorten(x.format(v, t), maxQuoted) }

func (x *expander) appendValue(out []byte, v value, t *valueType) []byte {
	x.spend(1)
	x.limitString(x.spec.root, len(out))
	before := len(out)
	switch t.kind {
	case kindSet:
		return append(x.appendItems(append(out, '{'), v, t), '}')
	case kindTuple:
		return append(x.appendItems(append(out, '('), v, t), ')')
	case kindBoolean:
		out = strconv.AppendBool(out, v.term() == logic.True)
	case kindInteger:
		out = strconv.AppendInt(out, v.number, 10)
	case kindString:
		out = appendQuoted(out, v.text())
	case kindCondition, kindEvent:
		out = strconv.AppendInt(append(out, t.kind.letter()+" "...), v.number, 10)
	default:
		out = appendQuoted(append(out, t.kind.letter()+" "...), x.nameOf(t.kind, v.number))
	}
	x.allocate(len(out) - before)
	return out
}

func (x *expander) appendItems(out []byte, v value, t *valueType) []byte {
	for i, item := range v.items() {
		if i > 0 {
			out = append(out, ", "...)
		}
		// A set has one part, for all its items.
		out = x.appendValue(out, item, t.parts[min(i, len(t.parts)-1)])
	}
	return out
}
