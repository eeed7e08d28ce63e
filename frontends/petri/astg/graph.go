package astg

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// graph holds the nodes and arcs read so far, so that each is added once.
type graph struct {
	builder         *petri.Builder
	placeNames      []string
	transitionNames []string
	explicit        map[string]petri.Place
	implicit        map[[2]petri.Transition]petri.Place
	transitions     map[label]petri.Transition
	weights         map[arc]petri.Tokens
}

func newGraph() graph {
	return graph{
		builder:     petri.NewSTGBuilder(""),
		explicit:    map[string]petri.Place{},
		implicit:    map[[2]petri.Transition]petri.Place{},
		transitions: map[label]petri.Transition{},
		weights:     map[arc]petri.Tokens{},
	}
}

// label is what all spellings of one transition have in common.
type label struct {
	signal   petri.Signal
	sign     petri.Edge
	instance string
}

type arc struct {
	kind       petri.ArcKind
	transition petri.Transition
	place      petri.Place
}

// node is a transition or, if that is petri.NoTransition, a place.
type node struct {
	transition petri.Transition
	place      petri.Place
}

func (n node) isPlace() bool { return n.transition == petri.NoTransition }

func (r *reader) arcLine() error {
	from, err := r.node()
	for err == nil && r.more() {
		err = r.arcTarget(from)
	}
	return err
}

func (r *reader) arcTarget(from node) error {
	at := r.Pos
	to, err := r.node()
	if err != nil {
		return err
	}
	weight, err := r.weight()
	switch {
	case err != nil:
		return err
	case from.isPlace() && to.isPlace():
		return r.At(at, "an arc joins the places %q and %q; if one is meant to be a transition, declare its name",
			source.Clip(r.placeNames[from.place]), source.Clip(r.placeNames[to.place]))
	case from.isPlace():
		return r.addArc(at, arc{petri.In, to.transition, from.place}, weight)
	case to.isPlace():
		return r.addArc(at, arc{petri.Out, from.transition, to.place}, weight)
	case weight != 1:
		return r.At(at, "a weight between two transitions is ambiguous; put an explicit place between them")
	}
	r.addImplicitPlace(from.transition, to.transition)
	return nil
}

func (r *reader) weight() (petri.Tokens, error) {
	if !r.accept('(') {
		return 1, nil
	}
	weight, err := r.count("a weight", 1)
	if err == nil && !r.accept(')') {
		err = r.Expected(`")"`)
	}
	return weight, err
}

// node reads a node of an arc line, and adds it if it is new.
func (r *reader) node() (node, error) {
	w, err := r.word()
	if err == nil && r.Peek() != '(' {
		err = r.separator()
	}
	if err != nil {
		return node{}, err
	}
	if l, declared := r.label(w); declared {
		return node{transition: r.transition(w, l)}, nil
	}
	if !w.plain() {
		return node{}, r.At(w.at, "%q is not a declared signal or dummy%s", source.Clip(w.name), r.signalHint(w.name))
	}
	p, known := r.explicit[w.name]
	if !known {
		p = r.addPlace(w.name)
		r.explicit[w.name] = p
	}
	return node{petri.NoTransition, p}, nil
}

func (r *reader) label(w word) (label, bool) {
	s, declared := r.signalOf[w.name]
	if declared && w.sign == petri.NoEdge && r.signals[s].Kind != petri.Dummy {
		w.sign = petri.Toggle
	}
	return label{s, w.sign, w.instance}, declared
}

func (r *reader) transition(w word, l label) petri.Transition {
	if t, known := r.transitions[l]; known {
		return t
	}
	edge := l.sign
	if edge != petri.NoEdge && r.signals[l.signal].Kind == petri.Dummy {
		// Signals are hidden by declaring them as dummies, so one warning stands for many.
		if !r.hasSignedDummy {
			r.warnings.Add(w.at, "%q is declared as a dummy; signs on dummies change no signal", source.Clip(w.name))
		}
		edge, r.hasSignedDummy = petri.NoEdge, true
	}
	t := r.builder.SignalTransition(w.text, l.signal, edge)
	r.transitions[l] = t
	r.transitionNames = append(r.transitionNames, w.text)
	return t
}

func (g *graph) addPlace(name string) petri.Place {
	g.placeNames = append(g.placeNames, name)
	return g.builder.Place(name, 0)
}

func implicitName(from, to string) string { return "<" + from + "," + to + ">" }

func (g *graph) addImplicitPlace(from, to petri.Transition) {
	ends := [2]petri.Transition{from, to}
	if _, known := g.implicit[ends]; known {
		return
	}
	p := g.addPlace(implicitName(g.transitionNames[from], g.transitionNames[to]))
	g.implicit[ends] = p
	g.builder.Arc(petri.Out, from, p, 1)
	g.builder.Arc(petri.In, to, p, 1)
}

func (r *reader) addArc(at source.Offset, a arc, weight petri.Tokens) error {
	if earlier, known := r.weights[a]; !known {
		r.weights[a] = weight
		r.builder.Arc(a.kind, a.transition, a.place, weight)
	} else if earlier != weight {
		return r.At(at, "this arc has weight %d here and %d earlier", weight, earlier)
	}
	return nil
}
