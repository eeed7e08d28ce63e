package regress

import "github.com/reachsat/reachsat/internal/pace"

// Clause says that no marking of a level is in a cube. Its owner may raise the level, short of Always.
type Clause struct {
	Cube  Cube
	Level Level

	watched [2]int32 // literals that do not hold at the root; the same twice if there is only one
}

const retired Level = -1

// Retire withdraws the clause.
func (c *Clause) Retire() { c.Level = retired }

// Retired reports whether the clause was withdrawn.
func (c *Clause) Retired() bool { return c.Level == retired }

type watch struct {
	clause *Clause
	Literal
}

// Forbid adds a clause. It keeps the cube, which must be as the clause says.
func (f *Facts) Forbid(cube Cube, level Level) *Clause {
	f.begin(Always)
	c, open := &Clause{Cube: cube, Level: level}, 0
	for i, l := range cube {
		if open < 2 && !f.holds(l) {
			c.watched[open], c.watched[1] = int32(i), int32(i)
			f.watches[l.Form] = append(f.watches[l.Form], watch{c, l})
			open++
		}
	}
	if level == Always {
		f.avoid(c)
		f.settle()
	}
	f.Work += 150
	return c
}

// visitWatches looks at the clauses that wait for a form to rise. At the root the watches of all levels move on.
func (f *Facts) visitWatches(form Form, atRoot bool) bool {
	list, kept, consistent := f.watches[form], 0, true
	f.Work += 5 + 8*pace.Work(len(list))
	for _, w := range list {
		c := w.clause
		if consistent && f.holds(w.Literal) && (c.Level >= f.level || atRoot) {
			side := 0
			if c.Cube[c.watched[0]].Form != form {
				side = 1
			}
			switch other := c.Cube[c.watched[1-side]]; {
			case !atRoot && f.fails(other):
			case f.moveWatch(c, side):
				continue
			case c.Level < f.level:
			case f.holds(other):
				f.conflict, consistent = reason{kind: byClause, clause: c}, false
			default:
				consistent = f.raise(other.not(), reason{kind: byClause, clause: c})
			}
		}
		if !c.Retired() {
			list[kept] = w
			kept++
		}
	}
	f.watches[form] = list[:kept]
	return consistent
}

func (f *Facts) moveWatch(c *Clause, side int) bool {
	f.Work += 15
	for i, l := range c.Cube {
		if !f.holds(l) && int32(i) != c.watched[1-side] {
			c.watched[side] = int32(i)
			f.watches[l.Form] = append(f.watches[l.Form], watch{c, l})
			return true
		}
	}
	return false
}
