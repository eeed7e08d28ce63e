package threads

import (
	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/frontends/program/pushdown"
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

// graph has the steps of each thread that can be pending, from each state in which any turn can end.
type graph struct {
	question
	system *pushdown.System
	budget *pushdown.Budget
	stacks *stacks

	nodes     numbering[situation, node]
	edges     [][]edge
	failure   map[node]*pushdown.Step
	cut       map[node]bool // a call is left out
	component []int32
	movers    map[pushdown.Frame]bool // none until a census has been taken

	agenda    []node
	idle      numbering[pushdown.State, int32]
	pending   numbering[thread, int32]
	returners map[stack][]node
}

// question is what a net is built for.
type question struct {
	program  *program.Program
	k        int
	property program.Property
}

func (q question) fair() bool { return q.property == program.FairTermination }

func explore(q question, precision Precision, budget *pushdown.Budget) *graph {
	g := &graph{
		question: q, system: pushdown.New(q.program, budget, precision.KeepDead), budget: budget, stacks: newStacks(precision),
		failure: map[node]*pushdown.Step{}, cut: map[node]bool{}, returners: map[stack][]node{},
	}
	g.addIdle(pushdown.Initial)
	for _, start := range q.program.Init {
		g.addPending(fresh(g.system.Entry(start)))
	}
	for ; len(g.agenda) > 0; g.agenda = g.agenda[1:] {
		g.expand(g.agenda[0])
	}
	successors := make([][]node, len(g.edges))
	for n, edges := range g.edges {
		budget.Use(100, 0)
		for _, e := range edges {
			successors[n] = append(successors[n], e.to)
		}
	}
	g.component = digraph.Components(successors)
	return g
}

func (g *graph) node(s situation) node {
	n, isNew := g.nodes.number(s)
	if g.budget.Use(50, 0); isNew {
		g.budget.Use(300, 128)
		g.edges, g.agenda = append(g.edges, nil), append(g.agenda, n)
	}
	return n
}

func (g *graph) addIdle(state pushdown.State) {
	if _, isNew := g.idle.number(state); isNew {
		for _, t := range g.pending.values {
			g.node(situation{state, t})
		}
	}
}

func (g *graph) addPending(t thread) {
	if _, isNew := g.pending.number(t); isNew {
		for _, state := range g.idle.values {
			g.node(situation{state, t})
		}
	}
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
	if g.mayStop(s.top) {
		if g.addIdle(s.state); s.thread == nobody {
			return
		} else if g.k > 0 {
			g.addPending(s.thread)
		}
	}
	var edges []edge
	steps, returns := g.system.Steps(s.head()), false
	for i := range steps {
		step := &steps[i]
		add := func(t thread, counted tally) {
			edges = append(edges, edge{g.node(situation{step.State, t}), step, counted})
		}
		for _, entry := range step.Spawns {
			g.addPending(fresh(entry))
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
