package mist

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/reachsat/reachsat/frontends/formula"
	"github.com/reachsat/reachsat/frontends/petri"
)

// Write writes a net whose places pass [IsName], and a target such as [Read] gives, which may be nil.
// A transition keeps its name only in a comment.
func Write(w *bufio.Writer, net *petri.Net, target *formula.Formula) {
	fmt.Fprintf(w, "vars\n  %s\n\nrules\n", strings.Join(net.PlaceNames(), " "))
	for i := range net.Transitions {
		t := &net.Transitions[i]
		fmt.Fprintf(w, "  # %s\n  %s ->\n    %s;\n", t.Name, guards(net, t), updates(net, t))
	}
	start := make([]string, len(net.Places))
	for p, place := range net.Places {
		start[p] = interval{place.Initial, place.Initial + min(place.Extra, petri.Unlimited-place.Initial)}.text(place.Name)
	}
	fmt.Fprintf(w, "\ninit\n  %s\n", strings.Join(start, ", "))
	if target == nil {
		return
	}
	fmt.Fprintln(w, "\ntarget")
	for _, cube := range target.Situation().Parts {
		atoms := make([]string, len(cube.Parts))
		for i, atom := range cube.Parts {
			atoms[i] = intervalOf(atom).text(subject(atom))
		}
		fmt.Fprintf(w, "  %s\n", strings.Join(atoms, ", "))
	}
}

func subject(atom formula.Expr) string {
	if atom.Op == formula.And {
		atom = atom.Parts[0]
	}
	return atom.Terms[0].Name
}

// intervalOf is the inverse of [interval.condition].
func intervalOf(atom formula.Expr) interval {
	switch atom.Op {
	case formula.Equal:
		return interval{atom.Constant, atom.Constant}
	case formula.AtLeast:
		return interval{atom.Constant, petri.Unlimited}
	}
	return interval{atom.Parts[0].Constant, atom.Parts[1].Constant}
}

func (i interval) text(name string) string {
	switch i.most {
	case petri.Unlimited:
		return fmt.Sprintf("%s >= %d", name, i.least)
	case i.least:
		return fmt.Sprintf("%s = %d", name, i.least)
	}
	return fmt.Sprintf("%s in [%d, %d]", name, i.least, i.most)
}

// guards has one atom for each place, as MIST asks.
func guards(net *petri.Net, t *petri.TransitionInfo) string {
	var atoms []string
	for _, a := range t.Inhibit {
		atoms = append(atoms, interval{petri.SortedWeight(t.Pre, a.Place), a.Weight - 1}.text(net.Places[a.Place].Name))
	}
	for _, a := range t.Pre {
		if petri.SortedWeight(t.Inhibit, a.Place) == 0 {
			atoms = append(atoms, interval{a.Weight, petri.Unlimited}.text(net.Places[a.Place].Name))
		}
	}
	if len(atoms) == 0 {
		return "true"
	}
	return strings.Join(atoms, ", ")
}

func updates(net *petri.Net, t *petri.TransitionInfo) string {
	all := slices.Clone(t.Assign)
	for _, a := range t.Effect() {
		all = append(all, petri.Assignment{Place: a.Place, Sum: petri.Sum{{Place: a.Place, Weight: 1}}, Constant: a.Weight})
	}
	texts := make([]string, len(all))
	for i, assignment := range all {
		var terms []string
		for _, a := range assignment.Sum {
			terms = append(terms, slices.Repeat([]string{net.Places[a.Place].Name}, int(a.Weight))...)
		}
		if assignment.Constant > 0 || len(terms) == 0 {
			terms = append(terms, fmt.Sprint(max(assignment.Constant, 0)))
		}
		texts[i] = net.Places[assignment.Place].Name + "' = " + strings.Join(terms, " + ")
		if assignment.Constant < 0 {
			texts[i] += fmt.Sprint(" - ", -assignment.Constant)
		}
	}
	return strings.Join(texts, ", ")
}
