// Package oracle draws small random nets and answers questions about them by brute force, for tests.
// It reads only the arcs of a net, and shares no logic with what it is used to test.
package oracle

import (
	"fmt"
	"maps"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// State is a reachable marking with the signals that have changed an odd number of times.
type State struct {
	Marking  []petri.Tokens
	Inverted []bool
	Depth    int
	Next     map[petri.Transition]*State

	// SettledDepth is the length of a shortest trace to the state with no trailing dummy, or -1.
	SettledDepth int
}

// Key identifies a state.
func Key(marking []petri.Tokens, inverted []bool) string { return fmt.Sprint(marking, inverted) }

// Key identifies the state.
func (s *State) Key() string { return Key(s.Marking, s.Inverted) }

// Safe reports whether no place has two tokens.
func (s *State) Safe() bool {
	return !slices.ContainsFunc(s.Marking, func(n petri.Tokens) bool { return n > 1 })
}

// Graph is the states of a net in order of depth.
type Graph struct {
	Net      *petri.Net
	States   []*State
	Complete bool // if not, the last states have no successors yet, or initial markings are missing
}

// Explore finds up to about limit states.
func Explore(net *petri.Net, limit int) *Graph {
	g, known := &Graph{Net: net}, map[string]*State{}
	markings, allStarts := starts(net)
	for _, m := range markings {
		start := &State{Marking: m, Inverted: make([]bool, len(net.Signals)), SettledDepth: -1}
		known[start.Key()], g.States = start, append(g.States, start)
	}
	for i := 0; i < len(g.States); i++ {
		if len(g.States) > limit || slices.ContainsFunc(g.States[i].Marking, func(n petri.Tokens) bool { return n > 1<<40 }) {
			return g
		}
		s := g.States[i]
		s.Next = map[petri.Transition]*State{}
		for t, info := range net.Transitions {
			if next := successor(s, info); next != nil {
				key := next.Key()
				if known[key] == nil {
					known[key], g.States = next, append(g.States, next)
				}
				s.Next[petri.Transition(t)] = known[key]
			}
		}
	}
	g.Complete = allStarts
	g.findSettled()
	return g
}

// successor returns nil if t is not enabled.
func successor(s *State, t petri.TransitionInfo) *State {
	marking := Fire(s.Marking, t)
	if marking == nil {
		return nil
	}
	next := &State{Marking: marking, Inverted: slices.Clone(s.Inverted), Depth: s.Depth + 1, SettledDepth: -1}
	if t.Edge != petri.NoEdge {
		next.Inverted[t.Signal] = !next.Inverted[t.Signal]
	}
	return next
}

// Fire returns the marking after t, or nil if t is not enabled.
func Fire(m []petri.Tokens, t petri.TransitionInfo) []petri.Tokens {
	lacks := func(a petri.Arc) bool { return m[a.Place] < a.Weight }
	if slices.ContainsFunc(t.In, lacks) || slices.ContainsFunc(t.Read, lacks) || slices.ContainsFunc(t.Inhibit, func(a petri.Arc) bool { return !lacks(a) }) {
		return nil
	}
	next := append([]petri.Tokens{}, m...)
	for _, a := range t.In {
		next[a.Place] -= a.Weight
	}
	for _, a := range t.Out {
		next[a.Place] += a.Weight
	}
	for _, assignment := range t.Assign {
		next[assignment.Place] = assignment.Constant
		for _, a := range assignment.Sum {
			next[assignment.Place] += a.Weight * m[a.Place]
		}
		if next[assignment.Place] < 0 {
			return nil
		}
	}
	return next
}

// openTokens is how many of its Extra tokens a place gets, at most.
const openTokens = 4

// starts returns the initial markings, and whether those are all.
func starts(net *petri.Net) (markings [][]petri.Tokens, all bool) {
	markings, all = [][]petri.Tokens{{}}, true
	for _, p := range net.Places {
		var longer [][]petri.Tokens
		for _, m := range markings {
			for extra := range min(p.Extra, openTokens) + 1 {
				longer = append(longer, append(slices.Clone(m), p.Initial+extra))
			}
		}
		markings, all = longer, all && p.Extra <= openTokens
	}
	return markings, all
}

func (g *Graph) isDummy(t petri.Transition) bool {
	return g.Net.STG && g.Net.Signals[g.Net.Transitions[t].Signal].Kind == petri.Dummy
}

// findSettled searches the pairs of a state and the dummies that nothing has followed yet.
func (g *Graph) findSettled() {
	type node struct {
		state    *State
		trailing uint64
	}
	depths := map[node]int{{g.States[0], 0}: 0}
	for queue := []node{{g.States[0], 0}}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if n.trailing == 0 {
			n.state.SettledDepth = depths[n]
		}
		for t, state := range n.state.Next {
			next := node{state, n.trailing}
			for u := range petri.Transition(len(g.Net.Transitions)) {
				if n.trailing>>u&1 != 0 && g.follows(t, u) {
					next.trailing &^= 1 << u
				}
			}
			if g.isDummy(t) {
				next.trailing |= 1 << t
			}
			if _, seen := depths[next]; !seen {
				depths[next], queue = depths[n]+1, append(queue, next)
			}
		}
	}
}

func (g *Graph) follows(t, u petri.Transition) bool {
	later, earlier := g.Net.Transitions[t], g.Net.Transitions[u]
	// A read arc that asks for no more than the transition takes anyway is not a loop.
	marks := slices.Concat(earlier.Out, slices.DeleteFunc(slices.Clone(earlier.Read), func(a petri.Arc) bool {
		return a.Weight <= petri.Weight(earlier.In, a.Place)
	}))
	return slices.ContainsFunc(slices.Concat(later.In, later.Read), func(a petri.Arc) bool { return petri.Weight(marks, a.Place) > 0 })
}

// Safe reports whether the graph is complete and all its states are safe.
func (g *Graph) Safe() bool { return g.Complete && g.FirstUnsafe() == nil }

// FirstUnsafe returns a nearest state that is not safe, or nil.
func (g *Graph) FirstUnsafe() *State {
	for _, s := range g.States {
		if !s.Safe() {
			return s
		}
	}
	return nil
}

// Follow returns the state after some steps, or nil if they cannot fire.
func (g *Graph) Follow(steps []petri.Transition) *State {
	s := g.States[0]
	for _, t := range steps {
		if s = s.Next[t]; s == nil {
			return nil
		}
	}
	return s
}

// Excited reports whether t is enabled in s or after some dummies.
func (g *Graph) Excited(s *State, t petri.Transition) bool {
	seen := map[*State]bool{s: true}
	for queue := []*State{s}; len(queue) > 0; queue = queue[1:] {
		for u, next := range queue[0].Next {
			if u == t {
				return true
			}
			if g.isDummy(u) && !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return false
}

// SignalExcited reports whether some transition of a signal is excited.
func (g *Graph) SignalExcited(s *State, signal petri.Signal) bool {
	for t, info := range g.Net.Transitions {
		if info.Signal == signal && g.Excited(s, petri.Transition(t)) {
			return true
		}
	}
	return false
}

// InitialLevels returns whether each signal starts high, and false if no choice is consistent.
func (g *Graph) InitialLevels() (high []bool, consistent bool) {
	demands := make([]map[bool]bool, len(g.Net.Signals))
	for s, info := range g.Net.Signals {
		if demands[s] = map[bool]bool{}; info.Declared != petri.Unknown {
			demands[s][info.Declared == petri.High] = true
		}
	}
	for _, s := range g.States {
		for t := range maps.Keys(s.Next) {
			if info := g.Net.Transitions[t]; info.Edge == petri.Rise || info.Edge == petri.Fall {
				demands[info.Signal][(info.Edge == petri.Fall) != s.Inverted[info.Signal]] = true
			}
		}
	}
	for _, demand := range demands {
		if len(demand) > 1 {
			return nil, false
		}
		high = append(high, demand[true])
	}
	return high, true
}
