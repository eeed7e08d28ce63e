package threads

import (
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/program/internal/pushdown"
	"github.com/reachsat/reachsat/internal/digraph"
)

// thread is a stack, with its top frame apart. One that has finished has NoFrame.
type thread struct {
	top  pushdown.Frame
	rest stack
}

func fresh(entry pushdown.Frame) thread { return thread{entry, bottom} }

var nobody = fresh(pushdown.NoFrame)

// situation is a running thread and the shared state.
type situation struct {
	state pushdown.State
	thread
}

func (s situation) head() pushdown.Head { return pushdown.Head{State: s.state, Frame: s.top} }

// node numbers a situation.
type node int32

type edge struct {
	to    node
	step  *pushdown.Step
	tally tally
}

// graph has the steps from the situations in which turns can start. It grows on demand until it is frozen.
type graph struct {
	question
	system *pushdown.System
	budget *pushdown.Budget
	stacks *stacks

	nodes     numbering[situation, node]
	edges     [][]edge
	failure   map[node]*pushdown.Step
	cut       map[node]bool           // a call is left out
	component []int32                 // nil until it is frozen
	movers    map[pushdown.Frame]bool // none until a census has been taken

	agenda    []node
	returners map[stack][]node
	settled   node // the nodes before it have been shown to callers
	stale     bool // and one of them has got more edges since
}

// question is what a net is built for.
type question struct {
	program  *program.Program
	k        int
	property program.Property
}

func (q question) fair() bool { return q.property == program.FairTermination }

func newGraph(q question, precision Precision, budget *pushdown.Budget) *graph {
	return &graph{
		question: q, system: pushdown.New(q.program, budget, precision.KeepDead), budget: budget, stacks: newStacks(precision),
		failure: map[node]*pushdown.Step{}, cut: map[node]bool{}, returners: map[stack][]node{},
	}
}

// enter returns the node of a situation, with all that follow it. Once the graph is frozen, one that is missing cannot occur.
func (g *graph) enter(s situation) (n node, possible bool) {
	if g.frozen() {
		n, possible = g.nodes.ids[s]
		return n, possible
	}
	for n = g.node(s); len(g.agenda) > 0; g.agenda = g.agenda[1:] {
		g.stale = g.stale || g.agenda[0] < g.settled
		g.expand(g.agenda[0])
	}
	g.settled = node(len(g.edges))
	return n, true
}

func (g *graph) frozen() bool { return g.component != nil }

func (g *graph) freeze() {
	if g.frozen() {
		return
	}
	successors := make([][]node, len(g.edges))
	for n, edges := range g.edges {
		g.budget.Use(100, 0)
		for _, e := range edges {
			successors[n] = append(successors[n], e.to)
		}
	}
	g.component = digraph.Components(successors)
}

func (g *graph) node(s situation) node {
	n, isNew := g.nodes.number(s)
	if g.budget.Use(50, 0); isNew {
		g.budget.Use(300, 128)
		g.edges, g.agenda = append(g.edges, nil), append(g.agenda, n)
	}
	return n
}

// mayStop reports whether a turn need ever end with a thread at a frame.
//
// Private steps at the start of a turn can move to the end of the thread's previous one. That only makes spawned
// threads pending earlier, and changes nothing about who stays pending for ever. A thread that stays before a private
// step for ever is ready all along, so the run is unfair, and for the other properties it may as well take the step.
func (g *graph) mayStop(top pushdown.Frame) bool {
	return top == pushdown.NoFrame || !g.system.Private(top) && !g.movers[top]
}

// expand finds the edges of a node, or does so again after its stack has come to stand for more.
func (g *graph) expand(n node) {
	s := g.nodes.values[n]
	if s.thread == nobody {
		return
	}
	var edges []edge
	steps, returns := g.system.Steps(s.head()), false
	for i := range steps {
		step := &steps[i]
		add := func(t thread, counted tally) {
			edges = append(edges, edge{g.node(situation{step.State, t}), step, counted})
		}
		switch {
		case step.Fails:
			g.failure[n] = step
		case step.Below != pushdown.NoFrame:
			for _, top := range g.push(n, step.Below) {
				add(thread{step.Top, top}, g.stacks.tally(top, s.rest, false))
			}
		case step.Top != pushdown.NoFrame || s.rest == bottom:
			add(thread{step.Top, s.rest}, tally{})
		case !g.stacks.cells.values[s.rest].sealed:
			for _, on := range g.stacks.below[s.rest] {
				add(thread{g.stacks.cells.values[s.rest].frame, on}, g.stacks.tally(s.rest, on, true))
			}
			returns = true
		}
	}
	if returns && g.edges[n] == nil {
		g.returners[s.rest] = append(g.returners[s.rest], n)
	}
	g.edges[n] = edges
}

func (g *graph) push(n node, frame pushdown.Frame) []stack {
	s := g.nodes.values[n]
	pushed := g.stacks.push(frame, s.rest, g.system.Recurses(s.top))
	if pushed == nil {
		g.cut[n] = true
	}
	for _, top := range pushed {
		if g.stacks.rest(top, s.rest) {
			g.agenda = append(g.agenda, g.returners[top]...)
		}
	}
	return pushed
}
