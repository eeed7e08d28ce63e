// Package structure finds what the arcs of a net show without a search: which transitions may fire, which tokens
// may exist at once, its traps, and what a sequence needs and does. Of the front ends it imports only package petri.
package structure

import (
	"iter"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// Direction is a way to read runs.
type Direction bool

// The directions. Backwards the arcs are reversed, and there must be no assignments.
const (
	Forwards  Direction = false
	Backwards Direction = true
)

// Signs fires some transitions as if a place that gains a token had enough for ever. Those that it leaves out
// never fire: they wait for an empty siphon, or backwards for an empty trap. It can be asked again and again.
type Signs struct {
	// Cost is the work of one question.
	Cost pace.Work

	among     []petri.Transition
	needs     [][]petri.Arc // beside among
	gains     []petri.Place
	firstGain []int32 // beside among, and one to end the last
	users     []user
	firstUser []int32 // by place, likewise

	missing []int32 // beside among
	ready   []int32
	filled  []uint32 // by place: the last question in which it gained
	asked   uint32
}

// user is a position among the transitions that needs so many tokens.
type user struct {
	position int32
	weight   petri.Tokens
}

// All lists the transitions of a net.
func All(net *petri.Net) []petri.Transition {
	all := make([]petri.Transition, len(net.Transitions))
	for t := range all {
		all[t] = petri.Transition(t)
	}
	return all
}

// NewSigns prepares for questions about some transitions. It keeps the list.
func NewSigns(net *petri.Net, among []petri.Transition, d Direction) *Signs {
	s := &Signs{
		among: among, needs: make([][]petri.Arc, len(among)), firstGain: make([]int32, len(among)+1),
		missing: make([]int32, len(among)), filled: make([]uint32, len(net.Places)),
	}
	for i, t := range among {
		info := &net.Transitions[t]
		takes, gives := info.Pre, info.Post
		if d == Backwards {
			takes, gives = gives, takes
		}
		for _, a := range gives {
			if a.Weight > petri.SortedWeight(takes, a.Place) {
				s.gains = append(s.gains, a.Place)
			}
		}
		for _, a := range info.Assign {
			if a.Fills() {
				s.gains = append(s.gains, a.Place)
			}
		}
		s.needs[i], s.firstGain[i+1] = takes, int32(len(s.gains))
	}
	s.listUsers()
	s.Cost = pace.Work(4*len(among) + 3*len(s.users) + len(s.gains))
	return s
}

func (s *Signs) listUsers() {
	first := make([]int32, len(s.filled)+1)
	for _, needs := range s.needs {
		for _, a := range needs {
			first[a.Place]++
		}
	}
	for p := range s.filled {
		first[p+1] += first[p]
	}
	s.users, s.firstUser = make([]user, first[len(s.filled)]), first
	for i, needs := range slices.Backward(s.needs) {
		for _, a := range needs {
			first[a.Place]--
			s.users[first[a.Place]] = user{int32(i), a.Weight}
		}
	}
}

// Users yields those of the transitions that need a place.
func (s *Signs) Users(p petri.Place) iter.Seq[petri.Transition] {
	return func(yield func(petri.Transition) bool) {
		for _, u := range s.users[s.firstUser[p]:s.firstUser[p+1]] {
			if !yield(s.among[u.position]) {
				return
			}
		}
	}
}

// Fireable returns the transitions that fire from a marking, breadth first.
func (s *Signs) Fireable(m petri.Marking) []petri.Transition {
	s.spread(m, nil)
	fireable := make([]petri.Transition, len(s.ready))
	for i, position := range s.ready {
		fireable[i] = s.among[position]
	}
	return fireable
}

// Starves reports whether the transitions that have a count, on their own, do not all fire from a marking.
func (s *Signs) Starves(m petri.Marking, counts []int64) bool {
	wanted := s.spread(m, counts)
	return len(s.ready) < wanted
}

// spread fires the transitions that have a count, or all if there are no counts, and returns how many that is.
func (s *Signs) spread(m petri.Marking, counts []int64) (wanted int) {
	s.asked++
	s.ready = s.ready[:0]
	for i, t := range s.among {
		if s.missing[i] = 0; counts != nil && counts[t] == 0 {
			continue
		}
		for _, a := range s.needs[i] {
			if m[a.Place] < a.Weight {
				s.missing[i]++
			}
		}
		if wanted++; s.missing[i] == 0 {
			s.ready = append(s.ready, int32(i))
		}
	}
	for i := 0; i < len(s.ready); i++ { //nolint:intrange // the list grows
		for _, p := range s.gains[s.firstGain[s.ready[i]]:s.firstGain[s.ready[i]+1]] {
			if s.filled[p] != s.asked {
				s.fill(p, m[p])
			}
		}
	}
	return wanted
}

func (s *Signs) fill(p petri.Place, had petri.Tokens) {
	s.filled[p] = s.asked
	for _, u := range s.users[s.firstUser[p]:s.firstUser[p+1]] {
		if had < u.weight {
			if s.missing[u.position]--; s.missing[u.position] == 0 {
				s.ready = append(s.ready, u.position)
			}
		}
	}
}
