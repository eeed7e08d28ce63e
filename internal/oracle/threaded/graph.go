package threaded

import (
	"encoding/binary"
	"slices"

	"github.com/reachsat/reachsat/frontends/program"
)

// kind is a stack, with its top last, and the turns that have been started.
type kind struct {
	stack []int
	turns int
}

func (k kind) top() int { return k.stack[len(k.stack)-1] }

// nobody stands for no kind.
const nobody = -1

// node is a configuration.
type node struct {
	shared  int
	running int   // a kind, or nobody between turns
	pending []int // kinds, in order

	parent   *edge // by which it was found
	edges    []*edge
	expanded bool
}

// edge is a step, or the end of a turn if it has no outcome. A step that fails leads nowhere.
type edge struct {
	from, to *node
	resumes  int // the kind whose turn it starts, or nobody
	*outcome
}

// graph unfolds the configurations on demand.
type graph struct {
	semantics
	k     int
	kinds table[kind]
	nodes table[*node]
}

func newGraph(p *program.Program, k int) *graph {
	g := &graph{semantics: semantics{outcomes: map[head][]outcome{}}, k: k}
	var shared []program.Value
	for _, v := range p.Shared {
		shared = append(shared, v.Initial)
	}
	var pending []int
	for _, start := range p.Init {
		pending = append(pending, g.kindID([]int{g.entry(start.Procedure, start.Arguments)}, 0))
	}
	g.node(g.sharedID(shared), nobody, pending, nil)
	return g
}

func key(rest []int, first ...int) string {
	var text []byte
	for _, n := range append(first, rest...) {
		text = binary.AppendVarint(text, int64(n))
	}
	return string(text)
}

func (g *graph) kindID(stack []int, turns int) int {
	if len(stack) == 0 {
		return nobody
	}
	return g.kinds.id(key(stack, turns), kind{stack, turns})
}

func (g *graph) node(shared, running int, pending []int, parent *edge) *node {
	slices.Sort(pending)
	// Threads that can have no more turns matter only by being there.
	pending = slices.CompactFunc(pending, func(a, b int) bool { return a == b && g.kinds.items[a].turns > g.k })
	n := &node{shared: shared, running: running, pending: pending, parent: parent}
	return g.nodes.items[g.nodes.id(key(pending, shared, running), n)]
}

func (g *graph) expand(n *node) []*edge {
	if n.expanded {
		return n.edges
	}
	n.expanded = true
	if n.running != nobody {
		g.addSteps(n, g.kinds.items[n.running], nobody, n.pending)
		e := &edge{from: n, resumes: nobody}
		e.to, n.edges = g.node(n.shared, nobody, append(slices.Clone(n.pending), n.running), e), append(n.edges, e)
		return n.edges
	}
	for i, id := range n.pending {
		if k := g.kinds.items[id]; k.turns <= g.k && (i == 0 || id != n.pending[i-1]) {
			g.addSteps(n, kind{k.stack, k.turns + 1}, id, slices.Concat(n.pending[:i], n.pending[i+1:]))
		}
	}
	return n.edges
}

func (g *graph) addSteps(n *node, thread kind, resumes int, others []int) {
	for _, o := range g.steps(head{n.shared, thread.top()}) {
		e := &edge{from: n, resumes: resumes, outcome: &o}
		if n.edges = append(n.edges, e); o.failed {
			continue
		}
		pending := slices.Clone(others)
		for _, entry := range o.spawned {
			pending = append(pending, g.kindID([]int{entry}, 0))
		}
		e.to = g.node(o.shared, g.kindID(slices.Concat(thread.stack[:len(thread.stack)-1], o.frames), thread.turns), pending, e)
	}
}

// ready returns those of some kinds that could take a step in a node's shared state.
func (g *graph) ready(kinds []int, n *node) []int {
	return slices.DeleteFunc(slices.Clone(kinds), func(id int) bool { return len(g.steps(head{n.shared, g.kinds.items[id].top()})) == 0 })
}

// size counts the frames of all threads.
func (g *graph) size(n *node) (frames int) {
	for _, id := range n.pending {
		frames += len(g.kinds.items[id].stack)
	}
	if n.running != nobody {
		frames += len(g.kinds.items[n.running].stack)
	}
	return frames
}

// pathTo returns the edges by which a node was found.
func pathTo(n *node) (path []*edge) {
	for e := n.parent; e != nil; e = e.from.parent {
		path = append(path, e)
	}
	slices.Reverse(path)
	return path
}

// schedule spells a run, with kinds as labels.
func (g *graph) schedule(stem, loop []*edge) *program.Schedule {
	s := &program.Schedule{Stem: g.turns(stem)}
	if len(loop) > 0 && loop[0].from.running == nobody {
		s.Loop = g.turns(loop)
		return s
	}
	for _, e := range loop {
		s.Endless = append(s.Endless, program.Move{Choices: e.choices})
	}
	return s
}

func (g *graph) turns(path []*edge) (turns []program.Turn) {
	for _, e := range path {
		if e.resumes != nobody {
			turn := program.Turn{Resume: program.Label(e.resumes + 1)}
			if k := g.kinds.items[e.resumes]; k.turns == 0 {
				f := g.frames.items[k.top()]
				turn = program.Turn{Start: program.Start{Procedure: f.procedure, Arguments: f.locals[:len(f.procedure.Parameters)]}}
			}
			turns = append(turns, turn)
		}
		if turn := &turns[len(turns)-1]; e.outcome == nil {
			turn.Leave = program.Label(e.from.running + 1)
		} else {
			turn.Moves = append(turn.Moves, program.Move{Choices: e.choices})
		}
	}
	return turns
}
