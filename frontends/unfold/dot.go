package unfold

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
)

// WriteDOT writes the prefix as a Graphviz graph. Cut-offs have a double border, and name their
// corresponding events.
func (p *Prefix) WriteDOT(w io.Writer) error {
	// Graphviz expands backslash escapes and HTML entities in a label.
	text := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", " ", "\r", " ", "\x00", " ")
	out := bufio.NewWriter(w)
	out.WriteString("digraph prefix {\n  node [fontname=Helvetica]\n")
	for e := petri.NoEvent; int(e) < p.Events(); e++ {
		if e != petri.NoEvent {
			label, borders := fmt.Sprintf(`%s\ne%d`, text.Replace(p.net.Transitions[p.Transition(e)].Name), e), 1
			if p.IsCutoff(e) {
				label, borders = label+" = "+eventLabel(p.Corresponding(e)), 2
			}
			fmt.Fprintf(out, "  e%d [shape=box peripheries=%d label=\"%s\"]\n", e, borders, label)
			for _, c := range p.Preset(e) {
				fmt.Fprintf(out, "  c%d -> e%d\n", c, e)
			}
		}
		for c := range p.Postset(e) {
			fmt.Fprintf(out, "  c%d [label=\"%s\\nc%d\"]\n", c, text.Replace(p.net.Places[p.Place(c)].Name), c)
			if e != petri.NoEvent {
				fmt.Fprintf(out, "  e%d -> c%d\n", e, c)
			}
		}
	}
	out.WriteString("}\n")
	return out.Flush()
}

func eventLabel(e petri.Event) string {
	if e == petri.NoEvent {
		return "initial"
	}
	return fmt.Sprintf("e%d", e)
}
