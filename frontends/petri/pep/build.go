package pep

import "github.com/reachsat/reachsat/frontends/petri"

func (r *reader) build() (*petri.Net, error) {
	r.places.makeNamesUnique(&r.warnings)
	r.transitions.makeNamesUnique(&r.warnings)
	b := petri.NewBuilder("")
	b.Grow(len(r.places.nodes), len(r.transitions.nodes), len(r.arcs[petri.In])+len(r.arcs[petri.Out])+len(r.arcs[petri.Read]))
	for _, p := range r.places.nodes {
		b.Place(p.name, p.tokens)
	}
	for _, t := range r.transitions.nodes {
		b.Transition(t.name)
	}
	for kind, arcs := range r.arcs {
		if err := r.addDistinct(b, petri.ArcKind(kind), arcs); err != nil {
			return nil, err
		}
	}
	net, err := b.Build()
	if err != nil {
		return nil, r.Whole("%v", err)
	}
	return net, r.checkLoopNotes(net)
}

// addDistinct adds each arc once. Taking one transition at a time finds the repeats without hashing.
func (r *reader) addDistinct(b *petri.Builder, kind petri.ArcKind, arcs []arc) error {
	type link int32 // an index into arcs plus one, so that zero is none
	first, next := make([]link, len(r.transitions.nodes)), make([]link, len(arcs))
	for i := len(arcs) - 1; i >= 0; i-- {
		head := &first[arcs[i].transition]
		next[i], *head = *head, link(i+1)
	}
	latest := make([]link, len(r.places.nodes))
	for _, l := range first {
		for ; l != 0; l = next[l-1] {
			a := &arcs[l-1]
			switch earlier := latest[a.place]; {
			case earlier == 0 || arcs[earlier-1].transition != a.transition:
				latest[a.place] = l
				b.Arc(kind, a.transition, a.place, r.weight(a))
			case r.weight(&arcs[earlier-1]) != r.weight(a):
				return r.At(a.at, "this arc has weight %d here and %d earlier", r.weight(a), r.weight(&arcs[earlier-1]))
			}
		}
	}
	return nil
}

// checkLoopNotes accepts Ecofolder's RD records where they only point out loops that the net has anyway.
func (r *reader) checkLoopNotes(net *petri.Net) error {
	for _, a := range r.loopNotes {
		t := &net.Transitions[a.transition]
		if min(petri.Weight(t.Pre, a.place), petri.Weight(t.Post, a.place)) < r.weight(&a) {
			return r.At(a.at, "this read arc in section RD has no loop in PT and TP, and tools disagree on its meaning; write it in section RA or remove it")
		}
	}
	return nil
}
