package pep

import (
	"bufio"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
)

// IsName reports whether [Write] can spell a name that has no line break.
func IsName(name string) bool { return !strings.Contains(name, `"`) }

// Write writes a net that has no features, and whose names pass [IsName].
func Write(w *bufio.Writer, net *petri.Net) {
	// Lines are so short that package fmt would take most of the time.
	quote := func(name string) []byte { return append(append(append(w.AvailableBuffer(), '"'), name...), '"') }
	end := func(line []byte) { _, _ = w.Write(append(line, '\n')) } // Flush reports an error
	fmt.Fprint(w, "PEP\nPTNet\nFORMAT_N\nPL\n")
	for _, p := range net.Places {
		line := quote(p.Name)
		if p.Initial > 0 {
			line = strconv.AppendInt(append(line, 'M'), int64(p.Initial), 10)
		}
		end(line)
	}
	fmt.Fprintln(w, "TR")
	for t := range net.Transitions {
		end(quote(net.Transitions[t].Name))
	}
	section := func(keyword string, order arcOrder, arcs func(petri.TransitionInfo) []petri.Arc) {
		fmt.Fprintln(w, keyword)
		for t, info := range net.Transitions {
			for _, a := range arcs(info) {
				first, second := t+1, int(a.Place)+1
				if order == placeFirst {
					first, second = second, first
				}
				line := strconv.AppendInt(w.AvailableBuffer(), int64(first), 10)
				if line = strconv.AppendInt(append(line, order...), int64(second), 10); a.Weight != 1 {
					line = strconv.AppendInt(append(line, 'w'), int64(a.Weight), 10)
				}
				end(line)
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
