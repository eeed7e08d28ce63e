package picture

import (
	"fmt"
	"strings"

	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/unfold"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// Model returns the graph of a model in its initial state, or nil for a program.
func Model(m *load.Model) *Graph {
	switch m.Kind() {
	case load.Net:
		return wholeNet(m.Net)
	case load.Balloons:
		return controlStates(m.Balloons)
	default:
		return nil
	}
}

// Prefix returns the graph of a prefix. Each cut-off names its corresponding event.
func Prefix(p *unfold.Prefix) (*Graph, error) {
	if nodes := p.Conditions() + p.Events(); nodes > MaxNodes {
		return nil, fmt.Errorf("%w: it has %d conditions and events, and the limit is %d", ErrTooLarge, nodes, MaxNodes)
	}
	net := p.Net()
	g := &Graph{title: strings.TrimSpace("prefix " + net.Name), flows: true}
	for c := range petri.Condition(p.Conditions()) {
		n := node{shape: circle, index: int(c), name: placeLabel(net, p.Place(c))}
		if p.Producer(c) == petri.NoEvent {
			n.tokens = "1"
		}
		g.add(n)
	}
	for e := range petri.Event(p.Events()) {
		n := transitionNode(net, p.Transition(e))
		n.shape, n.index, n.details = box, int(e), []string{p.Describe(e)}
		if p.IsCutoff(e) {
			n.class += " cutoff"
		}
		self := g.add(n)
		for _, c := range p.Preset(e) {
			g.join(len(g.arcs), int(c), self, flow, "")
		}
		for c := range p.Postset(e) {
			g.join(len(g.arcs), self, int(c), flow, "")
		}
	}
	return g, nil
}

// controlStates draws the states as places, with a token on the first, and its edges as transitions.
func controlStates(s *vassb.System) *Graph {
	g := &Graph{}
	for i, name := range s.States {
		g.add(node{shape: circle, index: i, name: name})
	}
	g.nodes[s.Start].tokens = "1"
	for _, target := range s.Targets {
		g.nodes[target.State].class = "target"
	}
	for i, e := range s.Edges {
		self, since := g.add(node{shape: box, index: i, name: e.Name, details: []string{s.SpellAction(e)}}), len(g.arcs)
		g.join(since, int(e.From), self, flow, "")
		g.join(since, self, int(e.To), flow, "")
	}
	return g
}
