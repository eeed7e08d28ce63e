package picture

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"github.com/reachsat/reachsat/internal/dot"
)

// WriteDOT writes the graph, of any size, for Graphviz to lay out.
func (g *Graph) WriteDOT(w io.Writer) error {
	shapes := map[shape]string{circle: "circle width=0.35", box: "box height=0.3", word: "plaintext width=0 height=0 margin=0.03"}
	classes := map[string]string{
		"input": " fontcolor=red", "output": " fontcolor=blue", "internal": " fontcolor=darkgreen", "open": " style=dashed", "target": " peripheries=2",
	}
	roles := map[role]string{read: " arrowhead=none", inhibit: " arrowhead=odot", transfer: " style=dashed"}
	label := func(lines ...string) string {
		return dot.Label(slices.DeleteFunc(lines, func(l string) bool { return l == "" })...)
	}
	marks := func(tokens string) string {
		if tokens == "1" {
			return "●"
		}
		return tokens
	}
	out := bufio.NewWriter(w)
	out.WriteString("digraph net {\n  node [fontname=Helvetica]\n  edge [fontname=Helvetica]\n")
	for i, n := range g.nodes {
		text := label(append([]string{n.name}, n.details...)...)
		if n.shape == circle {
			text = label(marks(n.tokens)) + " xlabel=" + text
		}
		fmt.Fprintf(out, "  n%d [shape=%s%s label=%s]\n", i, shapes[n.shape], classes[n.class], text)
	}
	for _, a := range g.arcs {
		style := roles[a.role]
		if a.both {
			style += " dir=both"
		}
		fmt.Fprintf(out, "  n%d -> n%d [label=%s%s]\n", a.from, a.to, label(a.label, marks(a.tokens)), style)
	}
	out.WriteString("}\n")
	return out.Flush()
}
