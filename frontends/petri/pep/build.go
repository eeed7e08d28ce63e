package pep

import (
	"errors"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/memory"
)

// startNet adds the nodes, and makes room for an arc on each line that is left.
func (r *reader) startNet() {
	b, unique := r.addNodes()
	if !unique {
		r.places.makeNamesUnique(&r.warnings)
		r.transitions.makeNamesUnique(&r.warnings)
		b, _ = r.addNodes()
	}
	b.CountRepeatsOnce()
	arcs := min(strings.Count(r.Rest(), "\n"), len(r.Rest())/len("1<1\n")) + 1
	b.Grow(0, 0, arcs)
	r.builder, r.arcsAt = b, memory.Reserve(nil, r.arcsAt, arcs)
}

func (r *reader) build() (*petri.Net, error) {
	if r.builder == nil {
		r.startNet()
	}
	net, err := r.builder.Build()
	if repeat, ok := errors.AsType[*petri.RepeatError](err); ok {
		return nil, r.At(source.Offset(r.arcsAt[repeat.Arc]), "%v", err)
	} else if err != nil {
		return nil, r.Whole("%v", err)
	}
	return net, r.checkLoopNotes(net)
}

// addNodes starts a net, and gives up unless each node has a name of its own.
func (r *reader) addNodes() (b *petri.Builder, unique bool) {
	b = petri.NewBuilder("")
	b.Grow(len(r.places.nodes), len(r.transitions.nodes), 0)
	for _, p := range r.places.nodes {
		if _, taken := b.Draft().PlaceNamed(p.name); taken || p.name == "" {
			return nil, false
		}
		b.Place(p.name, p.tokens)
	}
	for _, t := range r.transitions.nodes {
		if _, taken := b.Draft().TransitionNamed(t.name); taken || t.name == "" {
			return nil, false
		}
		b.Transition(t.name)
	}
	return b, true
}

// checkLoopNotes accepts Ecofolder's RD records where they only point out loops that the net has anyway.
func (r *reader) checkLoopNotes(net *petri.Net) error {
	for _, a := range r.loopNotes {
		t := &net.Transitions[a.transition]
		if min(petri.SortedWeight(t.Pre, a.place), petri.SortedWeight(t.Post, a.place)) < r.weight(&a) {
			return r.At(a.at, "this read arc in section RD has no loop in PT and TP, and tools disagree on its meaning; write it in section RA or remove it")
		}
	}
	return nil
}
