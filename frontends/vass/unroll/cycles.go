package unroll

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// Limits of the search for cycles, which keep it linear and a layer within a small multiple of the net.
const (
	maxCycleLength = 64
	maxCycleWeight = petri.MaxTokens / (4 * maxCycleLength)
	triesPerMove   = 2000
	cyclesPerMove  = 8
)

// planLayer lists the moves of a layer. A cycle comes just before its earliest transition.
func (p *Plan) planLayer(ctx context.Context) ([]*move, error) {
	s := newCycleSearch(p)
	layer, room, tries := []*move{}, 256+p.arcs, 20_000+20*p.arcs
	if p.Booleans() == len(p.boolean) {
		room = 0
	}
	for i, m := range p.moves {
		if room > 0 && tries > 0 && repeatable(m) {
			// What is left is shared out, so that the first moves cannot use it all.
			allowed := min(triesPerMove, 8*tries/(len(p.moves)-i+7))
			for _, cycle := range s.through(i, allowed) {
				layer, room = append(layer, cycle), room-len(cycle.body)-len(cycle.touches)
			}
			tries -= allowed - s.tries
			if err := pace.Spend(ctx, pace.Work(200*(1+allowed-s.tries))); err != nil {
				return nil, err
			}
		}
		if booleans, numbers := m.changes(p.boolean); booleans || numbers || len(m.assign) > 0 {
			layer = append(layer, m)
		}
	}
	return layer, nil
}

func repeatable(m *move) bool {
	return len(m.assign) == 0 && !slices.ContainsFunc(m.touches, func(t touch) bool {
		return max(t.Need, t.Effect, t.Limit%petri.Unlimited) > maxCycleWeight
	})
}

// cycleSearch finds short sequences that can repeat where their transitions alone cannot, such as taking a lock and
// giving it back. From a first move it adds later ones that undo its effect on Boolean places, or repay what it takes.
type cycleSearch struct {
	*Plan
	givers, takers [][]int // by place: positions of moves, in order

	chosen []int
	effect []petri.Tokens // of those, by place
	tries  int
	found  []*move
	known  map[string]bool // by effect and guard
}

func newCycleSearch(p *Plan) *cycleSearch {
	places := len(p.boolean)
	s := &cycleSearch{Plan: p, givers: make([][]int, places), takers: make([][]int, places), effect: make([]petri.Tokens, places), known: map[string]bool{}}
	for i, m := range p.moves {
		if !repeatable(m) {
			continue
		}
		for _, t := range m.touches {
			if t.Effect > 0 {
				s.givers[t.Place] = append(s.givers[t.Place], i)
			} else if t.Effect < 0 {
				s.takers[t.Place] = append(s.takers[t.Place], i)
			}
		}
	}
	return s
}

// through returns cycles that begin with a move, the short ones first.
func (s *cycleSearch) through(first, tries int) []*move {
	s.found, s.tries = nil, tries
	for length := 2; length <= maxCycleLength && s.try(first, length); {
		length *= 2
	}
	return s.found
}

// try adds a move and searches on. It reports whether a greater length might find more.
func (s *cycleSearch) try(next, length int) (cutOff bool) {
	if s.tries <= 0 || len(s.found) == cyclesPerMove {
		return false
	}
	if length == 0 {
		return true
	}
	s.tries -= 1 + len(s.chosen)/4
	s.chosen = append(s.chosen, next)
	s.shift(next, 1)
	choices, closed := s.repairs()
	if closed && len(s.chosen) > 1 {
		s.record()
	}
	for _, moves := range choices {
		for _, m := range moves[:min(len(moves), max(s.tries, 0))] {
			cutOff = s.try(m, length-1) || cutOff
		}
	}
	s.shift(next, -1)
	s.chosen = s.chosen[:len(s.chosen)-1]
	return cutOff
}

func (s *cycleSearch) shift(at int, sign petri.Tokens) {
	for _, t := range s.moves[at].touches {
		s.effect[t.Place] += sign * t.Effect
	}
}

// repairs returns the moves to try next, and whether the chosen ones could repeat as they are. They cannot while they
// change a Boolean place, or drain one that nothing has filled before them. Other debts are repaid scarcest first.
func (s *cycleSearch) repairs() (choices [][]int, closed bool) {
	var debts []petri.Place
	for _, at := range s.chosen {
		for _, t := range s.moves[at].touches {
			p, effect := t.Place, s.effect[t.Place]
			fixers, info := s.givers[p], &s.net.Places[p]
			if effect > 0 {
				fixers = s.takers[p]
			}
			later := s.later(fixers)
			switch {
			case s.boolean[p] && effect != 0, effect < 0 && info.Initial == 0 && info.Extra == 0 && !s.assigned[p] && len(later) == len(fixers):
				if choices == nil || len(later) < len(choices[0]) {
					choices = [][]int{later}
				}
			case effect < 0 && info.Extra != petri.Unlimited && !slices.Contains(debts, p):
				debts = append(debts, p)
			}
		}
	}
	if choices != nil {
		return choices, false
	}
	slices.SortStableFunc(debts, func(p, q petri.Place) int { return cmp.Compare(s.net.Places[p].Initial, s.net.Places[q].Initial) })
	for _, p := range debts {
		choices = append(choices, s.later(s.givers[p]))
	}
	return choices, true
}

func (s *cycleSearch) later(moves []int) []int {
	from, _ := slices.BinarySearch(moves, s.chosen[0])
	return moves[from:]
}

// record keeps the chosen moves as a cycle if they give back all of something that the first takes, and have an effect.
func (s *cycleSearch) record() {
	if !slices.ContainsFunc(s.moves[s.chosen[0]].touches, func(t touch) bool {
		return s.effect[t.Place] >= 0 && t.Effect < 0 || s.boolean[t.Place] && t.Effect != 0
	}) {
		return
	}
	s.tries -= 4 * len(s.chosen)
	cycle := newMove(s.net, s.sequence()...)
	_, useful := cycle.changes(s.boolean)
	if key := fmt.Sprint(cycle.touches); useful && !s.known[key] {
		s.found, s.known[key] = append(s.found, cycle), true
	}
}

// sequence orders the chosen moves so that each, if it can, comes after those that supply it.
func (s *cycleSearch) sequence() (body []petri.Transition) {
	left, gained := slices.Sorted(slices.Values(s.chosen)), map[petri.Place]petri.Tokens{}
	for next := 0; len(left) > 0; {
		m := s.moves[left[next]]
		body, left = append(body, m.body[0]), slices.Delete(left, next, next+1)
		for _, t := range m.touches {
			gained[t.Place] += t.Effect
		}
		next = max(0, slices.IndexFunc(left, func(at int) bool {
			return !slices.ContainsFunc(s.moves[at].touches, func(t touch) bool {
				return t.Need > max(gained[t.Place], 0) && s.net.Places[t.Place].Initial+gained[t.Place] < t.Need && s.effect[t.Place] >= 0
			})
		}))
	}
	return body
}
