package pnml

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/source/markup"
	"github.com/reachsat/reachsat/internal/hashindex"
	"github.com/reachsat/reachsat/internal/memory"
)

type nodeKind string

const (
	placeNode      nodeKind = "place"
	transitionNode nodeKind = "transition"
)

// node is a place, a transition or a reference to one.
type node struct {
	at         source.Offset
	id         string
	kind       nodeKind
	place      petri.Place
	transition petri.Transition
	ref        string // empty unless this is a reference that is not resolved yet
	visited    bool
}

// node reads a place or a transition.
func (r *reader) node(e markup.Element, kind nodeKind) error {
	id, err := r.Required(e, "id")
	switch {
	case err != nil:
		return err
	case r.shared[id] == kind && r.nodeOf(id) != nil:
		return r.Skip(e)
	case kind == placeNode:
		return r.place(e, id)
	}
	return r.transition(e, id)
}

// nodeOf returns the node with an id, or nil.
func (r *reader) nodeOf(id string) *node {
	for i := range r.ids.Matches(hashindex.String(id)) {
		if r.nodes[i].id == id {
			return &r.nodes[i]
		}
	}
	return nil
}

// addNode returns a pointer that is valid until the next call.
func (r *reader) addNode(e markup.Element, id string, kind nodeKind) (*node, error) {
	id = r.qualified(id)
	if earlier := r.nodeOf(id); earlier != nil {
		return nil, r.At(e.At, "the id %q is already used on line %d", source.Clip(id), r.At(earlier.at, "").Line)
	}
	r.ids.Add(nil, hashindex.String(id), int32(len(r.nodes)))
	r.nodes = append(memory.Reserve(nil, r.nodes, 1), node{at: e.At, id: id, kind: kind})
	return &r.nodes[len(r.nodes)-1], nil
}

func (r *reader) place(e markup.Element, id string) error {
	n, err := r.addNode(e, id, placeNode)
	if err != nil {
		return err
	}
	var tokens count
	err = r.labels(e, []string{"initialMarking", "capacity", "invariant", "type", "tagged"}, func(l label) error {
		switch l.name {
		case "capacity":
			return r.requireNeutral(l, "0", capacities)
		case "invariant":
			return r.requireNeutral(l, "<inf", timedNets)
		case "tagged":
			return r.requireNeutral(l, "false", colouredNets)
		case "type":
			return r.refuseLabel(l, colouredNets)
		}
		return r.setCount(&tokens, l, "the initial marking", 0)
	})
	n.place = r.builder.Place(n.id, tokens.value)
	return err
}

func (r *reader) transition(e markup.Element, id string) error {
	n, err := r.addNode(e, id, transitionNode)
	if err != nil {
		return err
	}
	n.transition = r.builder.Transition(n.id)
	priority := label{at: e.At, name: "priority"}
	err = r.labels(e, []string{"timed", "urgent", "player", "priority", "tagged"}, func(l label) error {
		switch l.name {
		case "priority":
			priority = l
			return nil
		case "tagged":
			return r.requireNeutral(l, "false", colouredNets)
		case "player":
			return r.requireNeutral(l, "0", games)
		}
		return r.requireNeutral(l, "false", timedNets)
	})
	if n.transition == 0 {
		r.priority = priority.text
	}
	if err == nil && priority.text != r.priority {
		return r.refuse(priority.at, priorities, "this transition and the first differ in priority, or only one is immediate")
	}
	return err
}

func (r *reader) reference(e markup.Element, kind nodeKind) error {
	id, err := r.Required(e, "id")
	if err != nil {
		return err
	}
	n, err := r.addNode(e, id, kind)
	if err != nil {
		return err
	}
	if n.ref, err = r.Required(e, "ref"); err != nil {
		return err
	}
	n.ref = r.qualified(n.ref)
	return r.Children(r.other)
}

func (r *reader) find(at source.Offset, id string) (*node, error) {
	if n := r.nodeOf(id); n != nil {
		return n, nil
	}
	hint := source.Hint{Name: id, Known: source.Names(r.nodes, func(n node) string { return n.id })}
	return nil, r.At(at, "no place or transition has the id %q%s", source.Clip(id), hint)
}

// resolve turns every reference on the chain from n into a copy of the node at its end.
func (r *reader) resolve(n *node) error {
	var chain []*node
	for n.ref != "" {
		if n.visited {
			return r.At(n.at, "the reference %q leads back to itself", source.Clip(n.id))
		}
		n.visited = true
		target, err := r.find(n.at, n.ref)
		if err != nil {
			return err
		}
		if target.kind != n.kind {
			return r.At(n.at, "a reference to a %s names the %s %q", n.kind, target.kind, source.Clip(target.id))
		}
		chain, n = append(chain, n), target
	}
	for _, link := range chain {
		link.ref, link.place, link.transition = "", n.place, n.transition
	}
	return nil
}
