package game

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Ends of linked lists.
const (
	none     = -1
	unlisted = -2
)

// watches keep the enabled set as a SAT solver keeps clauses. A disabled transition waits for one false guard,
// and an enabled one relies on all its guards. So a place with thousands of consumers wakes only the few
// that have nothing else to wait for.
type watches struct {
	enabled []petri.Transition
	seats   []seat // by transition
	lists   []list // by literal
	links   []link // by guard
}

type seat struct {
	index  int32 // in enabled, or none
	next   int32 // the transition that waits after this one; unlisted if it is banned and waits for nothing
	banned bool
}

type list struct {
	waiting int32 // the first transition that waits for the literal to hold
	relying int32 // the first guard that has it; guards of transitions that were disabled since may linger
}

type link struct {
	next  int32
	owner petri.Transition
}

// Enabled returns the enabled transitions; none means deadlock. Do not change them; any change of the state does.
// A newly enabled transition goes to the end, and the last one takes the seat of one that is disabled.
func (s *State) Enabled() []petri.Transition { return s.enabled }

// IsEnabled reports whether t can fire.
func (s *State) IsEnabled(t petri.Transition) bool { return s.seats[t].index != none }

// Ban makes a transition count as disabled until it is allowed again.
func (s *State) Ban(t petri.Transition) {
	seat := &s.seats[t]
	if seat.banned = true; seat.index != none {
		s.unseat(seat)
		seat.next = unlisted
	}
}

// Allow lifts a ban, if there is one.
func (s *State) Allow(t petri.Transition) {
	seat := &s.seats[t]
	if seat.banned = false; seat.index == none && seat.next == unlisted {
		s.examine(t)
	}
}

func (s *State) unseat(seat *seat) {
	last := s.enabled[len(s.enabled)-1]
	s.enabled[seat.index], s.seats[last].index = last, seat.index
	s.enabled, seat.index = s.enabled[:len(s.enabled)-1], none
}

func (s *State) startWatching() {
	g := s.game
	s.seats, s.links = make([]seat, len(g.Net.Transitions)), make([]link, len(g.guards))
	s.lists = slices.Repeat([]list{{none, none}}, 2*len(g.steps))
	for t := range petri.Transition(len(s.seats)) {
		for i := g.rules[t].guards; i < g.rules[t+1].guards; i++ {
			s.links[i] = link{unlisted, t}
		}
		s.seats[t] = seat{index: none, banned: g.omitted[t]}
		s.examine(t)
	}
}

// cross moves a cell to the range of its new count.
func (s *State) cross(c *cell, tokens petri.Tokens) {
	for tokens >= c.high {
		c.step++
		c.low, c.high = c.high, s.game.steps[c.step+1]
		s.establish(literal(2 * c.step))
	}
	for tokens < c.low {
		s.establish(literal(2*c.step + 1))
		c.step--
		c.low, c.high = s.game.steps[c.step], c.low
	}
}

// establish tells the transitions concerned that a literal has become true.
func (s *State) establish(l literal) {
	s.work += 5
	opposite := &s.lists[l^1]
	for i := opposite.relying; i != none; {
		k := &s.links[i]
		i, k.next = k.next, unlisted
		if seat := &s.seats[k.owner]; seat.index != none {
			s.unseat(seat)
			seat.next, opposite.waiting = opposite.waiting, int32(k.owner)
		}
		s.work += 4
	}
	opposite.relying = none
	t := s.lists[l].waiting
	for s.lists[l].waiting = none; t != none; {
		next := s.seats[t].next
		s.examine(petri.Transition(t))
		t = next
	}
}

// examine enables a transition that waits for nothing, or finds it something to wait for.
func (s *State) examine(t petri.Transition) {
	if s.seats[t].banned {
		s.seats[t].next = unlisted
		return
	}
	first, end := s.game.rules[t].guards, s.game.rules[t+1].guards
	guards := s.game.guards[first:end]
	for i := range guards {
		if !guards[i].holds(s.tokens) {
			l := &s.lists[guards[i].literal]
			s.seats[t].next, l.waiting = l.waiting, int32(t)
			s.work += int64(8 + 2*i)
			return
		}
	}
	s.seats[t].index, s.enabled = int32(len(s.enabled)), append(s.enabled, t)
	for i := range guards {
		if k := &s.links[int(first)+i]; k.next == unlisted {
			l := &s.lists[guards[i].literal]
			k.next, l.relying = l.relying, first+int32(i)
		}
	}
	s.work += int64(8 + 3*len(guards))
}
