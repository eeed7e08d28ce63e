package certificate

import (
	"fmt"
	"strings"

	"github.com/reachsat/reachsat/encode/logic"
)

// speller writes one term of a graph. A node with several uses gets a name, so that the text is as small as the graph.
type speller struct {
	graph *logic.Graph
	leaf  func(logic.Term) string // spells a variable or a comparison, or its negation

	uses     map[logic.Term]int
	level    map[logic.Term]int // of a named node: how many lets must enclose a use of it
	bindings [][]string         // by level, less 1
}

// spell returns the conjunction of some terms, one a line.
func spell(g *logic.Graph, leaf func(logic.Term) string, conjuncts ...logic.Term) string {
	s := speller{graph: g, leaf: leaf, uses: map[logic.Term]int{}, level: map[logic.Term]int{}}
	for _, t := range conjuncts {
		s.count(t)
	}
	lines := make([]string, len(conjuncts))
	for i, t := range conjuncts {
		var line strings.Builder
		s.write(&line, t)
		lines[i] = "\n  " + line.String()
	}
	var lets strings.Builder
	for _, level := range s.bindings {
		fmt.Fprintf(&lets, "\n  (let (%s)", strings.Join(level, "\n        "))
	}
	return lets.String() + and(lines...) + strings.Repeat(")", len(s.bindings))
}

func (s *speller) count(t logic.Term) {
	if s.uses[t.Positive()]++; s.uses[t.Positive()] == 1 && !t.IsConstant() {
		for _, o := range s.graph.Operands(t) {
			s.count(o)
		}
	}
}

// write returns the highest level of a name in the text.
func (s *speller) write(out *strings.Builder, t logic.Term) (level int) {
	switch {
	case t.IsConstant():
		fmt.Fprint(out, t == logic.True)
		return 0
	case len(s.graph.Operands(t)) == 0 && s.uses[t.Positive()] == 1:
		out.WriteString(s.leaf(t))
		return 0
	case t.Negated():
		out.WriteString("(not ")
		defer out.WriteString(")")
		return s.write(out, t.Not())
	case s.uses[t] == 1:
		return s.expand(out, t)
	case s.level[t] == 0:
		var text strings.Builder
		below := s.expand(&text, t)
		if s.level[t] = below + 1; below == len(s.bindings) {
			s.bindings = append(s.bindings, nil)
		}
		s.bindings[below] = append(s.bindings[below], fmt.Sprintf("(e%d %s)", t.Node(), text.String()))
	}
	fmt.Fprintf(out, "e%d", t.Node())
	return s.level[t]
}

func (s *speller) expand(out *strings.Builder, t logic.Term) (level int) {
	var weights []int64
	opening, closing := "(>= (+", ""
	switch g := s.graph; g.Op(t) {
	case logic.OpAnd:
		opening, closing = "(and", ")"
	case logic.OpXor:
		opening, closing = "(xor", ")"
	case logic.OpAtLeast:
		for range g.Operands(t) {
			weights = append(weights, 1)
		}
		closing = fmt.Sprintf(") %d)", g.Bound(t))
	case logic.OpWeighted:
		var bound int64
		weights, bound = g.Weights(t)
		closing = fmt.Sprintf(") %d)", bound)
	default:
		out.WriteString(s.leaf(t))
		return 0
	}
	out.WriteString(opening)
	for i, o := range s.graph.Operands(t) {
		if out.WriteString(" "); weights != nil {
			out.WriteString("(ite ")
		}
		if level = max(level, s.write(out, o)); weights != nil {
			fmt.Fprintf(out, " %d 0)", weights[i])
		}
	}
	out.WriteString(closing)
	return level
}

// conjuncts splits a term at its outer conjunctions.
func conjuncts(g *logic.Graph, root logic.Term) (parts []logic.Term) {
	seen := map[logic.Term]bool{logic.True: true}
	for todo := []logic.Term{root}; len(todo) > 0; todo = todo[1:] {
		switch t := todo[0]; {
		case seen[t]:
		case !t.Negated() && g.Op(t) == logic.OpAnd:
			todo = append(todo, g.Operands(t)...)
		default:
			parts = append(parts, t)
		}
		seen[todo[0]] = true
	}
	return parts
}
