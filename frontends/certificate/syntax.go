package certificate

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/reachsat/reachsat/frontends/petri"
)

// apply gives an operator two or more operands, as the standard demands.
func apply(operator, unit string, operands []string) string {
	switch len(operands) {
	case 0:
		return unit
	case 1:
		return operands[0]
	}
	return call(operator, operands...)
}

func and(operands ...string) string  { return apply("and", "true", operands) }
func or(operands ...string) string   { return apply("or", "false", operands) }
func plus(operands ...string) string { return apply("+", "0", operands) }

func call(function string, arguments ...string) string {
	if len(arguments) == 0 {
		return function
	}
	return "(" + function + " " + strings.Join(arguments, " ") + ")"
}

// number writes a negation where needed, since SMT-LIB has no negative numerals.
func number[N ~int64](n N) string {
	text := strconv.FormatInt(int64(n), 10)
	if n < 0 {
		return call("-", text[1:])
	}
	return text
}

func times[N ~int64](factor N, term string) string {
	if factor == 1 {
		return term
	}
	return call("*", number(factor), term)
}

// affine spells a sum of the places of a state, plus a constant.
func affine(state []string, sum petri.Sum, constant petri.Tokens) string {
	terms := mapped(sum, func(a petri.Arc) string { return times(a.Weight, state[a.Place]) })
	if constant != 0 {
		terms = append(terms, number(constant))
	}
	return plus(terms...)
}

func tuple(items []string) string { return "(" + strings.Join(items, " ") + ")" }

// parameters spells a list of sorted variables.
func parameters(names []string) string {
	return tuple(mapped(names, func(name string) string { return call(name, "Int") }))
}

func mapped[T any](items []T, spell func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = spell(item)
	}
	return texts
}

func pick(state []string, positions []int) []string {
	return mapped(positions, func(at int) string { return state[at] })
}

// symbol is unique by its index, and keeps of a name only what no solver can misread.
func symbol(letter string, index int, name string) string {
	return fmt.Sprintf("%s%d_%.32s", letter, index, strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '+' || r == '-') {
			return r
		}
		return '_'
	}, name))
}
