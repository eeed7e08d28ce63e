// Package regress has what the engines share that reason backwards from a target: cubes of markings,
// their preimages, and invariants that are learnt on the way and rule cubes out.
// It knows no engine in particular, and opens no file.
package regress

import (
	"cmp"
	"slices"
	"sort"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Form names a sum of a [Space]. Twice a place is that place alone, and each odd form negates the one before it.
type Form int32

// formOf returns the form that counts the tokens of a place.
func formOf(p petri.Place) Form { return Form(2 * p) }

// Place returns the place of a form that has only one.
func (f Form) Place() petri.Place { return petri.Place(f >> 1) }

// Negative reports whether the form negates another, so that its literals are upper bounds on that.
func (f Form) Negative() bool { return f&1 == 1 }

// Literal says that a form is at least a bound.
type Literal struct {
	Form  Form
	Bound petri.Tokens
}

func (l Literal) not() Literal { return Literal{l.Form ^ 1, 1 - l.Bound} }

func emptied(p petri.Place) Literal { return Literal{formOf(p) ^ 1, 0} }

// Cube is a conjunction of literals, sorted by form and with each form once.
type Cube []Literal

// normal makes a cube of any literals, in their space.
func (c Cube) normal() Cube {
	slices.SortFunc(c, func(a, b Literal) int { return cmp.Or(cmp.Compare(a.Form, b.Form), cmp.Compare(b.Bound, a.Bound)) })
	return slices.CompactFunc(c, func(a, b Literal) bool { return a.Form == b.Form })
}

// Index returns the position of a form, or -1.
func (c Cube) Index(f Form) int {
	if i := sort.Search(len(c), func(i int) bool { return c[i].Form >= f }); i < len(c) && c[i].Form == f {
		return i
	}
	return -1
}

// bound returns the bound of a form, or one that implies no literal.
func (c Cube) bound(f Form) petri.Tokens {
	if i := c.Index(f); i >= 0 {
		return c[i].Bound
	}
	return unbounded
}

// Implies reports whether the cube has a literal, or the same form with a greater bound.
func (c Cube) Implies(l Literal) bool { return c.bound(l.Form) >= l.Bound }

// Within reports whether the cube implies each literal of another.
func (c Cube) Within(outer Cube) bool {
	for _, l := range outer {
		for len(c) > 0 && c[0].Form < l.Form {
			c = c[1:]
		}
		if len(c) == 0 || c[0].Form != l.Form || c[0].Bound < l.Bound {
			return false
		}
	}
	return true
}

// Bytes returns the memory that the cube holds.
func (c Cube) Bytes() int64 { return 16 * int64(cap(c)) }
