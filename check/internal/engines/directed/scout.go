package directed

import (
	"math"
	"slices"

	"github.com/reachsat/reachsat/check/internal/heap"
	"github.com/reachsat/reachsat/check/internal/simplex"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// scout finds cheap ways to fire columns in a game where firing takes no tokens (the relaxed plans of Hoffmann and
// Nebel, 2001). It sees what the state equation misses, read arcs and the order of firings, and misses the counting.
type scout struct {
	*plan
	queue heap.Heap[float64, petri.Place]

	places  []supply
	reached []petri.Place // all that have a supply
	settled []petri.Place // those whose supply is final, the cheapest first

	ways  []way // by column
	fired []int32

	deficits  []float64 // by row: by how much it must change
	suppliers []int32   // by row with a deficit: a column that changes it that way
	wanted    []bool    // by column
	missing   int       // of the rows and columns that are looked for
}

// supply is the cheapest way to add to a place.
type supply struct {
	cost    float64 // 0 if there is none
	column  int32
	gain    float64
	demand  float64
	settled bool
}

// way is the cheapest member of a column.
type way struct {
	cost       float64 // 0 if there is none
	transition petri.Transition
}

func newScout(p *plan) *scout {
	return &scout{
		plan: p, places: make([]supply, len(p.marking)), ways: make([]way, len(p.columns)), wanted: make([]bool, len(p.columns)),
		deficits: make([]float64, len(p.box)), suppliers: make([]int32, len(p.box)),
	}
}

// sketch replaces the plan by one that moves each row towards its interval. It returns a row that cannot move, or -1.
func (s *scout) sketch(enabled []petri.Transition) int {
	s.discard()
	var rows []int
	for _, row := range s.confined {
		now, _ := s.sums[row].Plus(s.marking, 0)
		if deficit := min(max(now, s.box[row].low), s.box[row].high) - now; deficit != 0 {
			s.deficits[row], s.suppliers[row], rows = float64(deficit), noColumn, append(rows, int(row))
		}
		s.work += pace.Work(8 + 3*len(s.sums[row]))
	}
	s.explore(enabled, len(rows))
	stuck := -1
	for _, row := range rows {
		if j := s.suppliers[row]; j == noColumn {
			stuck = row
		} else {
			column := s.program.Column(j)
			change := column[slices.IndexFunc(column, func(e simplex.Entry) bool { return int(e.Index) == row })].Value
			s.order(j, math.Ceil(s.deficits[row]/change))
		}
		s.deficits[row] = 0
	}
	s.supplyDemands()
	return stuck
}

// detour adds to the plan what lets its stuck columns fire, and reports whether they all can.
func (s *scout) detour(enabled []petri.Transition, stuck []int32) bool {
	for _, j := range stuck {
		s.wanted[j] = true
	}
	s.explore(enabled, len(stuck))
	for _, j := range stuck {
		if s.wanted[j] = false; s.ways[j].cost > 0 {
			s.order(j, 1)
		}
	}
	s.supplyDemands()
	return s.missing == 0
}

// explore finds supplies in the order of their cost, until so many rows and columns have been found.
func (s *scout) explore(enabled []petri.Transition, missing int) {
	for _, p := range s.reached {
		s.places[p] = supply{}
	}
	for _, j := range s.fired {
		s.ways[j] = way{}
	}
	s.reached, s.settled, s.fired, s.missing = s.reached[:0], s.settled[:0], s.fired[:0], missing
	s.queue.Clear()
	for _, t := range enabled {
		s.try(t)
	}
	for _, t := range s.inhibited {
		s.try(t)
	}
	s.work += pace.Work(10 * (len(enabled) + len(s.inhibited)))
	for s.queue.Len() > 0 && s.missing > 0 {
		p := s.queue.Pop()
		if s.places[p].settled {
			continue
		}
		s.places[p].settled, s.settled = true, append(s.settled, p)
		for _, t := range s.net.Places[p].Consumers {
			s.try(t)
		}
		s.work += pace.Work(80 + 10*len(s.net.Places[p].Consumers))
	}
}

// planned is the cost of a column that is in the plan anyway.
const planned = 0.01

// try fires a transition if each of its guards holds or has a supply.
func (s *scout) try(t petri.Transition) {
	j, cost := s.columnOf[t], 0.0
	if j == noColumn {
		return
	}
	for _, a := range s.guards[t] {
		if lack := a.Weight - s.marking[a.Place]; lack > 0 {
			if !s.places[a.Place].settled {
				return
			}
			cost += s.places[a.Place].cost
		}
	}
	if s.counts[j] > 0 {
		cost += planned
	} else {
		cost += s.costs[j]
	}
	cost = min(cost, 1e30)
	if known := s.ways[j].cost; known == 0 {
		if s.fired = append(s.fired, j); s.wanted[j] {
			s.missing--
		}
	} else if known <= cost {
		return
	}
	s.ways[j] = way{cost, t}
	column := s.program.Column(j)
	for _, e := range column {
		if s.deficits[e.Index]*e.Value > 0 {
			if best := s.suppliers[e.Index]; best == noColumn {
				s.suppliers[e.Index], s.missing = j, s.missing-1
			} else if cost < s.ways[best].cost {
				s.suppliers[e.Index] = j
			}
		}
		if e.Value < 0 || int(e.Index) >= len(s.places) {
			continue
		}
		if place := &s.places[e.Index]; !place.settled && (place.cost == 0 || cost < place.cost) {
			if place.cost == 0 {
				s.reached = append(s.reached, petri.Place(e.Index))
			}
			*place = supply{cost: cost, column: j, gain: e.Value}
			s.queue.Push(cost, petri.Place(e.Index))
		}
	}
	s.work += pace.Work(15 + 6*len(column))
}

// order puts a column in the plan at least so many times, and demands what its guards lack.
func (s *scout) order(j int32, times float64) {
	if s.counts[j] == 0 || s.extra[j] {
		s.raise(j, times)
	}
	for _, a := range s.guards[s.ways[j].transition] {
		if lack := a.Weight - s.marking[a.Place]; lack > 0 {
			demand := float64(lack) + (times-1)*float64(max(-s.net.Effect(s.ways[j].transition, a.Place), 0))
			s.places[a.Place].demand = min(max(s.places[a.Place].demand, demand), 1e18)
		}
	}
	s.work += 60
}

func (s *scout) supplyDemands() {
	for _, p := range slices.Backward(s.settled) {
		if place := &s.places[p]; place.demand > 0 {
			s.order(place.column, math.Ceil(place.demand/place.gain))
		}
	}
}
