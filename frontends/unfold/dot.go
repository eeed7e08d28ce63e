package unfold

import (
	"bufio"
	"fmt"
	"io"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/dot"
)

// WriteDOT writes the prefix as a Graphviz graph. Cut-offs have a double border, and name their
// corresponding events.
func (p *Prefix) WriteDOT(w io.Writer) error {
	out := bufio.NewWriter(w)
	out.WriteString("digraph prefix {\n  node [fontname=Helvetica]\n")
	for e := petri.NoEvent; int(e) < p.Events(); e++ {
		if e != petri.NoEvent {
			borders := 1
			if p.IsCutoff(e) {
				borders = 2
			}
			fmt.Fprintf(out, "  e%d [shape=box peripheries=%d label=%s]\n", e, borders, dot.Label(p.net.Transitions[p.Transition(e)].Name, p.Describe(e)))
			for _, c := range p.Preset(e) {
				fmt.Fprintf(out, "  c%d -> e%d\n", c, e)
			}
		}
		for c := range p.Postset(e) {
			fmt.Fprintf(out, "  c%d [label=%s]\n", c, dot.Label(p.net.Places[p.Place(c)].Name, fmt.Sprint("c", c)))
			if e != petri.NoEvent {
				fmt.Fprintf(out, "  e%d -> c%d\n", e, c)
			}
		}
	}
	out.WriteString("}\n")
	return out.Flush()
}

// Describe returns what pictures call an event: "e7", or for a cut-off "e7 = e2" with its corresponding event.
func (p *Prefix) Describe(e petri.Event) string {
	if p.IsCutoff(e) {
		return eventLabel(e) + " = " + eventLabel(p.Corresponding(e))
	}
	return eventLabel(e)
}

func eventLabel(e petri.Event) string {
	if e == petri.NoEvent {
		return "initial"
	}
	return fmt.Sprintf("e%d", e)
}
