package lasso

import "github.com/reachsat/reachsat/internal/bitset"

// set is a set of small numbers that lists its members, and is emptied in time proportional to them.
type set[ID ~int32] struct {
	members []ID
	seat    []int32 // by number: its position in members plus 1, or 0
}

func newSet[ID ~int32](size int) *set[ID] { return &set[ID]{seat: make([]int32, size)} }

func (s *set[ID]) has(id ID) bool { return s.seat[id] != 0 }

// add reports whether the member is new.
func (s *set[ID]) add(id ID) bool {
	if s.has(id) {
		return false
	}
	s.members = append(s.members, id)
	s.seat[id] = int32(len(s.members))
	return true
}

// growing yields the members in their order, with those that are added meanwhile.
func (s *set[ID]) growing(yield func(ID) bool) {
	for i := 0; i < len(s.members) && yield(s.members[i]); {
		i++
	}
}

func (s *set[ID]) position(id ID) int32 { return s.seat[id] - 1 }

func (s *set[ID]) clear() {
	for _, id := range s.members {
		s.seat[id] = 0
	}
	s.members = s.members[:0]
}

// state is a position in the list of control places. A problem without them has the one state 0.
type state int32

type states = bitset.Set[state]

// hasShared reports whether s has all states that two other sets share.
func hasShared(s, a, b states) bool {
	for i, word := range s {
		if a[i]&b[i]&^word != 0 {
			return false
		}
	}
	return true
}
