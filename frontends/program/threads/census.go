package threads

import (
	"iter"
	"math/bits"

	"github.com/reachsat/reachsat/frontends/program/internal/pushdown"
)

// maxClasses bounds the classes of threads that the analysis tells apart. Further threads share them.
const maxClasses = 512

// classes is a set of classes.
type classes [maxClasses / 64]uint64

func (c *classes) add(class int) { c[class/64] |= 1 << (class % 64) }

func (c classes) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range c {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// absorb adds what two sets have in common, and returns what is new.
func (c *classes) absorb(a, b *classes) (added classes) {
	for i := range c {
		added[i] = a[i] & b[i] &^ c[i]
		c[i] |= added[i]
	}
	return added
}

// company is who can be pending at a control.
type company struct {
	control
	present classes
	beside  []classes // by class: those that can be pending with one of it, which includes itself if there can be two
	options map[thread]options
	waiting bool // on the agenda
}

func (c *company) row(class int) *classes {
	for len(c.beside) <= class {
		c.beside = append(c.beside, classes{})
	}
	return &c.beside[class]
}

// census finds the stretches that can occur, as far as pairs of pending threads show that (a view abstraction:
// Abdulla, Haziza and Holík, 2013). Pairs are enough to see that a lock excludes, or that a thread is the only one.
// It does not count turns, except that at k = 0 nobody is resumed.
type census struct {
	*turns
	threads   numbering[thread, int32]
	companies map[control]*company
	order     []*company
	agenda    []*company
	found     []stretch
	starts    []pushdown.Head // of turns, even those that seem to change nothing
}

func takeCensus(t *turns) *census {
	c := &census{turns: t, companies: map[control]*company{}}
	first := c.company(idle(pushdown.Initial))
	for _, start := range t.program.Init {
		c.arrive(first, fresh(t.system.Entry(start)), first.present)
	}
	for ; len(c.agenda) > 0; c.agenda = c.agenda[1:] {
		at := c.agenda[0]
		if at.waiting = false; at.mode == running {
			c.follow(at, nobody, at.present)
			continue
		}
		for class := range at.present.all() {
			for i := class; i < len(c.threads.values); i += maxClasses {
				c.follow(at, c.threads.values[i], *at.row(class))
			}
		}
	}
	return c
}

func (c *census) company(at control) *company {
	if c.companies[at] == nil {
		c.budget.Use(1000, 200+maxClasses/8*min(len(c.threads.values), maxClasses))
		c.companies[at] = &company{control: at, options: map[thread]options{}}
		c.order = append(c.order, c.companies[at])
		c.revisit(c.companies[at])
	}
	return c.companies[at]
}

func (c *census) revisit(at *company) {
	if !at.waiting && at.mode != done {
		at.waiting, c.agenda = true, append(c.agenda, at)
	}
}

// follow lets a thread run while others are pending.
func (c *census) follow(from *company, take thread, others classes) {
	can, known := from.options[take]
	if !known {
		can = c.options(from.control, take)
		from.options[take], c.found = can, append(c.found, can.stretches...)
		if take != nobody && can.frames != nil {
			c.starts = append(c.starts, pushdown.Head{State: pushdown.State(from.id), Frame: take.top})
		}
	}
	last := from
	for i := range can.stretches {
		c.budget.Use(150, 0)
		s := &can.stretches[i]
		to, pool := c.company(s.to), others
		if to != from && to != last {
			c.carry(from, to, &others)
		}
		for _, entry := range s.spawns {
			pool.add(c.arrive(to, fresh(entry), pool))
		}
		if last = to; s.leave != nobody && c.k > 0 {
			c.arrive(to, s.leave, pool)
		}
	}
}

// carry takes the threads that stay pending from one control to another.
func (c *census) carry(from, to *company, others *classes) {
	changed := to.present.absorb(others, others) != classes{}
	for class := range others.all() {
		c.budget.Use(15, 0)
		changed = to.row(class).absorb(from.row(class), others) != classes{} || changed
	}
	if changed {
		c.revisit(to)
	}
}

// arrive adds a thread to a pool, and returns its class.
func (c *census) arrive(at *company, t thread, pool classes) int {
	number, isNew := c.threads.number(t)
	if isNew && number >= maxClasses {
		for _, anywhere := range c.order {
			c.budget.Use(5, 0)
			c.revisit(anywhere)
		}
	}
	class, before := int(number%maxClasses), at.present
	at.present.add(class)
	added := at.row(class).absorb(&pool, &pool)
	for other := range added.all() {
		at.row(other).add(class)
	}
	if at.present != before || added != (classes{}) {
		c.revisit(at)
	}
	return class
}
