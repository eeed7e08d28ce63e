package threads

import (
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/program/internal/pushdown"
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// failures writes the question of assertions.
func (w *writer) failures(d *draft) {
	states, counters := map[petri.Place]vassb.State{}, map[petri.Place]int{}
	failed := w.state("failed")
	for i, p := range d.places.values {
		switch id := petri.Place(i); {
		case p.isGoal():
			states[id] = failed
		case p.role == controlling:
			states[id] = w.state(d.name(id))
		case p.role == pooled:
			counters[id], w.Counters = len(w.Counters), append(w.Counters, d.name(id))
		}
	}
	counts := func(places []petri.Place, count int64) (entries []semilinear.Entry) {
		for _, p := range places {
			entries = append(entries, semilinear.Entry{Axis: counters[p], Count: count})
		}
		return entries
	}
	w.Start, w.Initial, w.Targets = states[d.initial[0]], w.vector(counts(d.initial[1:], 1)...), []vassb.Target{{State: failed}}
	for _, m := range d.moves {
		if m.stretch != nil {
			w.chain(states[m.in[0]], states[m.out[0]], w.exchange(append(counts(m.in[1:], -1), counts(m.out[1:], 1)...))...)
		}
	}
	// What the draft has pruned cannot occur, and only needs a name.
	counter := func(entry pushdown.Frame) int {
		id := d.pool(fresh(entry), 0)
		if _, known := counters[id]; !known {
			counters[id], w.Counters = len(w.Counters), append(w.Counters, d.name(id))
		}
		return counters[id]
	}
	for _, o := range d.summary.axes.values {
		w.BalloonCounters = append(w.BalloonCounters, fmt.Sprintf("turn%d_%s", o.turn, w.Counters[counter(o.entry)]))
	}
	if d.summary.types != nil {
		w.BalloonCounters = append(w.BalloonCounters, "nothing")
	}
	for i, t := range d.summary.types {
		for turn, edges := range w.balloonTurns(fmt.Sprint("type", i), t, d.summary.axes.values, counter) {
			if turn > 0 {
				w.chain(failed, failed, vassb.Edge{Action: vassb.Burst, Before: edges[0].Before})
			}
			for _, p := range t.turns[turn] {
				from, begins := states[d.control(p.from, 0)]
				if to, ends := states[d.control(p.to, 0)]; begins && ends {
					w.chain(from, to, edges...)
				}
			}
		}
	}
}

// balloonTurns returns the edges of each turn of a type.
func (w *writer) balloonTurns(name string, t threadType, axes []offspring, counter func(pushdown.Frame) int) [][]vassb.Edge {
	holds := make([]bool, len(axes))
	for _, part := range t.spawns {
		for _, entry := range slices.Concat(part.Base, slices.Concat(part.Periods...)) {
			holds[entry.Axis] = true
		}
	}
	turns, last := make([][]vassb.Edge, len(t.turns)), len(t.turns)-1
	now := w.balloonState(name)
	turns[0] = []vassb.Edge{
		{Change: semilinear.Vector{{Axis: counter(t.entry), Count: -1}}},
		{Action: vassb.Inflate, Contents: t.spawns, After: now},
	}
	for turn := range turns {
		deflate := func(axis int, entry pushdown.Frame) {
			e := vassb.Edge{Action: vassb.Deflate, Before: now, Source: axis, Into: counter(entry)}
			e.After = w.balloonState(fmt.Sprintf("%s_turn%d_%d", name, turn, axis))
			turns[turn], now = append(turns[turn], e), e.After
		}
		for axis, o := range axes {
			if holds[axis] && o.turn == turn {
				deflate(axis, o.entry)
			}
		}
		if turns[turn] == nil && turn < last {
			deflate(len(axes), t.entry) // only to change the balloon's state
		}
	}
	turns[last] = append(turns[last], vassb.Edge{Action: vassb.Burst, Before: now})
	return turns
}
