package regress

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// Rejects is a quick test that no reachable marking is in a cube: it propagates nothing.
func (f *Facts) Rejects(c Cube) bool { return !f.assume(c, Always) }

func (f *Facts) assume(c Cube, level Level) bool {
	f.begin(level)
	for i, l := range c {
		if !f.raise(l, reason{index: int32(i)}) {
			return false
		}
	}
	return true
}

// Refutes reports whether the facts of a level show that all of a cube lies in another, or is empty if that is nil.
func (f *Facts) Refutes(c, within Cube, level Level) bool {
	if !f.assume(c, level) {
		return true
	}
	f.outside = Clause{Cube: within, Level: Always}
	return !f.avoid(&f.outside) || !f.propagate(false) || !f.avoid(&f.outside)
}

// avoid applies a clause that is not watched.
func (f *Facts) avoid(c *Clause) bool {
	open := -1
	for i, l := range c.Cube {
		if !f.holds(l) {
			if open >= 0 {
				return true
			}
			open = i
		}
	}
	if open >= 0 {
		return f.raise(c.Cube[open].not(), reason{kind: byClause, clause: c})
	}
	f.conflict = reason{kind: byClause, clause: c}
	return c.Cube == nil
}

// Restate returns a cube with the same reachable markings. It lacks the literals that always hold, and has the
// tokens that its sums are known to need, which often are all that matters about them. It reuses the space.
func (f *Facts) Restate(c Cube) Cube {
	if len(c) > 0 && !f.simple(c[len(c)-1].Form) && !f.Refutes(c, nil, Always) {
		for _, l := range c {
			for _, a := range f.sums[l.Form] {
				if form := formOf(a.Place); a.Weight > 0 && f.lower[form] <= petri.MaxTokens {
					c = append(c, Literal{form, f.lower[form]})
				}
			}
		}
	}
	f.begin(Always)
	return slices.DeleteFunc(c.normal(), f.holds)
}

// Explain returns, right after a refutation, the positions in the cube of the literals that it used, and the
// highest level at which it stands. The next call reuses the space.
func (f *Facts) Explain() (core []int32, level Level) {
	f.blamed = append(f.blamed[:0], make([]bool, len(f.trail))...)
	f.core, level = f.core[:0], f.blameReason(f.conflict, -1, int32(len(f.trail)))
	for i := int32(len(f.trail)) - 1; i >= 0; i-- {
		switch e := &f.trail[i]; {
		case !f.blamed[i]:
		case e.kind == assumed:
			f.core = append(f.core, e.index)
		default:
			level = min(level, f.blameReason(e.reason, e.Form^1, i))
		}
	}
	f.Work += 40 + 3*pace.Work(len(f.trail))
	return f.core, level
}

// blameReason marks the entries before a position on which a reason rests, but for one form, and returns its level.
func (f *Facts) blameReason(why reason, except Form, before int32) Level {
	switch form := Form(why.index); why.kind {
	case byClause:
		for _, l := range why.clause.Cube {
			if l.Form != except {
				f.blame(l)
			}
		}
		return why.clause.Level
	case byRow:
		for _, t := range f.rows[why.index].terms {
			i := f.latest[t.Form]
			for i >= before {
				i = f.trail[i].previous
			}
			if i >= 0 && t.Form != except {
				f.blamed[i] = true
			}
		}
		f.Work += 2 * pace.Work(len(f.rows[why.index].terms))
	case byPair:
		f.blame(Literal{form, 1})
	case byClash:
		f.blame(Literal{form, f.lower[form]})
		f.blame(Literal{form, f.lower[form]}.not())
	case assumed:
	}
	return Always
}

// blame marks the entry that made a literal hold, unless it holds at the root.
func (f *Facts) blame(l Literal) {
	i := f.latest[l.Form]
	for i >= 0 && f.trail[i].was >= l.Bound {
		i = f.trail[i].previous
	}
	if i >= 0 {
		f.blamed[i] = true
	}
}
