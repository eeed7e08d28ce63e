package vassb

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/reachsat/reachsat/frontends/semilinear"
)

// Write writes a system as [Read] reads it. States that nothing mentions are left out.
func Write(w io.Writer, s *System) error {
	if err := s.Validate(); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	if len(s.Counters) > 0 {
		fmt.Fprintln(out, "counters", strings.Join(s.Counters, ", "))
	}
	if len(s.BalloonCounters) > 0 {
		fmt.Fprintln(out, "balloon counters", strings.Join(s.BalloonCounters, ", "))
	}
	fmt.Fprintln(out, "init", s.States[s.Start]+strings.TrimSuffix(" "+Spell(s.Initial, s.Counters), " ()"))
	for _, e := range s.Edges {
		fmt.Fprintf(out, "%s: %s -> %s  %s\n", e.Name, s.States[e.From], s.States[e.To], s.SpellAction(e))
	}
	for _, t := range s.Targets {
		fmt.Fprintln(out, "target", s.SpellTarget(t))
	}
	return out.Flush()
}

// Spell writes a vector as a file does, given the names of its axes.
func Spell(v semilinear.Vector, names []string) string {
	return "(" + join(v, ", ", func(e semilinear.Entry) string { return names[e.Axis] + "=" + strconv.FormatInt(e.Count, 10) }) + ")"
}

func join[T any](items []T, separator string, spell func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = spell(item)
	}
	return strings.Join(words, separator)
}

// SpellAction writes what an edge does, as a file does.
func (s *System) SpellAction(e Edge) string {
	switch e.Action {
	case Add:
		return "add " + Spell(e.Change, s.Counters)
	case Inflate:
		return "inflate " + s.BalloonStates[e.After] + " " + join(e.Contents, " | ", func(l semilinear.Linear) string {
			return Spell(l.Base, s.BalloonCounters) + join(l.Periods, "", func(p semilinear.Vector) string { return " + " + Spell(p, s.BalloonCounters) + "*" })
		})
	case Deflate:
		return fmt.Sprintf("deflate %s -> %s %s into %s", s.BalloonStates[e.Before], s.BalloonStates[e.After], s.BalloonCounters[e.Source], s.Counters[e.Into])
	default:
		return "burst " + s.BalloonStates[e.Before]
	}
}

// SpellTarget writes a target as a file does, without the keyword.
func (s *System) SpellTarget(t Target) string {
	if t.Where.Connective == All && len(t.Where.Operands) == 0 {
		return s.States[t.State]
	}
	return s.States[t.State] + " where " + s.spellCondition(t.Where)
}

func (s *System) spellCondition(c Condition) string {
	switch {
	case c.Connective == Compare:
		return s.spellSum(c.Sum, 0) + " " + c.Relation.String() + " " + strconv.FormatInt(c.Bound, 10)
	case c.Connective == Not:
		return "!(" + s.spellCondition(c.Operands[0]) + ")"
	case len(c.Operands) == 0:
		return [...]string{All: "0 = 0", Any: "0 = 1"}[c.Connective]
	}
	return join(c.Operands, [...]string{All: " && ", Any: " || "}[c.Connective], func(o Condition) string {
		if o.Connective < Not && len(o.Operands) > 0 {
			return "(" + s.spellCondition(o) + ")"
		}
		return s.spellCondition(o)
	})
}

func (s *System) spellSum(sum Sum, constant int64) string {
	terms := make([]string, len(sum))
	for i, t := range sum {
		terms[i] = s.spellTerm(t)
	}
	if constant != 0 || len(sum) == 0 {
		terms = append(terms, strconv.FormatInt(constant, 10))
	}
	return strings.ReplaceAll(strings.Join(terms, " + "), "+ -", "- ")
}

func (s *System) spellTerm(t Term) string {
	var text string
	if r := t.Remainder; r == nil {
		text = s.Counters[t.Counter]
	} else {
		if text = s.spellSum(r.Sum, r.Constant); !isName(text) {
			text = "(" + text + ")"
		}
		if text = fmt.Sprint(text, " % ", r.Modulus); t.Factor != 1 {
			text = "(" + text + ")"
		}
	}
	switch t.Factor {
	case 1:
		return text
	case -1:
		return "-" + text
	}
	return fmt.Sprint(t.Factor, "*", text)
}
