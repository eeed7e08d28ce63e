package threads

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/program/internal/pushdown"
)

// Precision says how a net treats stacks. They are exact as long as they hold at most Depth recursive calls.
type Precision struct {
	Depth  int
	Beyond Treatment

	// KeepDead tells threads apart even by locals that they will not read, as [program.Replay] does.
	KeepDead bool

	// Sample, unless it is 0, keeps the net to the turns of one run, and chooses that run.
	// Beyond must be Cut.
	Sample int
}

// Treatment is what a net does about a recursive call beyond its depth.
type Treatment uint8

// The treatments. With Cut, every run of the net is one of the program. With Forget and Count, the reverse is true.
const (
	// Cut leaves the call out.
	Cut Treatment = iota
	// Forget remembers only which frame has ever been pushed on which.
	Forget
	// Count also counts those pushes, for all threads together, and demands as many returns.
	// A thread guesses which calls it will never return from.
	Count
	// Summarise is exact, but gives no schedules: it replaces each thread that can recurse by its types.
	Summarise
)

// stack numbers a cell, and stands for the stacks along all paths from there down to the bottom.
type stack int32

const bottom stack = 0

// cell is a frame on a stack. An exact one has only base below it. A vague one may have any number of other
// vague ones in between.
type cell struct {
	frame  pushdown.Frame
	base   stack
	vague  bool
	sealed bool // it will never be returned to
}

// stacks is a graph-structured stack.
type stacks struct {
	Precision
	cells numbering[cell, stack]
	depth []int
	below [][]stack
}

func newStacks(precision Precision) *stacks {
	s := &stacks{Precision: precision}
	s.place(cell{frame: pushdown.NoFrame}, 0)
	return s
}

func (s *stacks) place(c cell, depth int) stack {
	id, isNew := s.cells.number(c)
	if isNew {
		s.depth, s.below = append(s.depth, depth), append(s.below, nil)
	}
	return id
}

// push returns the cells that can stand for a frame on top of a stack.
func (s *stacks) push(frame pushdown.Frame, on stack, recursive bool) []stack {
	under, depth := s.cells.values[on], s.depth[on]
	switch {
	case !recursive:
		return []stack{s.place(cell{frame: frame, base: on}, depth)}
	case depth < s.Depth:
		return []stack{s.place(cell{frame: frame, base: on}, depth+1)}
	case s.Beyond == Cut:
		return nil
	}
	c := cell{frame: frame, base: on, vague: true}
	if under.vague {
		c.base = under.base
	}
	pushed := []stack{s.place(c, depth)}
	if c.sealed = true; s.Beyond == Count && (under.sealed || !under.vague) {
		pushed = append(pushed, s.place(c, depth))
	}
	return pushed
}

// rest records that a cell can lie on another, and reports whether that is new.
func (s *stacks) rest(top, on stack) bool {
	if slices.Contains(s.below[top], on) {
		return false
	}
	s.below[top] = append(s.below[top], on)
	return true
}

// tally is a push or a return that a net counts. The zero value is none.
type tally struct {
	top, on stack
	returns bool
}

func (s *stacks) tally(top, on stack, returns bool) tally {
	if c := s.cells.values[top]; s.Beyond != Count || !c.vague || c.sealed {
		return tally{}
	}
	return tally{top, on, returns}
}
