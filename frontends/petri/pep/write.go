package pep

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
)

// IsName reports whether [Write] can spell a name that has no line break.
func IsName(name string) bool { return !strings.Contains(name, `"`) }

// Write writes a net that has no features, and whose names pass [IsName].
func Write(w *bufio.Writer, net *petri.Net) {
	fmt.Fprint(w, "PEP\nPTNet\nFORMAT_N\nPL\n")
	for _, p := range net.Places {
		fmt.Fprint(w, `"`, p.Name, `"`)
		if p.Initial > 0 {
			fmt.Fprintf(w, "M%d", p.Initial)
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, "TR")
	for _, t := range net.Transitions {
		fmt.Fprint(w, `"`, t.Name, "\"\n")
	}
	section := func(keyword string, order arcOrder, arcs func(petri.TransitionInfo) []petri.Arc) {
		fmt.Fprintln(w, keyword)
		for t, info := range net.Transitions {
			for _, a := range arcs(info) {
				first, second := t+1, int(a.Place)+1
				if order == placeFirst {
					first, second = second, first
				}
				if fmt.Fprintf(w, "%d%s%d", first, order, second); a.Weight != 1 {
					fmt.Fprintf(w, "w%d", a.Weight)
				}
				fmt.Fprintln(w)
			}
		}
	}
	section("TP", transitionFirst, func(t petri.TransitionInfo) []petri.Arc { return t.Out })
	section("PT", placeFirst, func(t petri.TransitionInfo) []petri.Arc { return t.In })
	// Only some tools know this section.
	if slices.ContainsFunc(net.Transitions, func(t petri.TransitionInfo) bool { return len(t.Read) > 0 }) {
		section("RA", transitionFirst, func(t petri.TransitionInfo) []petri.Arc { return t.Read })
	}
}
