package tina

import (
	"bufio"
	"fmt"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Write writes a net with one initial marking and no assignments.
func Write(w *bufio.Writer, net *petri.Net) {
	arcs := func(sign string, arcs []petri.Arc) {
		for _, a := range arcs {
			fmt.Fprint(w, " ", spell(net.Places[a.Place].Name))
			if sign != "*" || a.Weight != 1 {
				fmt.Fprintf(w, "%s%d", sign, a.Weight)
			}
		}
	}
	fmt.Fprintln(w, "net", spell(net.Name))
	for _, p := range net.Places {
		fmt.Fprintf(w, "pl %s (%d)\n", spell(p.Name), p.Initial)
	}
	for _, t := range net.Transitions {
		fmt.Fprint(w, "tr ", spell(t.Name))
		arcs("*", t.In)
		arcs("?", t.Read)
		arcs("?-", t.Inhibit)
		fmt.Fprint(w, " ->")
		arcs("*", t.Out)
		fmt.Fprintln(w)
	}
}

func spell(name string) string {
	if nameBytes.Spells(name) && !isKeyword(name) {
		return name
	}
	return "{" + escape.Replace(name) + "}"
}
