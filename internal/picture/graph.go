// Package picture draws nets, prefixes and the control states of a VASS with balloons, as SVG or DOT.
// It reads models and writes to the writers that it is given.
package picture

import (
	"strings"
	"unicode"
)

// Graph is what a picture shows, before anything has a position.
type Graph struct {
	title string
	flows bool // it is read from top to bottom by convention, as STGs and prefixes are
	nodes []node
	arcs  []arc
}

// Size returns the numbers of nodes and arcs that are drawn.
func (g *Graph) Size() (nodes, arcs int) { return len(g.nodes), len(g.arcs) }

// shape is also the node's class in SVG.
type shape string

const (
	circle shape = "place"
	box    shape = "transition"
	word   shape = "edge" // of a signal, which by convention has no outline
)

// none stands for no place, where an arc has none.
const none = -1

type node struct {
	shape   shape
	index   int // in the model, among the places or the transitions
	name    string
	details []string // in small print
	class   string   // a kind of signal, "cutoff", "open" or "target"
	tokens  string   // at the start; empty for none
}

// role is also the arc's class in SVG.
type role string

const (
	flow     role = "flow"
	read     role = "read"
	inhibit  role = "inhibit"
	transfer role = "transfer"
)

type arc struct {
	from, to int
	role     role
	both     bool // it stands for two opposite arcs that are otherwise alike
	label    string

	place  int // the implicit place of an STG that it stands for, or none
	tokens string
}

// ends is the same for all arcs between two nodes.
func (a *arc) ends() [2]int { return [2]int{min(a.from, a.to), max(a.from, a.to)} }

func (g *Graph) add(n node) int {
	g.nodes = append(g.nodes, n)
	return len(g.nodes) - 1
}

// join adds an arc. An opposite one among the arcs from position since on gets a second head instead.
func (g *Graph) join(since, from, to int, r role, label string) {
	for i := since; i < len(g.arcs); i++ {
		if a := &g.arcs[i]; a.from == to && a.to == from && a.role == r && a.label == label {
			a.both = true
			return
		}
	}
	g.arcs = append(g.arcs, arc{from: from, to: to, role: r, label: label, place: none})
}

// printable replaces the characters that XML forbids, or that would not show.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
