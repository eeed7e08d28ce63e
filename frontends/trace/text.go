package trace

import (
	"slices"
	"strconv"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
)

const emptyList = "(empty)"

// Text spells the steps in the list syntax of [Read], with a loop as in (a b)*10.
func (s Steps) Text(net *petri.Net) string {
	spell := quote
	if slices.ContainsFunc(s, func(step Step) bool { return step.Loop != nil }) &&
		slices.ContainsFunc(net.Transitions, func(t petri.TransitionInfo) bool {
			return strings.HasPrefix(t.Name, "(") || strings.Contains(t.Name, ")*")
		}) {
		spell = strconv.Quote
	}
	if len(s) == 0 {
		return emptyList
	}
	return string(s.appendText(nil, net, spell))
}

func (s Steps) appendText(text []byte, net *petri.Net, spell func(string) string) []byte {
	for i, step := range s {
		if i > 0 {
			text = append(text, ' ')
		}
		if l := step.Loop; l != nil {
			text = l.Body.appendText(append(text, '('), net, spell)
			text = strconv.AppendInt(append(text, ")*"...), l.Times, 10)
		} else {
			text = append(text, spell(net.Transitions[step.Transition].Name)...)
		}
	}
	return text
}

// quote spells a name so that [Read] takes it for one step in a list.
func quote(name string) string {
	if name == "" || name[0] == '#' || name[0] == '{' || strings.ContainsFunc(name, func(r rune) bool {
		return r == ' ' || r == ',' || r == '"' || !strconv.IsPrint(r)
	}) {
		return strconv.Quote(name)
	}
	return name
}

// printable quotes a name for a message, if it has a line break or the like.
func printable(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(name)
	}
	return name
}
