package threads

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"github.com/reachsat/reachsat/frontends/program/internal/pushdown"
	"github.com/reachsat/reachsat/internal/pace"
)

// goal is a way to violate the property within one turn: to fail, or to go on for ever.
type goal struct {
	cycles *pushdown.Solo // has the loop of an endless turn
	// For fairness, the frames in which a thread is never ready during that loop. No other may be pending.
	asleep map[pushdown.Frame]bool
}

// goals are those of a graph. They are found on the pushdown system itself, and so hold at any depth.
type goals struct {
	*graph
	list    []goal
	solo    *pushdown.Solo
	looping map[pushdown.Head][]int32 // positions in list
	doomed  map[node]bool             // the thread has no way out, if fairness asks for that
}

// findGoals needs a frozen graph.
func (g *goals) findGoals() {
	g.solo, g.looping, g.doomed = g.system.Solo(nil), map[pushdown.Head][]int32{}, map[node]bool{}
	if g.property == assertions {
		g.list = []goal{{}}
		return
	}
	var heads numbering[pushdown.Head, int32]
	for _, s := range g.nodes.values {
		// Every loop has a step that is not private.
		if s.thread != nobody && g.mayStop(s.top) {
			heads.number(s.head())
		}
	}
	for _, h := range g.solo.Repeating(heads.values) {
		g.looping[h] = []int32{0}
	}
	heads = numbering[pushdown.Head, int32]{}
	for n, s := range g.nodes.values {
		if g.looping[s.head()] != nil && (!g.fair() || g.trapped(s)) {
			g.doomed[node(n)] = true
			heads.number(s.head())
		}
	}
	if g.fair() {
		g.findFair(heads.values)
	} else {
		g.list = []goal{{cycles: g.solo}}
	}
}

// endless returns the goals of the endless turns that can start their loop at a node.
func (g *goals) endless(n node) []int32 {
	if !g.doomed[n] {
		return nil
	}
	return g.looping[g.nodes.values[n].head()]
}

// trapped reports whether, with one of the stacks that a situation stands for, the thread can neither finish
// nor fail nor block on its own.
func (g *goals) trapped(s situation) bool {
	seen := map[string]bool{}
	var within func([]pushdown.State, pushdown.Frame, []stack) bool
	within = func(states []pushdown.State, frame pushdown.Frame, below []stack) bool {
		var after []pushdown.State
		for _, state := range states {
			exits, escapes := g.solo.Exits(pushdown.Head{State: state, Frame: frame})
			if after = append(after, exits...); escapes {
				return false
			}
		}
		after = sortedSet(after)
		return len(after) == 0 || slices.ContainsFunc(below, func(next stack) bool {
			g.budget.Use(pace.Microsecond, 0)
			key := fmt.Sprint(next, after)
			if next == bottom || seen[key] {
				return false
			}
			seen[key] = true
			return within(after, g.stacks.cells.values[next].frame, g.stacks.below[next])
		})
	}
	return within([]pushdown.State{s.state}, s.top, []stack{s.rest})
}

// findFair gives each head a goal for each maximal set of guards that some loop from there keeps false,
// while it spawns only threads that wait for them. Such a set is an intersection of those of single states.
func (g *goals) findFair(heads []pushdown.Head) {
	if clear(g.looping); len(heads) == 0 {
		return
	}
	ahead := g.system.Solo(nil)
	ahead.Repeating(heads)
	guards, blocked := g.guards(ahead.Heads()), map[pushdown.State]*big.Int{}
	var sets []*big.Int
	known := map[string]bool{}
	for _, h := range ahead.Heads() {
		if blocked[h.State] != nil {
			continue
		}
		set := new(big.Int)
		for i, frame := range guards {
			if g.budget.Use(50, 0); !g.system.Ready(pushdown.Head{State: h.State, Frame: frame}) {
				set.SetBit(set, i, 1)
			}
		}
		blocked[h.State] = set
		for _, other := range append(slices.Clip(sets), set) {
			g.budget.Use(200, 0)
			if both := new(big.Int).And(set, other); !known[string(both.Bytes())] {
				known[string(both.Bytes())], sets = true, append(sets, both)
			}
		}
	}
	slices.SortFunc(sets, func(a, b *big.Int) int { return cmp.Compare(0, a.Cmp(b)) }) // supersets first
	includes := func(a, b *big.Int) bool { return new(big.Int).AndNot(b, a).Sign() == 0 }
	for i, set := range sets {
		asleep := map[pushdown.Frame]bool{}
		for i, frame := range guards {
			asleep[frame] = set.Bit(i) == 1
		}
		cycles := g.system.Solo(func(h pushdown.Head, step *pushdown.Step) bool {
			return includes(blocked[h.State], set) && !slices.ContainsFunc(step.Spawns, func(f pushdown.Frame) bool { return !asleep[f] })
		})
		g.list = append(g.list, goal{cycles, asleep})
		for _, h := range cycles.Repeating(heads) {
			if !slices.ContainsFunc(g.looping[h], func(earlier int32) bool { return includes(sets[earlier], set) }) {
				g.looping[h] = append(g.looping[h], int32(i))
			}
		}
	}
}

// guards lists the frames with an await in which a thread may be pending, or be spawned from some heads.
func (g *goals) guards(heads []pushdown.Head) []pushdown.Frame {
	var frames numbering[pushdown.Frame, int32]
	for _, s := range g.nodes.values {
		frames.number(s.top)
	}
	// A thread that is never ready has no node.
	for _, start := range g.program.Init {
		frames.number(g.system.Entry(start))
	}
	for _, s := range g.nodes.values {
		if s.thread != nobody {
			heads = append(heads, s.head())
		}
	}
	for _, h := range heads {
		for _, step := range g.system.Steps(h) {
			for _, entry := range step.Spawns {
				frames.number(entry)
			}
		}
	}
	return slices.DeleteFunc(frames.values, func(f pushdown.Frame) bool { return f == pushdown.NoFrame || !g.system.Awaits(f) })
}
