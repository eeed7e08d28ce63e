package astg

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Unspellable returns a name in an STG that [Read] would not take for the same node, if there is one.
func Unspellable(net *petri.Net) (name string, found bool) {
	spelt := func(name string) (word, bool) {
		var s scanner
		s.Text = name
		w, err := s.word()
		return w, err == nil && w.text == name
	}
	for _, s := range net.Signals {
		if w, ok := spelt(s.Name); !ok || !w.plain() {
			return s.Name, true
		}
	}
	for _, t := range net.Transitions {
		if w, ok := spelt(t.Name); !ok || w.name != net.Signals[t.Signal].Name {
			return t.Name, true
		}
	}
	for _, p := range net.Places {
		if strings.HasPrefix(p.Name, "<") && len(p.Producers) == 1 && len(p.Consumers) == 1 &&
			p.Name == "<"+net.Transitions[p.Producers[0]].Name+","+net.Transitions[p.Consumers[0]].Name+">" {
			continue
		}
		_, taken := net.SignalNamed(p.Name)
		if w, ok := spelt(p.Name); !ok || !w.plain() || taken {
			return p.Name, true
		}
	}
	return "", false
}

// Write writes an STG that has no [Unspellable] name.
func Write(w *bufio.Writer, net *petri.Net) {
	if title := strings.TrimRight(net.Name, `\ `); title != "" {
		fmt.Fprintln(w, ".model", title)
	}
	writeSignals(w, net)
	fmt.Fprintln(w, ".graph")
	for _, t := range net.Transitions {
		if len(t.Pre)+len(t.Post) == 0 {
			fmt.Fprintln(w, t.Name)
		}
	}
	var marking []string
	for p, place := range net.Places {
		writePlace(w, net, petri.Place(p))
		if place.Initial == 1 {
			marking = append(marking, place.Name)
		} else if place.Initial > 1 {
			marking = append(marking, fmt.Sprintf("%s=%d", place.Name, place.Initial))
		}
	}
	fmt.Fprintf(w, ".marking {%s}\n.end\n", strings.Join(marking, " "))
}

func writeSignals(w *bufio.Writer, net *petri.Net) {
	var levels []string
	for i, s := range net.Signals {
		if i == 0 || net.Signals[i-1].Kind != s.Kind {
			fmt.Fprint(w, [...]string{petri.Input: ".inputs", petri.Output: ".outputs", petri.Internal: ".internal", petri.Dummy: ".dummy"}[s.Kind])
		}
		fmt.Fprint(w, " ", s.Name)
		if i+1 == len(net.Signals) || net.Signals[i+1].Kind != s.Kind {
			fmt.Fprintln(w)
		}
		if s.Declared != petri.Unknown {
			levels = append(levels, [...]string{petri.Low: "!", petri.High: ""}[s.Declared]+s.Name)
		}
	}
	if len(levels) > 0 {
		fmt.Fprintln(w, ".initial state", strings.Join(levels, " "))
	}
}

func writePlace(w *bufio.Writer, net *petri.Net, p petri.Place) {
	place := &net.Places[p]
	arc := func(from, to string, weight petri.Tokens) {
		if weight != 1 {
			to += fmt.Sprintf("(%d)", weight)
		}
		fmt.Fprintln(w, from, to)
	}
	switch {
	case strings.HasPrefix(place.Name, "<"):
		arc(net.Transitions[place.Producers[0]].Name, net.Transitions[place.Consumers[0]].Name, 1)
		return
	case len(place.Producers)+len(place.Consumers) == 0:
		fmt.Fprintln(w, place.Name)
	}
	for _, t := range place.Producers {
		arc(net.Transitions[t].Name, place.Name, petri.SortedWeight(net.Transitions[t].Post, p))
	}
	for _, t := range place.Consumers {
		arc(place.Name, net.Transitions[t].Name, petri.SortedWeight(net.Transitions[t].Pre, p))
	}
}
