package unfold

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"

	"github.com/reachsat/reachsat/frontends/petri"
)

// WritePNML writes the prefix as a place/transition net. Its ids are c0, c1... and e0, e1..., and its names those of the
// unfolded net. A cut-off names its corresponding event in a toolspecific element.
func (p *Prefix) WritePNML(w io.Writer) error {
	out := bufio.NewWriter(w)
	name := func(text string) {
		out.WriteString("<name><text>")
		_ = xml.EscapeText(out, []byte(text)) // Flush reports the error
		out.WriteString("</text></name>")
	}
	out.WriteString(xml.Header + `<pnml xmlns="http://www.pnml.org/version-2009/grammar/pnml">
  <net id="prefix" type="http://www.pnml.org/version-2009/grammar/ptnet">
    <page id="page">
`)
	for c := range petri.Condition(p.Conditions()) {
		fmt.Fprintf(out, `      <place id="c%d">`, c)
		if name(p.net.Places[p.Place(c)].Name); p.Producer(c) == petri.NoEvent {
			out.WriteString("<initialMarking><text>1</text></initialMarking>")
		}
		out.WriteString("</place>\n")
	}
	for e := range petri.Event(p.Events()) {
		fmt.Fprintf(out, `      <transition id="e%d">`, e)
		if name(p.net.Transitions[p.Transition(e)].Name); p.IsCutoff(e) {
			fmt.Fprintf(out, `<toolspecific tool="reachsat" version="1"><cutoff corresponding="%s"/></toolspecific>`, eventLabel(p.Corresponding(e)))
		}
		out.WriteString("</transition>\n")
		for _, c := range p.Preset(e) {
			fmt.Fprintf(out, `      <arc id="c%d-e%d" source="c%[1]d" target="e%[2]d"/>`+"\n", c, e)
		}
		for c := range p.Postset(e) {
			fmt.Fprintf(out, `      <arc id="e%d-c%d" source="e%[1]d" target="c%[2]d"/>`+"\n", e, c)
		}
	}
	out.WriteString("    </page>\n  </net>\n</pnml>\n")
	return out.Flush()
}
