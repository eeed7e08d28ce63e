package pnml

import (
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/source/markup"
	"github.com/reachsat/reachsat/internal/memory"
)

// arc may have to wait for the end of the file, since it can come before its nodes.
type arc struct {
	at             source.Offset
	source, target string
	kind           petri.ArcKind // petri.In for an ordinary arc in either direction
	weight         petri.Tokens
}

// arc reads an arc. The name of its element may imply a kind.
func (r *reader) arc(e markup.Element, implied petri.ArcKind) (err error) {
	a, weight := arc{at: e.At, kind: implied}, count{value: 1}
	if a.source, err = r.Required(e, "source"); err != nil {
		return err
	}
	if a.target, err = r.Required(e, "target"); err != nil {
		return err
	}
	a.source, a.target = r.qualified(a.source), r.qualified(a.target)
	err = r.labels(e, []string{"inscription", "weight", "type", "arctype", "arcType", "kind", "tagged"}, func(l label) error {
		switch {
		case l.name == "tagged":
			return r.requireNeutral(l, "false", colouredNets)
		case l.name != "inscription" && l.name != "weight":
			return r.setType(&a, l)
		// TAPAAL has the weight in an attribute of its own, and inscribes an age interval or a constant 1.
		case l.text[0] == '[' || l.text[0] == '(':
			return r.requireNeutral(l, "[0,inf)", timedNets)
		case l.isAttribute && l.name == "inscription" && l.text == "1":
			return nil
		}
		return r.setCount(&weight, l, "the weight", 1)
	})
	a.weight = weight.value
	// Once one waits, all do: wording a fault takes long.
	if len(r.arcs) > 0 || !r.connectNow(a) {
		r.arcs = append(memory.Reserve(nil, r.arcs, 1), a)
	}
	return err
}

func (r *reader) setType(a *arc, l label) error {
	var kind petri.ArcKind
	switch strings.ToLower(l.text) {
	case "", "normal", "regular", "timed": // TAPAAL calls every input arc timed
		return nil
	case "inhibitor", "inhibitory", "inhibition", "tapninhibitor":
		kind = petri.Inhibit
	case "read", "test":
		kind = petri.Read
	case "reset":
		return r.refuseLabel(l, resetArcs)
	case "transfer", "transport":
		return r.refuseLabel(l, transferArcs)
	default:
		return r.At(l.at, "arcs of type %q are not supported; the types are normal, inhibitor and read", source.Clip(l.text))
	}
	if a.kind != petri.In && a.kind != kind {
		return r.At(l.at, "the arc is both a read arc and an inhibitor arc")
	}
	a.kind = kind
	return nil
}

func (r *reader) connectNow(a arc) bool {
	from, to := r.nodeOf(a.source), r.nodeOf(a.target)
	return from != nil && to != nil && from.ref == "" && to.ref == "" && r.join(a, from, to) == nil
}

func (r *reader) connect(a arc) error {
	from, err := r.find(a.at, a.source)
	if err != nil {
		return err
	}
	to, err := r.find(a.at, a.target)
	if err != nil {
		return err
	}
	return r.join(a, from, to)
}

func (r *reader) join(a arc, from, to *node) error {
	switch {
	case from.kind == to.kind:
		return r.At(a.at, "an arc joins the %ss %q and %q", from.kind, source.Clip(from.id), source.Clip(to.id))
	case from.kind == placeNode:
		r.builder.Arc(a.kind, to.transition, from.place, a.weight)
	case a.kind == petri.Inhibit:
		return r.At(a.at, "an inhibitor arc must lead from a place to a transition")
	case a.kind == petri.Read:
		r.builder.Arc(petri.Read, from.transition, to.place, a.weight)
	default:
		r.builder.Arc(petri.Out, from.transition, to.place, a.weight)
	}
	return nil
}

func (r *reader) build() (*petri.Net, error) {
	for i := range r.nodes {
		if err := r.resolve(&r.nodes[i]); err != nil {
			return nil, err
		}
	}
	for _, a := range r.arcs {
		if err := r.connect(a); err != nil {
			return nil, err
		}
	}
	net, err := r.builder.Build()
	if err != nil {
		return nil, r.Whole("%v", err)
	}
	net.Name = r.title
	return net, nil
}
