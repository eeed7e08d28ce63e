package threads

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/program/internal/pushdown"
)

// maxSpawns is how many threads a stretch spawns before it ends, lest n choices make 2^n stretches.
const maxSpawns = 6

// maxLength is how many steps a stretch with as many effects may have, lest a turn of n steps make n² stretches.
const maxLength = 64

// control is a value of the part of a configuration that is not the pool.
type control struct {
	mode mode
	id   int32
}

type mode uint8

const (
	between mode = iota // turns, in the state id
	running             // at the node id
	done                // the goal id is reached
)

func idle(state pushdown.State) control { return control{between, int32(state)} }

// stretch is a turn, or else a part of one, which ends where the turn would have too many effects.
type stretch struct {
	from, to control
	take     thread // out of the pool, or nobody
	leave    thread // in the pool, or nobody
	spawns   []pushdown.Frame
	tally    tally
	trail    *trail
	end      node
}

// trail is a path in the graph, from its end. The empty one is nil.
type trail struct {
	step   *pushdown.Step
	before *trail
}

// bag numbers a multiset of spawned threads. The empty one is 0.
type bag int32

// turns finds stretches.
type turns struct {
	*goals
	bags      numbering[string, bag]
	contents  [][]pushdown.Frame
	junctions map[node]bool // are in long turns, and each stretch that comes to one ends there
}

func newTurns(g *graph) *turns {
	t := &turns{goals: &goals{graph: g}, contents: [][]pushdown.Frame{nil}, junctions: map[node]bool{}}
	t.bags.number("")
	return t
}

func (t *turns) add(b bag, spawns []pushdown.Frame) bag {
	if len(spawns) == 0 {
		return b
	}
	frames := slices.Concat(t.contents[b], spawns)
	slices.Sort(frames)
	b, isNew := t.bags.number(string(appendAll(nil, frames)))
	if isNew {
		t.contents = append(t.contents, frames)
	}
	return b
}

// options are what a thread can do from a control.
type options struct {
	stretches []stretch        // one for each effect
	frames    []pushdown.Frame // from which it can take a step
}

func (t *turns) options(from control, take thread) options { return t.search(from, take, false) }

// search finds options. If it meets a long turn that it has not yet split, it does so and starts again.
func (t *turns) search(from control, take thread, split bool) (found options) {
	type position struct {
		node node
		bag  bag
	}
	type visit struct {
		position
		trail  *trail
		length int
		silent bool // the turn has had only private steps, and spawned nothing
	}
	start := visit{position{node: node(from.id)}, nil, 0, from.mode == between}
	if from.mode == between {
		var possible bool
		if start.node, possible = t.enter(situation{pushdown.State(from.id), take}); !possible {
			return options{}
		}
	}
	type outcome struct {
		to    control
		leave thread
		bag   bag
		tally tally
	}
	// A turn that changes nothing is of no use.
	known := map[outcome]bool{{to: from, leave: take}: true}
	end := func(v visit, to control, leave thread, counted tally) {
		if o := (outcome{to, leave, v.bag, counted}); !known[o] {
			t.budget.Use(300, 150)
			known[o] = true
			found.stretches = append(found.stretches, stretch{from, to, take, leave, t.contents[v.bag], counted, v.trail, v.node})
		}
	}
	seen := map[position]bool{start.position: true}
	for open := []visit{start}; len(open) > 0; open = open[1:] {
		t.budget.Use(300, 16)
		v := open[0]
		here := t.nodes.values[v.node]
		if !split && v.length > maxLength && len(found.stretches) > maxLength {
			t.addJunctions(start.node)
			return t.search(from, take, true)
		}
		if t.edges[v.node] != nil || t.failure[v.node] != nil {
			found.frames = append(found.frames, here.top)
		}
		// Silent steps can wait for the next turn. If there is none, they matter only to put a thread to sleep.
		if t.mayStop(here.top) && (!v.silent || t.fair() && (here.thread == nobody || t.system.Awaits(here.top))) {
			end(v, idle(here.state), here.thread, tally{})
		}
		for _, goal := range t.endless(v.node) {
			end(v, control{done, goal}, nobody, tally{})
		}
		if step := t.failure[v.node]; step != nil && t.property == assertions {
			end(visit{position: v.position, trail: &trail{step, v.trail}}, control{mode: done}, nobody, tally{})
		}
		for _, e := range t.edges[v.node] {
			next := visit{position{e.to, t.add(v.bag, e.step.Spawns)}, &trail{e.step, v.trail}, v.length + 1, false}
			next.silent = v.silent && next.bag == 0 && t.system.Private(here.top)
			// While the graph grows its cycles are not known, and any second spawn might repeat.
			repeats := !t.frozen() && v.bag != 0 || t.frozen() && t.component[e.to] == t.component[v.node]
			if e.tally != (tally{}) || t.junctions[e.to] || next.bag != v.bag && (repeats || len(t.contents[next.bag]) > maxSpawns) {
				end(next, control{running, int32(e.to)}, nobody, e.tally)
			} else if !seen[next.position] {
				seen[next.position], open = true, append(open, next)
			}
		}
	}
	found.frames = sortedSet(found.frames)
	return found
}

// addJunctions makes one of each node that follows another and at which a turn may end.
func (t *turns) addJunctions(from node) {
	var ahead numbering[node, int32]
	ahead.number(from)
	for _, n := range ahead.growing() {
		t.budget.Use(200, 16)
		for _, e := range t.edges[n] {
			if !t.junctions[e.to] {
				ahead.number(e.to)
				t.junctions[e.to] = t.mayStop(t.nodes.values[e.to].top)
			}
		}
	}
}
