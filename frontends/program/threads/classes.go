package threads

import (
	"iter"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/internal/bitset"
)

// class numbers the threads that a census does not tell apart.
type class int32

// The first threads have a class each. A later one shares a class with others at the same statement, which keeps
// what is known of locks. The remaining classes are for the statements that have none by then.
const (
	ownClasses = 448
	maxClasses = 512
)

// register sorts threads into classes.
type register struct {
	classOf map[thread]class
	members [][]thread
	at      map[*program.Statement][]class
}

func newRegister() register {
	return register{classOf: map[thread]class{}, at: map[*program.Statement][]class{}}
}

// enrol returns the class of a new thread, whose next step is a statement.
func (r *register) enrol(t thread, next *program.Statement) (k class) {
	switch alike, n := r.at[next], len(r.classOf); {
	case n >= ownClasses && alike != nil:
		k = alike[n%len(alike)]
	case len(r.members) < maxClasses:
		k, r.members = class(len(r.members)), append(r.members, nil)
		r.at[next] = append(alike, k)
	default:
		k = class(n % maxClasses)
		r.at[next] = []class{k}
	}
	r.classOf[t], r.members[k] = k, append(r.members[k], t)
	return k
}

// classes is a set of classes.
type classes [maxClasses / 64]uint64

func (c *classes) has(k class) bool { return bitset.Set[class](c[:]).Has(k) }

func (c *classes) add(k class) { bitset.Set[class](c[:]).Add(k) }

func (c *classes) all() iter.Seq[class] { return bitset.Set[class](c[:]).All() }

func (c *classes) and(other *classes) (both classes) {
	for i := range c {
		both[i] = c[i] & other[i]
	}
	return both
}

// absorb adds another set, and returns what is new.
func (c *classes) absorb(other *classes) (added classes) {
	for i := range c {
		added[i] = other[i] &^ c[i]
		c[i] |= added[i]
	}
	return added
}

// absorbShared adds what two sets of so many words have in common, and reports whether any of that is new.
func (c *classes) absorbShared(a, b *classes, words int) bool {
	var added uint64
	for i := range c[:words] {
		added |= a[i] & b[i] &^ c[i]
		c[i] |= a[i] & b[i]
	}
	return added != 0
}
