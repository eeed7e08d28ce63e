package lola

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Write writes a net that has no features, and whose names pass [IsName]. Read arcs become loops.
func Write(w *bufio.Writer, net *petri.Net) {
	list := func(keyword string, arcs []petri.Arc) {
		entries := make([]string, len(arcs))
		for i, a := range arcs {
			entries[i] = fmt.Sprintf(" %s: %d", net.Places[a.Place].Name, a.Weight)
		}
		fmt.Fprintf(w, "%s%s;\n", keyword, strings.Join(entries, ","))
	}
	var marked []petri.Arc
	for p, place := range net.Places {
		if place.Initial > 0 {
			marked = append(marked, petri.Arc{Place: petri.Place(p), Weight: place.Initial})
		}
	}
	fmt.Fprintf(w, "PLACE\n  %s;\n\n", strings.Join(net.PlaceNames(), ",\n  "))
	list("MARKING", marked)
	for _, t := range net.Transitions {
		fmt.Fprintf(w, "\nTRANSITION %s\n", t.Name)
		list("  CONSUME", t.Pre)
		list("  PRODUCE", t.Post)
	}
}
