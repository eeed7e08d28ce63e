package pnml

import (
	"bufio"
	"fmt"
	"html"
	"slices"
	"strings"
	"unicode"

	"github.com/reachsat/reachsat/frontends/petri"
)

// IsName reports whether a name can be an id, as the grammar of PNML asks.
func IsName(name string) bool {
	for i, r := range name {
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || !unicode.IsDigit(r) && r != '-' && r != '.') {
			return false
		}
	}
	return name != ""
}

// Write writes a net with one initial marking and no assignments, whose names pass [IsName] and all differ.
// Read arcs become loops, since the standard has none.
func Write(w *bufio.Writer, net *petri.Net) {
	// The other ids start with more underscores than any name.
	own := ""
	for _, name := range slices.Concat(net.PlaceNames(), net.TransitionNames()) {
		own = max(own, name[:len(name)-len(strings.TrimLeft(name, "_"))])
	}
	own += "_"
	fmt.Fprintf(w, `<?xml version="1.0" encoding="UTF-8"?>
<pnml xmlns="http://www.pnml.org/version-2009/grammar/pnml">
  <net id="%snet" type="http://www.pnml.org/version-2009/grammar/ptnet">
    %s
    <page id="%[1]spage">
`, own, textLabel("name", html.EscapeString(net.Name)))
	for _, p := range net.Places {
		fmt.Fprintf(w, "      <place id=\"%s\">%s", p.Name, textLabel("name", p.Name))
		if p.Initial > 0 {
			fmt.Fprint(w, textLabel("initialMarking", p.Initial))
		}
		fmt.Fprintln(w, "</place>")
	}
	for _, t := range net.Transitions {
		fmt.Fprintf(w, "      <transition id=\"%s\">%s</transition>\n", t.Name, textLabel("name", t.Name))
	}
	arcs := 0
	arc := func(from, to string, weight petri.Tokens, arcType string) {
		arcs++
		fmt.Fprintf(w, `      <arc id="%sarc%d" source="%s" target="%s"%s>`, own, arcs, from, to, arcType)
		if weight != 1 {
			fmt.Fprint(w, textLabel("inscription", weight))
		}
		fmt.Fprintln(w, "</arc>")
	}
	for _, t := range net.Transitions {
		for _, a := range t.Pre {
			arc(net.Places[a.Place].Name, t.Name, a.Weight, "")
		}
		for _, a := range t.Post {
			arc(t.Name, net.Places[a.Place].Name, a.Weight, "")
		}
		for _, a := range t.Inhibit {
			// TAPAAL looks for the attribute, and Tina for the element.
			arc(net.Places[a.Place].Name, t.Name, a.Weight, ` type="inhibitor"><type value="inhibitor"/`)
		}
	}
	fmt.Fprint(w, "    </page>\n  </net>\n</pnml>\n")
}

func textLabel(name string, text any) string {
	return fmt.Sprintf("<%s><text>%v</text></%[1]s>", name, text)
}
