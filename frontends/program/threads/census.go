package threads

import "github.com/reachsat/reachsat/frontends/program/internal/pushdown"

// company is who can be pending at a control.
type company struct {
	control
	present classes
	beside  []classes // by class: those that can be pending with one of it, which includes itself if there can be two
	options map[thread]*options
	waiting bool    // on the agenda
	news    classes // those that have come, or have more beside them, since it was last taken from there
}

func (c *company) row(k class) *classes {
	if missing := int(k) + 1 - len(c.beside); missing > 0 {
		c.beside = append(c.beside, make([]classes, missing)...)
	}
	return &c.beside[k]
}

// census finds the stretches that can occur, as far as pairs of pending threads show that (a view abstraction:
// Abdulla, Haziza and Holík, 2013). Pairs are enough to see that a lock excludes, or that a thread is the only one.
// It does not count turns, except that at k = 0 nobody is resumed.
type census struct {
	*turns
	register
	companies map[control]*company
	order     []*company
	agenda    []*company
	late      []thread // have joined a class, and are yet to run wherever that was present before
	found     []stretch
	starts    []pushdown.Head // of turns, even those that seem to change nothing
}

func takeCensus(t *turns) *census {
	c := &census{turns: t, register: newRegister(), companies: map[control]*company{}}
	first := c.company(idle(pushdown.Initial))
	for _, start := range t.program.Init {
		c.arrive(first, fresh(t.system.Entry(start)), first.present)
	}
	for len(c.agenda)+len(c.late) > 0 {
		if len(c.agenda) > 0 {
			c.visit(c.agenda[0])
			c.agenda = c.agenda[1:]
		} else {
			c.catchUp(c.late[0])
			c.late = c.late[1:]
		}
	}
	return c
}

func (c *census) visit(at *company) {
	news := at.news
	if at.waiting, at.news = false, (classes{}); at.mode == running {
		c.follow(at, nobody, at.present, nil)
		return
	}
	for k := range at.present.all() {
		changed := &news
		if news.has(k) {
			changed = nil
		}
		for _, t := range c.members[k] {
			c.follow(at, t, *at.row(k), changed)
		}
	}
}

func (c *census) catchUp(t thread) {
	k := c.classOf[t]
	for _, at := range c.order {
		if c.budget.Use(5, 0); at.mode == between && at.present.has(k) && at.options[t] == nil {
			c.follow(at, t, *at.row(k), nil)
		}
	}
}

func (c *census) company(at control) *company {
	found := c.companies[at]
	if found == nil {
		c.budget.Use(1000, 300+maxClasses/8*len(c.members))
		found = &company{control: at, options: map[thread]*options{}, beside: make([]classes, len(c.members))}
		c.companies[at], c.order = found, append(c.order, found)
		c.revisit(found)
	}
	return found
}

func (c *census) revisit(at *company) {
	if !at.waiting && at.mode != done {
		at.waiting, c.agenda = true, append(c.agenda, at)
	}
}

// follow lets a thread run while others are pending. If it has done so before with the same others,
// news may limit those of them that can have more beside them now.
func (c *census) follow(from *company, take thread, others classes, news *classes) {
	head := pushdown.Head{State: pushdown.State(from.id), Frame: take.top}
	if c.budget.Use(30, 0); take != nobody && !c.system.Ready(head) {
		return
	}
	can := from.options[take]
	if can == nil {
		can, news = new(c.options(from.control, take)), nil
		from.options[take], c.found = can, append(c.found, can.stretches...)
		if take != nobody && can.frames != nil {
			c.starts = append(c.starts, head)
		}
	}
	rows := others
	if news != nil {
		if rows = others.and(news); rows == (classes{}) {
			return
		}
	}
	last := from
	for i := range can.stretches {
		c.budget.Use(100, 0)
		s := &can.stretches[i]
		to := last
		if s.to != last.control {
			if to = c.company(s.to); to != from {
				c.carry(from, to, &others, &rows)
			}
		}
		if last = to; news != nil {
			continue
		}
		pool := others
		for _, entry := range s.spawns {
			pool.add(c.arrive(to, fresh(entry), pool))
		}
		if s.leave != nobody && c.k > 0 {
			c.arrive(to, s.leave, pool)
		}
	}
}

// carry takes the threads that stay pending from one control to another, and for some of them who is beside them.
func (c *census) carry(from, to *company, others, rows *classes) {
	news, words := to.present.absorb(others), (len(c.members)+63)/64
	for k := range rows.all() {
		c.budget.Use(8, 0)
		if to.row(k).absorbShared(from.row(k), others, words) {
			news.add(k)
		}
	}
	c.announce(to, &news)
}

func (c *census) announce(at *company, news *classes) {
	if *news != (classes{}) {
		at.news.absorb(news)
		c.revisit(at)
	}
}

// arrive adds a thread to a pool, and returns its class.
func (c *census) arrive(at *company, t thread, pool classes) class {
	k, known := c.classOf[t]
	if !known {
		if k = c.enrol(t, c.system.Statement(t.top)); len(c.members[k]) > 1 {
			c.late = append(c.late, t)
		}
	}
	news := at.row(k).absorb(&pool)
	for other := range news.all() {
		at.row(other).add(k)
	}
	if !at.present.has(k) || news != (classes{}) {
		at.present.add(k)
		news.add(k)
		c.announce(at, &news)
	}
	return k
}
