package threads

import (
	"context"
	"maps"
	"slices"

	"github.com/reachsat/reachsat/frontends/program/internal/pushdown"
	"github.com/reachsat/reachsat/frontends/semilinear"
)

// ending is how the last turn of a thread ends.
type ending uint8

const (
	finishes ending = iota // or, if fairness is not asked for, is left pending
	sleeps                 // at an await, for ever
	fails
	spins // for ever
)

// fate is all that other threads can see of one, apart from its spawns.
type fate struct {
	*history
	state pushdown.State
	how   ending
	frame pushdown.Frame // in which it sleeps or spins
}

// offspring is an axis of what a thread spawns: the threads that start in a frame, and the turn.
type offspring struct {
	turn  int
	entry pushdown.Frame
}

// threadType is a fate with the spawns that go with it (Baumann, Majumdar, Thinniyam and Zetzsche, 2021).
type threadType struct {
	entry  pushdown.Frame
	turns  [][]passage
	sleeps pushdown.Frame // or NoFrame
	spawns semilinear.Set
}

// passage is one way in which a turn of a type changes the control.
type passage struct{ from, to control }

// summariser finds the types of the threads that can recurse. Its graph blurs their stacks, and so has all that can occur.
type summariser struct {
	*goals
	starts  []pushdown.Head  // of turns
	between []pushdown.State // sorted
	deep    map[pushdown.Frame]bool
	axes    numbering[offspring, int32]
	types   []threadType
}

func summarise(ctx context.Context, c *census) *summariser {
	s := &summariser{goals: c.goals, starts: c.starts, between: []pushdown.State{pushdown.Initial}, deep: map[pushdown.Frame]bool{}}
	for _, stretch := range c.found {
		if stretch.to.mode == between {
			s.between = append(s.between, pushdown.State(stretch.to.id))
		}
	}
	s.between = sortedSet(s.between)
	for _, entry := range c.entries(c.found) {
		if footprint, deepens := c.system.Footprint(entry); deepens {
			s.deep[entry] = true
			s.addTypes(ctx, entry, footprint)
		}
	}
	return s
}

func (s *summariser) addTypes(ctx context.Context, entry pushdown.Frame, footprint []bool) {
	d := &derivation{
		summariser: s, footprint: footprint, begins: map[pushdown.Head]bool{}, loops: map[pushdown.Head]bool{},
		histories: map[history]*history{}, levels: map[level]*level{}, callers: map[*level][]caller{}, returns: map[*level][]int32{},
	}
	alike := map[pushdown.State][]pushdown.State{}
	for _, state := range s.between {
		alike[d.project(state)] = append(alike[d.project(state)], state)
	}
	d.resumes = slices.Sorted(maps.Keys(alike))
	for _, start := range s.starts {
		d.begins[pushdown.Head{State: d.project(start.State), Frame: start.Frame}] = true
	}
	for n, at := range s.nodes.values {
		if s.endless(node(n)) != nil {
			d.loops[pushdown.Head{State: d.project(at.state), Frame: at.top}] = true
		}
		if s.fair() && len(s.looping) > 0 {
			d.states = append(d.states, d.project(at.state))
		}
	}
	d.states = sortedSet(d.states)
	d.run(entry)
	image := semilinear.Parikh(&d.grammar)
	for i, f := range d.fates.values {
		t := threadType{entry: entry, turns: make([][]passage, f.turn+1), sleeps: pushdown.NoFrame}
		if f.how == sleeps {
			t.sleeps = f.frame
		}
		for upTo := f; upTo.history != nil; upTo = (fate{history: upTo.before, state: upTo.ended}) {
			for _, from := range alike[upTo.began] {
				for _, to := range s.controlsAfter(upTo, s.system.Merge(from, upTo.state, footprint)) {
					s.budget.Use(100, 32)
					t.turns[upTo.turn] = append(t.turns[upTo.turn], passage{idle(from), to})
				}
			}
		}
		if !slices.ContainsFunc(t.turns, func(ways []passage) bool { return ways == nil }) {
			var err error
			t.spawns, err = image.Of(ctx, d.outcomes[i])
			s.budget.Check(err)
			s.types = append(s.types, t)
		}
	}
}

func (s *summariser) controlsAfter(turn fate, state pushdown.State) (controls []control) {
	switch _, possible := slices.BinarySearch(s.between, state); {
	case turn.how == fails:
		controls = append(controls, control{mode: done})
	case turn.how == spins:
		for _, goal := range s.looping[pushdown.Head{State: state, Frame: turn.frame}] {
			controls = append(controls, control{done, goal})
		}
	case possible:
		controls = append(controls, idle(state))
	}
	return controls
}
