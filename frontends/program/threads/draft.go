package threads

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/program/internal/pushdown"
)

// place is what a place of the net counts. Its role says which fields matter.
type place struct {
	role    role
	control control
	thread  thread
	used    int // turns, not counting one that is under way
	tally   tally
	shape   int // numbers a type together with a linear set of its spawns
}

type role uint8

const (
	controlling role = iota // control, and while running, used
	pooled                  // pending threads: thread, used
	tallied                 // frames that are still to be returned to: tally
	spawning                // the control during a turn of a type: shape, used, and the control that follows
	typed                   // pending threads that have a type: shape, used
	held                    // threads that a type has yet to spawn: shape, used, thread
)

func (p place) isControl() bool { return p.role == controlling || p.role == spawning }

func (p place) isIdle() bool { return p.role == controlling && p.control.mode == between }

func (p place) isGoal() bool { return p.role == controlling && p.control.mode == done }

func (p place) inTurn() bool { return p.role == spawning || p.control.mode == running }

// move is a transition. The first place of each list is of the control.
type move struct {
	in, out []petri.Place
	stretch *stretch // nil for a move of a type
}

// draft is a net in which some places may never be marked.
type draft struct {
	*goals
	places  numbering[place, petri.Place]
	initial []petri.Place
	moves   []move
	known   map[string]bool
	summary *summariser
	shapes  int
}

func newDraft(g *goals) *draft {
	d := &draft{goals: g, known: map[string]bool{}, summary: &summariser{}}
	d.initial = append(d.initial, d.control(idle(pushdown.Initial), 0))
	for _, start := range g.program.Init {
		d.initial = append(d.initial, d.pool(fresh(g.system.Entry(start)), 0))
	}
	return d
}

func (d *draft) place(p place) petri.Place {
	id, _ := d.places.number(p)
	return id
}

func (d *draft) control(c control, used int) petri.Place {
	if c.mode != running {
		used = 0
	}
	return d.place(place{control: c, used: used})
}

func (d *draft) pool(t thread, used int) petri.Place {
	return d.place(place{role: pooled, thread: t, used: used})
}

// spent returns the place of the threads that wait in a frame and will never run again.
func (d *draft) spent(top pushdown.Frame) petri.Place { return d.pool(thread{top, bottom}, d.k+1) }

// entries lists the frames in which threads can start.
func (g *graph) entries(stretches []stretch) []pushdown.Frame {
	var entries numbering[pushdown.Frame, int32]
	for _, start := range g.program.Init {
		entries.number(g.system.Entry(start))
	}
	for _, s := range stretches {
		for _, entry := range s.spawns {
			entries.number(entry)
		}
	}
	return entries.values
}

// addStretches adds each stretch for the numbers of turns that its thread can have used, unless that has types.
func (d *draft) addStretches(stretches []stretch) {
	type origin struct {
		running control // or zero, and then
		take    thread
	}
	type use struct {
		origin
		used int
	}
	from := map[origin][]*stretch{}
	for i, s := range stretches {
		o := origin{take: s.take}
		if s.from.mode == running {
			o.running = s.from
		}
		from[o] = append(from[o], &stretches[i])
	}
	var uses numbering[use, int32]
	for _, entry := range d.entries(stretches) {
		if !d.summary.deep[entry] {
			uses.number(use{origin{take: fresh(entry)}, 0})
		}
	}
	for _, u := range uses.growing() {
		for _, s := range from[u.origin] {
			if d.addStretch(s, u.used); s.to.mode == running {
				uses.number(use{origin{s.to, nobody}, u.used})
			} else if s.leave != nobody && u.used < d.k {
				uses.number(use{origin{take: s.leave}, u.used + 1})
			}
		}
	}
}

// addStretch adds the move of a stretch for a thread that has used so many turns.
//
// A thread without turns matters only for fairness, which it spoils unless it waits for something.
// Without fairness, a turn is of no use if it only loses a thread.
func (d *draft) addStretch(s *stretch, used int) {
	d.budget.Use(300, 16)
	m := move{[]petri.Place{d.control(s.from, used)}, []petri.Place{d.control(s.to, used)}, s}
	switch {
	case s.leave == nobody:
	case used < d.k:
		m.out = append(m.out, d.pool(s.leave, used+1))
	case d.fair() && !d.system.Awaits(s.leave.top):
		return
	case d.fair():
		m.out = append(m.out, d.spent(s.leave.top))
	}
	for _, entry := range s.spawns {
		m.out = append(m.out, d.pool(fresh(entry), 0))
	}
	if s.take != nobody {
		m.in = append(m.in, d.pool(s.take, used))
	}
	if frames := (place{role: tallied, tally: tally{top: s.tally.top, on: s.tally.on}}); s.tally.returns {
		m.in = append(m.in, d.place(frames))
	} else if s.tally != (tally{}) {
		m.out = append(m.out, d.place(frames))
	}
	if d.fair() || s.tally.returns || len(m.out) > 1 || m.out[0] != m.in[0] {
		d.add(m)
	}
}

func (d *draft) add(m move) {
	d.budget.Use(800, 300+16*len(m.out))
	key := appendAll(appendAll([]byte{byte(len(m.in))}, m.in), m.out)
	if !d.known[string(key)] {
		d.known[string(key)], d.moves = true, append(d.moves, m)
	}
}

// prune drops the moves that need a place which no move can mark, and the places that are then left over.
func (d *draft) prune() {
	takers, missing := make([][]int, len(d.places.values)), make([]int, len(d.moves))
	for i, m := range d.moves {
		for _, p := range m.in {
			takers[p], missing[i] = append(takers[p], i), missing[i]+1
		}
	}
	var marked numbering[petri.Place, petri.Place]
	renumber := func(places []petri.Place) {
		for i, p := range places {
			places[i], _ = marked.number(p)
		}
	}
	renumber(d.initial)
	var moves []move
	var places numbering[place, petri.Place]
	for _, p := range marked.growing() {
		places.number(d.places.values[p])
		for _, i := range takers[p] {
			if missing[i]--; missing[i] == 0 {
				d.budget.Use(200, 0)
				renumber(d.moves[i].in)
				renumber(d.moves[i].out)
				moves = append(moves, d.moves[i])
			}
		}
	}
	d.places, d.moves, d.known = places, moves, nil
}
