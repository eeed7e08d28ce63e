package regress

import (
	"math"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
	"github.com/reachsat/reachsat/internal/pace"
)

// Level is a number of steps. What is known at a level holds in every marking that so many steps can reach.
type Level int32

// Always is the level of invariants.
const Always Level = math.MaxInt32

// unbounded is the lower bound of a form that has none. It implies no literal.
const unbounded = -petri.MaxTokens - 1

// Facts refute cubes by propagating bounds through clauses, inequalities, exclusive pairs and congruences, with no
// search. That is sound, and complete for a cube that lies within a forbidden one. Between questions only the
// bounds that always hold are set, which is called the root.
type Facts struct {
	*Space

	lower   []petri.Tokens // by form
	latest  []int32        // by form: its last entry in the trail, or -1
	strides []stride       // by form
	uses    [][]use        // by form
	watches [][]watch      // by form
	rows    []row
	pairs   *structure.Pairs // or nil

	level           Level
	trail           []entry
	marked          []petri.Place // by the trail
	watched, spread int           // how much of the trail the clauses and the pairs have seen
	queue           []int32       // of rows that may imply something
	conflict        reason
	outside         Clause // that the question at hand adds

	blamed []bool // by entry
	core   []int32
}

// entry records that a bound was raised.
type entry struct {
	Literal
	reason
	was      petri.Tokens
	previous int32
}

type reason struct {
	kind   reasonKind
	index  int32
	clause *Clause
}

type reasonKind uint8

const (
	assumed  reasonKind = iota // index is the caller's tag
	byClause                   // clause
	byRow                      // index is the row
	byPair                     // index is the form of the marked place
	byClash                    // index is a form whose bounds have crossed
)

// stride says that a form is always the residue plus a multiple of the step, if that is 2 or more.
type stride struct {
	step, residue petri.Tokens
	used          bool
}

func (f *Facts) holds(l Literal) bool { return f.lower[l.Form] >= l.Bound }
func (f *Facts) fails(l Literal) bool { return f.lower[l.Form^1]+l.Bound > 0 }

// Floor returns a value that a form is never below, or one below -petri.MaxTokens.
func (f *Facts) Floor(form Form) petri.Tokens {
	f.begin(Always)
	return f.lower[form]
}

// begin returns to the root, for a question at a level.
func (f *Facts) begin(level Level) {
	if f.undo(0); len(f.lower) < len(f.sums) {
		f.adoptForms()
	}
	f.level = level
}

// raise sets a bound, and reports false on a conflict.
func (f *Facts) raise(l Literal, why reason) bool {
	was := f.lower[l.Form]
	if l.Bound <= was {
		return true
	}
	if s := &f.strides[l.Form]; s.step > 1 && max(l.Bound, -l.Bound) < large && (l.Bound-s.residue)%s.step != 0 {
		l.Bound, s.used = s.residue+ceilDiv(l.Bound-s.residue, s.step)*s.step, true
	}
	f.trail = append(f.trail, entry{l, why, was, f.latest[l.Form]})
	f.lower[l.Form], f.latest[l.Form] = l.Bound, int32(len(f.trail)-1)
	consistent := f.tighten(l.Form, was, l.Bound)
	if f.Work += 25; f.fails(l) {
		f.conflict, consistent = reason{kind: byClash, index: int32(l.Form)}, false
	}
	if f.pairs == nil || !f.marks(l, was) {
		return consistent
	}
	others := f.marked
	f.marked = append(f.marked, l.Form.Place())
	f.Work += 2 * pace.Work(len(others))
	for _, other := range others {
		if consistent && f.pairs.Exclusive(l.Form.Place(), other) {
			return f.raise(emptied(other), reason{kind: byPair, index: int32(l.Form)})
		}
	}
	return consistent
}

// marks reports whether raising a bound is what shows a place to be marked.
func (f *Facts) marks(l Literal, was petri.Tokens) bool {
	return was == 0 && !l.Form.Negative() && f.simple(l.Form)
}

// undo shortens the trail, to nothing or to where it was after a propagation.
func (f *Facts) undo(length int) {
	for i := len(f.trail) - 1; i >= length; i-- {
		e := &f.trail[i]
		f.lower[e.Form], f.latest[e.Form] = e.was, e.previous
		if f.loosen(e.Form, e.was, e.Bound); f.pairs != nil && f.marks(e.Literal, e.was) {
			f.marked = f.marked[:len(f.marked)-1]
		}
	}
	for _, r := range f.queue {
		f.rows[r].queued = false
	}
	f.trail, f.queue, f.watched, f.spread = f.trail[:length], f.queue[:0], length, length
}

// propagate draws conclusions, the cheapest first, and reports false on a conflict.
func (f *Facts) propagate(atRoot bool) bool {
	// Two inequalities can push each other's bounds up without end.
	for limit := len(f.trail) + len(f.lower) + 32; ; {
		consistent := true
		switch {
		case f.watched < len(f.trail):
			f.watched++
			consistent = f.visitWatches(f.trail[f.watched-1].Form, atRoot)
		case f.pairs != nil && f.spread < len(f.trail):
			f.spread++
			if e := &f.trail[f.spread-1]; f.marks(e.Literal, e.was) {
				consistent = f.excludeRivals(e.Form)
			}
		case len(f.queue) > 0:
			r := f.queue[len(f.queue)-1]
			f.queue, f.rows[r].queued = f.queue[:len(f.queue)-1], false
			consistent = len(f.trail) > limit || f.visitRow(r)
		default:
			return true
		}
		if !consistent {
			return false
		}
	}
}

// settle makes the bounds that are set part of the root. They hold in the initial markings, so nothing conflicts.
func (f *Facts) settle() {
	f.level = Always
	f.propagate(true)
	for _, e := range f.trail {
		f.latest[e.Form] = -1
	}
	f.trail, f.marked, f.watched, f.spread = f.trail[:0], f.marked[:0], 0, 0
}
