package astg

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/memory"
)

// graph holds the nodes and arcs read so far, so that each is added once.
type graph struct {
	builder *petri.Builder
	draft   *petri.Net
	aliases map[string]petri.Transition // by their usual spelling, those that the file first spells otherwise
	arcsAt  []uint32                    // offsets, in half the room
}

func newGraph() graph {
	b := petri.NewSTGBuilder("")
	b.CountRepeatsOnce()
	return graph{builder: b, draft: b.Draft(), aliases: map[string]petri.Transition{}}
}

// startGraph makes room for a usual STG: a line for each node or each arc, and two transitions for each signal.
func (r *reader) startGraph() error {
	r.part = inGraph
	lines := r.Count("\n", "a+ b+\n")
	r.builder.Grow(lines/2, 2*len(r.draft.Signals), lines)
	r.arcsAt = memory.Reserve(nil, r.arcsAt, lines)
	return nil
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
			source.Clip(r.draft.Places[from.place].Name), source.Clip(r.draft.Places[to.place].Name))
	case from.isPlace():
		r.addArc(at, petri.In, to.transition, from.place, weight)
	case to.isPlace():
		r.addArc(at, petri.Out, from.transition, to.place, weight)
	case weight != 1:
		return r.At(at, "a weight between two transitions is ambiguous; put an explicit place between them")
	default:
		r.addImplicitPlace(at, from.transition, to.transition)
	}
	return nil
}

func (r *reader) weight() (petri.Tokens, error) {
	if r.Peek() == '\n' || !r.accept('(') {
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
	var w word
	err := r.scanWord(&w)
	if b := r.Peek(); err == nil && b != ' ' && b != '\n' && b != '(' {
		err = r.separator()
	}
	if err != nil {
		return node{}, err
	}
	if w.plain() {
		if p, known := r.draft.PlaceNamed(w.name); known {
			return node{petri.NoTransition, p}, nil
		}
	} else if t, known := r.draft.TransitionNamed(w.text); known {
		return node{transition: t}, nil
	}
	switch s, declared := r.draft.SignalNamed(w.name); {
	case declared:
		return node{transition: r.transition(&w, s)}, nil
	case !w.plain():
		return node{}, r.At(w.at, "%q is not a declared signal or dummy%s", source.Clip(w.name), r.signalHint(w.name))
	}
	return node{petri.NoTransition, r.builder.Place(w.name, 0)}, nil
}

// findTransition looks for a transition of a signal under any of its spellings, and also returns the usual one.
func (r *reader) findTransition(w *word, s petri.Signal) (t petri.Transition, usual string, known bool) {
	usual = w.usual(r.draft.Signals[s].Kind)
	if t, known = r.draft.TransitionNamed(usual); !known {
		t, known = r.aliases[usual]
	}
	return t, usual, known
}

func (r *reader) transition(w *word, s petri.Signal) petri.Transition {
	t, usual, known := r.findTransition(w, s)
	if known {
		return t
	}
	edge := w.sign
	switch isDummy := r.draft.Signals[s].Kind == petri.Dummy; {
	case !isDummy && edge == petri.NoEdge:
		edge = petri.Toggle
	case isDummy && edge != petri.NoEdge:
		// Signals are hidden by declaring them as dummies, so one warning stands for many.
		if !r.hasSignedDummy {
			r.warnings.Add(w.at, "%q is declared as a dummy; signs on dummies change no signal", source.Clip(w.name))
		}
		edge, r.hasSignedDummy = petri.NoEdge, true
	}
	if t = r.builder.SignalTransition(w.text, s, edge); usual != w.text {
		r.aliases[usual] = t
	}
	return t
}

func implicitName(from, to string) string { return "<" + from + "," + to + ">" }

func (g *graph) addImplicitPlace(at source.Offset, from, to petri.Transition) {
	name := implicitName(g.draft.Transitions[from].Name, g.draft.Transitions[to].Name)
	if _, known := g.draft.PlaceNamed(name); !known {
		p := g.builder.Place(name, 0)
		g.addArc(at, petri.Out, from, p, 1)
		g.addArc(at, petri.In, to, p, 1)
	}
}

func (g *graph) addArc(at source.Offset, kind petri.ArcKind, t petri.Transition, p petri.Place, weight petri.Tokens) {
	g.builder.Arc(kind, t, p, weight)
	g.arcsAt = append(memory.Reserve(nil, g.arcsAt, 1), uint32(at))
}
