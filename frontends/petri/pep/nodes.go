package pep

import (
	"fmt"
	"strings"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/internal/memory"
)

// nodeID is the number by which arcs refer to a place or a transition.
type nodeID int32

// position counts the records of a section from 0.
type position int32

type node struct {
	name   string
	at     source.Offset
	id     nodeID
	tokens petri.Tokens
}

// nodeTable holds the places or the transitions, in file order.
type nodeTable struct {
	noun      string
	nodes     []node
	displaced map[nodeID]position // the nodes whose id is not the one their position implies
}

func (t *nodeTable) find(id nodeID) (position, bool) {
	if i := position(id - 1); uint(i) < uint(len(t.nodes)) && (t.displaced == nil || t.nodes[i].id == id) {
		return i, true
	}
	i, ok := t.displaced[id]
	return i, ok
}

func (r *reader) node(table *nodeTable, known fieldSet) error {
	if table.nodes == nil {
		// Places are usually followed by TR, and transitions by TP.
		section, _, _ := strings.Cut(r.Rest(), "\nT")
		table.nodes = memory.Reserve(nil, table.nodes, 1+(&source.File{Text: section}).Count("\n", "'p'\n"))
	}
	at := r.Pos
	rec, err := r.fields(known)
	if err != nil {
		return err
	}
	implied := nodeID(len(table.nodes) + 1)
	if !rec.hasID {
		if table.displaced != nil {
			return r.At(at, "this %s needs an id, because an earlier one is not numbered by its position", table.noun)
		}
		rec.id = implied
	}
	if _, taken := table.find(rec.id); taken {
		return r.At(at, "a second %s has id %d", table.noun, rec.id)
	}
	if rec.id != implied {
		if table.displaced == nil {
			table.displaced = map[nodeID]position{}
		}
		table.displaced[rec.id] = position(len(table.nodes))
	}
	table.nodes = append(memory.Reserve(nil, table.nodes, 1), node{rec.name, at, rec.id, rec.count})
	return nil
}

// makeNamesUnique leaves each name to the first node that has it, and renames the others.
func (t *nodeTable) makeNamesUnique(warnings *source.Warnings) {
	taken := make(map[string]struct{}, len(t.nodes))
	claim := func(name string) bool {
		before := len(taken)
		taken[name] = struct{}{}
		return len(taken) > before
	}
	var unnamed []*node
	for i := range t.nodes {
		if n := &t.nodes[i]; n.name == "" || !claim(n.name) {
			unnamed = append(unnamed, n)
		}
	}
	for _, n := range unnamed {
		name, suffix := n.name, fmt.Sprintf("#%d", n.id)
		if name == "" {
			name = t.noun
		}
		for name += suffix; !claim(name); {
			name += suffix
		}
		if n.name != "" {
			warnings.Add(n.at, "an earlier %s is also named %q; this one is called %q", t.noun, n.name, name)
		}
		n.name = name
	}
}
