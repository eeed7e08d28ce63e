package picture

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
)

func wholeNet(net *petri.Net) *Graph {
	d := newNetDrawer(net)
	for p := range net.Places {
		if !isImplicit(net, petri.Place(p)) {
			d.place(petri.Place(p))
		}
	}
	for t := range net.Transitions {
		d.transition(petri.Transition(t))
	}
	for t := range net.Transitions {
		d.wire(petri.Transition(t))
	}
	return d.Graph
}

// Part returns the graph of some transitions of a net and the places that they touch.
func Part(net *petri.Net, transitions []petri.Transition) *Graph {
	d := newNetDrawer(net)
	for _, t := range transitions {
		d.transition(t)
	}
	for _, t := range transitions {
		d.wire(t)
	}
	return d.Graph
}

type netDrawer struct {
	*Graph
	net         *petri.Net
	places      map[petri.Place]int
	transitions map[petri.Transition]int
}

func newNetDrawer(net *petri.Net) *netDrawer {
	return &netDrawer{&Graph{title: net.Name, flows: net.STG}, net, map[petri.Place]int{}, map[petri.Transition]int{}}
}

// isImplicit reports whether a place is one that an STG spells as an arc between two transitions.
func isImplicit(net *petri.Net, p petri.Place) bool {
	info := &net.Places[p]
	if !net.STG || !strings.HasPrefix(info.Name, "<") || len(info.Producers) != 1 || len(info.Consumers) != 1 {
		return false
	}
	from, to := info.Producers[0], info.Consumers[0]
	return from != to && petri.Weight(net.Transitions[from].Out, p) == 1 && petri.Weight(net.Transitions[to].In, p) == 1
}

func (d *netDrawer) place(p petri.Place) int {
	if _, drawn := d.places[p]; !drawn {
		info := &d.net.Places[p]
		n := node{shape: circle, index: int(p), name: placeLabel(d.net, p), tokens: unless(info.Initial, 0)}
		if info.Extra == petri.Unlimited {
			n.class, n.tokens = "open", fmt.Sprint("≥", info.Initial)
		} else if info.Extra > 0 {
			n.class, n.tokens = "open", fmt.Sprint(info.Initial, "–", info.Initial+info.Extra)
		}
		d.places[p] = d.add(n)
	}
	return d.places[p]
}

func placeLabel(net *petri.Net, p petri.Place) string {
	if isImplicit(net, p) {
		return ""
	}
	return net.Places[p].Name
}

func (d *netDrawer) transition(t petri.Transition) {
	n := transitionNode(d.net, t)
	for _, a := range d.net.Transitions[t].Assign {
		n.details = append(n.details, spellAssignment(d.net, a))
	}
	d.transitions[t] = d.add(n)
}

func transitionNode(net *petri.Net, t petri.Transition) node {
	n := node{shape: box, index: int(t), name: net.Transitions[t].Name}
	if net.STG && !net.IsDummy(t) {
		n.shape, n.class = word, net.Signals[net.Transitions[t].Signal].Kind.String()
	}
	return n
}

func (d *netDrawer) wire(t petri.Transition) {
	info, self, since := &d.net.Transitions[t], d.transitions[t], len(d.arcs)
	for _, a := range info.In {
		if !d.isArc(a.Place) {
			d.join(len(d.arcs), d.place(a.Place), self, flow, unless(a.Weight, 1))
		}
	}
	for _, a := range info.Out {
		if place := &d.net.Places[a.Place]; d.isArc(a.Place) {
			next := d.transitions[place.Consumers[0]]
			d.arcs = append(d.arcs, arc{from: self, to: next, role: flow, place: int(a.Place), tokens: unless(place.Initial, 0)})
		} else {
			d.join(since, self, d.place(a.Place), flow, unless(a.Weight, 1))
		}
	}
	for _, a := range info.Read {
		d.join(len(d.arcs), d.place(a.Place), self, read, unless(a.Weight, 1))
	}
	for _, a := range info.Inhibit {
		d.join(len(d.arcs), d.place(a.Place), self, inhibit, unless(a.Weight, 1))
	}
	var sources []petri.Place
	for _, a := range info.Assign {
		d.join(len(d.arcs), self, d.place(a.Place), transfer, "")
		for _, term := range a.Sum {
			sources = append(sources, term.Place)
		}
	}
	slices.Sort(sources)
	for _, p := range slices.Compact(sources) {
		d.join(since, d.place(p), self, transfer, "")
	}
}

// isArc reports whether a place is implicit, and both its transitions are drawn.
func (d *netDrawer) isArc(p petri.Place) bool {
	if !isImplicit(d.net, p) {
		return false
	}
	_, from := d.transitions[d.net.Places[p].Producers[0]]
	_, to := d.transitions[d.net.Places[p].Consumers[0]]
	return from && to
}

// unless spells a number, unless it is the one that goes without saying.
func unless(n, usual petri.Tokens) string {
	if n == usual {
		return ""
	}
	return strconv.FormatInt(int64(n), 10)
}

func spellAssignment(net *petri.Net, a petri.Assignment) string {
	var terms []string
	for _, term := range a.Sum {
		terms = append(terms, strings.TrimSpace(unless(term.Weight, 1)+" "+net.Places[term.Place].Name))
	}
	value := strings.Join(terms, " + ")
	switch {
	case len(terms) == 0:
		value = fmt.Sprint(a.Constant)
	case a.Constant > 0:
		value += fmt.Sprint(" + ", a.Constant)
	case a.Constant < 0:
		value += fmt.Sprint(" − ", -a.Constant)
	}
	return net.Places[a.Place].Name + " := " + value
}
