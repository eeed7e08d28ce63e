package pep

import (
	"errors"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

func (r *reader) build() (*petri.Net, error) {
	b, unique := r.addNodes()
	if !unique {
		r.places.makeNamesUnique(&r.warnings)
		r.transitions.makeNamesUnique(&r.warnings)
		b, _ = r.addNodes()
	}
	b.CountRepeatsOnce()
	b.Grow(0, 0, len(r.arcs[petri.In])+len(r.arcs[petri.Out])+len(r.arcs[petri.Read]))
	for kind, arcs := range r.arcs {
		for _, a := range arcs {
			b.Arc(petri.ArcKind(kind), a.transition, a.place, r.weight(&a))
		}
	}
	net, err := b.Build()
	if repeat, ok := errors.AsType[*petri.RepeatError](err); ok {
		return nil, r.At(slices.Concat(r.arcs[:]...)[repeat.Arc].at, "%v", err)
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
