package pdr

import (
	"slices"

	"github.com/reachsat/reachsat/check/internal/regress"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
)

// outcome says that a part of a cube's literals can be a lemma of some level, or else what is in the way:
// a step that leads into the cube from another, or nothing if the cube may meet the start.
type outcome struct {
	core  regress.Cube
	level regress.Level

	before regress.Cube
	step   petri.Transition
}

// check asks whether some literals of a cube are never entered by a step from the frame before a level.
// It starts with one literal that excludes the start, and takes in those that it needs to refute the steps that
// raise one it has. So it never looks at the raisers of the others.
func (f *frames) check(c regress.Cube, level regress.Level) outcome {
	seed := -1
	for i, l := range c {
		if f.Separates(l) && (seed < 0 || len(f.Raisers(l.Form)) < len(f.Raisers(c[seed].Form))) {
			seed = i
		}
	}
	if f.Work += 200; seed < 0 {
		return outcome{}
	}
	if f.checks++; f.checked == nil {
		f.checked = make([]uint64, len(f.Net.Transitions))
	}
	x := checker{frames: f, cube: c, from: level - 1, holds: regress.Always, needed: make([]int, 0, len(c)), taken: make([]bool, len(c))}
	x.take(seed)
	for done := 0; done < len(x.needed); {
		if !x.refuteRaisers(c[x.needed[done]].Form) {
			return x.outcome
		}
		done++
	}
	slices.Sort(x.needed)
	x.core, x.level = make(regress.Cube, len(x.needed)), min(x.holds, regress.Always-1)+1
	for k, i := range x.needed {
		x.core[k] = c[i]
	}
	return x.outcome
}

type checker struct {
	*frames
	outcome
	cube   regress.Cube
	from   regress.Level
	holds  regress.Level // the last frame in which all refutations so far stand
	needed []int         // positions in the cube
	taken  []bool        // by position: it is needed
}

func (x *checker) take(i int) {
	if !x.taken[i] {
		x.taken[i], x.needed = true, append(x.needed, i)
	}
}

func (x *checker) refuteRaisers(form regress.Form) bool {
	x.cursors = memory.Extend(x.meter, x.cursors, int(form)+1)
	raisers := x.Raisers(form)
	for k := range raisers {
		i := (x.cursors[form] + k) % len(raisers)
		t := raisers[i]
		if x.checked[t] == x.checks {
			continue
		}
		if x.checked[t] = x.checks; x.Assigns(t) {
			x.needRewritten(t)
		}
		if !x.Preimages(x.cube, t, &x.scratch, func(before regress.Cube) bool { return x.refute(before, t) }) {
			x.cursors[form] = i
			return false
		}
	}
	return true
}

func (x *checker) refute(before regress.Cube, t petri.Transition) bool {
	if x.Refutes(before, x.cube, x.from) {
		used, level := x.Explain()
		for _, i := range used {
			x.need(before[i], t)
		}
		x.holds = min(x.holds, level)
	} else if i := x.separator(before, t); i >= 0 {
		x.need(before[i], t)
		x.holds = 0
	} else {
		x.before, x.step = slices.Clone(before), t
		return false
	}
	return true
}

// separator returns a literal that refutes a cube in frame 0, if that is the one to step from, or -1.
func (x *checker) separator(before regress.Cube, t petri.Transition) int {
	if x.from > 0 {
		return -1
	}
	found := -1
	for i, l := range slices.Backward(before) {
		if x.Work += 20; !x.Separates(l) {
			continue
		}
		if at := x.cube.Index(l.Form); at >= 0 && x.taken[at] || x.Guard(t).Implies(l) {
			return i
		}
		found = i
	}
	return found
}

// need takes in the literal of the cube that a literal of its preimage comes from, if any.
func (x *checker) need(l regress.Literal, t petri.Transition) {
	if i := x.cube.Index(l.Form); i >= 0 && !x.Guard(t).Implies(l) {
		x.take(i)
	}
}

// needRewritten takes in the literals that cannot be traced through an assignment.
func (x *checker) needRewritten(t petri.Transition) {
	for i, l := range x.cube {
		if x.Rewrites(t, l.Form) {
			x.take(i)
		}
	}
}
