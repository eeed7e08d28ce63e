package threads

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/program/internal/pushdown"
	"github.com/reachsat/reachsat/frontends/semilinear"
)

// addType adds the moves of the threads of a type whose spawns are in one linear set. Each is a plain token
// that spawns the base. During its first turn it may add periods to places that all of them share,
// and during a later turn it may release what those hold for that turn.
//
// This is exact (token shifting). Let the threads advance oldest first, and give each period to the oldest that adds it
// or releases a part of it. That thread has each turn no later than the others, so spawns only come earlier, and it gets
// finitely many periods, since its turns end. With fairness, duties see to it that nothing is held back for ever.
func (d *draft) addType(t threadType, spawns semilinear.Linear) {
	d.shapes++
	at := func(role role, turn int, holds thread) petri.Place {
		return d.place(place{role: role, shape: d.shapes, used: turn, thread: holds})
	}
	var periods [][]petri.Place
	var holding numbering[offspring, int32]
	for _, period := range spawns.Periods {
		periods = append(periods, d.tokens(period, func(o offspring) []petri.Place {
			if o.turn == 0 {
				return []petri.Place{d.pool(fresh(o.entry), 0)}
			}
			holding.number(o)
			return []petri.Place{at(held, o.turn, fresh(o.entry))}
		}))
	}
	before := d.pool(fresh(t.entry), 0)
	for turn, passages := range t.turns {
		var loops []move
		for _, o := range holding.values {
			if o.turn == turn {
				loops = append(loops, move{in: []petri.Place{at(held, turn, fresh(o.entry))}, out: []petri.Place{d.pool(fresh(o.entry), 0)}})
			}
		}
		for _, period := range periods {
			loops = append(loops, move{out: period})
		}
		out := d.tokens(spawns.Base, func(o offspring) []petri.Place {
			if o.turn != turn {
				return nil
			}
			return []petri.Place{d.pool(fresh(o.entry), 0)}
		})
		after := at(typed, turn+1, thread{})
		if turn+1 < len(t.turns) {
			out = append(out, after)
		} else if t.sleeps != pushdown.NoFrame {
			out = append(out, d.spent(t.sleeps))
		}
		for _, p := range passages {
			d.addTypedTurn(p, turn, move{in: []petri.Place{before}, out: out}, loops)
		}
		before, periods = after, nil
	}
}

// addTypedTurn adds a turn that makes one move, and then any number of others. They come without the control.
func (d *draft) addTypedTurn(p passage, turn int, first move, loops []move) {
	add := func(from, to petri.Place, m move) {
		d.add(move{in: append([]petri.Place{from}, m.in...), out: append([]petri.Place{to}, m.out...)})
	}
	end := d.control(p.to, 0)
	during := end
	if loops != nil {
		during = d.place(place{role: spawning, shape: d.shapes, used: turn, control: p.to})
		add(during, end, move{})
	}
	add(d.control(p.from, 0), during, first)
	for _, loop := range loops {
		add(during, during, loop)
	}
}

// tokens lists the places of each axis of a vector, as often as it counts.
func (d *draft) tokens(v semilinear.Vector, places func(offspring) []petri.Place) (tokens []petri.Place) {
	for _, entry := range v {
		once := places(d.summary.axes.values[entry.Axis])
		for range entry.Count {
			d.budget.Use(20, 8)
			tokens = append(tokens, once...)
		}
	}
	return tokens
}
