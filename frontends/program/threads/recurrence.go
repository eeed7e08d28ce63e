package threads

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/digraph"
	"github.com/reachsat/reachsat/internal/pace"
)

// keepInfiniteRuns lets each goal last for ever, and drops the moves after which no move can recur.
func (d *draft) keepInfiniteRuns() {
	for id, p := range d.places.values {
		if at := petri.Place(id); p.isGoal() {
			d.moves = append(d.moves, move{in: []petri.Place{at}, out: []petri.Place{at}})
		}
	}
	sources := make([][]petri.Place, len(d.places.values))
	for _, m := range d.moves {
		sources[m.out[0]] = append(sources[m.out[0]], m.in[0])
	}
	var lasting numbering[petri.Place, int32]
	for _, t := range d.recurring() {
		lasting.number(d.moves[t].in[0])
	}
	for _, p := range lasting.growing() {
		for _, source := range sources[p] {
			lasting.number(source)
		}
	}
	d.moves = slices.DeleteFunc(d.moves, func(m move) bool {
		_, lasts := lasting.ids[m.out[0]]
		return !lasts
	})
	d.prune()
}

// recurring lists the moves that a run might take infinitely often. In the end it stays in one strongly connected
// part of the control, in which its turns end, and cannot go on lowering a place that nothing there raises.
func (d *draft) recurring() []petri.Transition {
	type stock struct {
		component int32
		place     petri.Place
	}
	moves := make([]petri.Transition, len(d.moves))
	for t := range moves {
		moves[t] = petri.Transition(t)
	}
	for size := -1; size != len(moves); {
		size = len(moves)
		d.budget.Use(50*pace.Work(len(d.places.values)), 0)
		successors := make([][]petri.Place, len(d.places.values))
		for _, t := range moves {
			m := d.moves[t]
			successors[m.in[0]] = append(successors[m.in[0]], m.out[0])
		}
		component, raised, rests := digraph.Components(successors), map[stock]bool{}, map[int32]bool{}
		moves = slices.DeleteFunc(moves, func(t petri.Transition) bool { return component[d.moves[t].in[0]] != component[d.moves[t].out[0]] })
		for _, t := range moves {
			d.budget.Use(200, 0)
			m := d.moves[t]
			if !d.places.values[m.in[0]].inTurn() {
				rests[component[m.in[0]]] = true
			}
			for i, p := range m.out {
				if !slices.Contains(m.in, p) || slices.Contains(m.out[:i], p) {
					raised[stock{component[m.in[0]], p}] = true
				}
			}
		}
		moves = slices.DeleteFunc(moves, func(t petri.Transition) bool {
			m := d.moves[t]
			return !rests[component[m.in[0]]] || slices.ContainsFunc(m.in, func(p petri.Place) bool {
				return !slices.Contains(m.out, p) && !raised[stock{component[m.in[0]], p}]
			})
		})
	}
	return moves
}
