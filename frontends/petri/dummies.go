package petri

import (
	"context"
	"encoding/binary"
	"errors"
	"maps"
	"slices"

	"github.com/reachsat/reachsat/internal/pace"
)

// FollowsDummy reports whether some dummy marks an input place of t.
func (n *Net) FollowsDummy(t Transition) bool {
	return slices.ContainsFunc(n.Transitions[t].Pre, func(a Arc) bool { return slices.ContainsFunc(n.Places[a.Place].Producers, n.IsDummy) })
}

// DummyCone returns, in increasing order, the places that decide whether dummies can enable t.
func (n *Net) DummyCone(t Transition) []Place {
	places, seen := map[Place]bool{}, map[Transition]bool{t: true}
	for queue := []Transition{t}; len(queue) > 0; queue = queue[1:] {
		for _, a := range n.Transitions[queue[0]].Pre {
			places[a.Place] = true
			for _, u := range n.Places[a.Place].Producers {
				if n.IsDummy(u) && !seen[u] {
					seen[u] = true
					queue = append(queue, u)
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(places))
}

// maxSilentMarkings ends a search through dummies that keep making tokens.
const maxSilentMarkings = 1 << 20

// ErrSilentLimit says that a search through dummies was given up.
var ErrSilentLimit = errors.New("dummies alone reach more than a million markings from one state")

// SilentSearch decides whether dummies can enable a transition. It is not safe for concurrent use.
type SilentSearch struct {
	// Hasty makes a search that has many dead ends give up with [ErrSilentLimit].
	Hasty bool

	net      *Net
	way      []Transition
	stubborn []Transition
	chosen   []bool // by transition: is it in stubborn?
	seen     map[string]struct{}
	moved    []Arc // the places that may have changed, in the order of first change, with their tokens at the start
	isMoved  []bool
	key      []byte
}

// NewSilentSearch prepares searches in a net.
func NewSilentSearch(n *Net) *SilentSearch {
	return &SilentSearch{net: n, chosen: make([]bool, len(n.Transitions)), isMoved: make([]bool, len(n.Places))}
}

// Way returns the dummies by which the last search has enabled its transition. The next search overwrites them.
func (s *SilentSearch) Way() []Transition { return s.way }

// ExcitedAfter reports whether t is enabled, at once or after some dummies, when first has fired
// in m. First may be NoTransition; if it is disabled the answer is no. It changes m and restores it.
func (s *SilentSearch) ExcitedAfter(ctx context.Context, m Marking, first, t Transition) (bool, error) {
	s.way = s.way[:0]
	if first != NoTransition {
		if !s.net.Enabled(m, first) {
			return false, nil
		}
		s.net.Fire(m, first)
		defer s.net.Unfire(m, first)
	}
	if s.net.Enabled(m, t) {
		return true, nil
	}
	s.seen, s.moved = map[string]struct{}{}, s.moved[:0]
	defer func() {
		for _, start := range s.moved {
			m[start.Place], s.isMoved[start.Place] = start.Weight, false
		}
	}()
	type frame struct {
		arrivedBy Transition
		untried   []Transition
	}
	for stack := []frame{{NoTransition, s.worthFiring(m, t)}}; len(stack) > 0; {
		if err := pace.Spend(ctx, pace.Work(100+2*len(s.moved)+20*len(s.stubborn))); err != nil {
			return false, err
		}
		top := &stack[len(stack)-1]
		if len(top.untried) == 0 {
			if top.arrivedBy != NoTransition {
				s.net.Unfire(m, top.arrivedBy)
			}
			stack = stack[:len(stack)-1]
			continue
		}
		u := top.untried[0]
		top.untried = top.untried[1:]
		switch fresh := s.fire(m, u); {
		case s.net.Enabled(m, t):
			for _, f := range stack[1:] {
				s.way = append(s.way, f.arrivedBy)
			}
			s.way = append(s.way, u)
			return true, nil
		case !fresh:
			s.net.Unfire(m, u)
		case len(s.seen) == fewSilentMarkings && !s.mayEnable(m, t):
			return false, nil
		case len(s.seen) > maxSilentMarkings, s.Hasty && len(s.seen) > fewSilentMarkings+min(len(stack), len(s.chosen)):
			return false, ErrSilentLimit
		default:
			stack = append(stack, frame{u, s.worthFiring(m, t)})
		}
	}
	return false, nil
}

// fewSilentMarkings is how far a search goes before it is worth a pass over the net.
const fewSilentMarkings = 64

// mayEnable reports whether dummies could enable t from the start of the search if they took no tokens.
func (s *SilentSearch) mayEnable(m Marking, t Transition) bool {
	n := s.net
	marked, supplied := make([]bool, len(m)), make([]int, len(n.Transitions))
	var fresh []Place
	mark := func(p Place) {
		if !marked[p] {
			marked[p], fresh = true, append(fresh, p)
		}
	}
	try := func(u Transition) {
		if supplied[u] == len(n.Transitions[u].Pre) && n.IsDummy(u) {
			for _, a := range n.Transitions[u].Post {
				mark(a.Place)
			}
		}
	}
	for p, tokens := range m {
		if tokens > 0 && !s.isMoved[p] {
			mark(Place(p))
		}
	}
	for _, start := range s.moved {
		if start.Weight > 0 {
			mark(start.Place)
		}
	}
	for u := range supplied {
		try(Transition(u))
	}
	for ; len(fresh) > 0; fresh = fresh[1:] {
		for _, u := range n.Places[fresh[0]].Consumers {
			supplied[u]++
			try(u)
		}
	}
	return supplied[t] == len(n.Transitions[t].Pre)
}

// fire fires u and reports whether the marking is new. Markings are told apart by how they
// differ from the start, so that a step costs nothing for the places that no dummy has touched.
func (s *SilentSearch) fire(m Marking, u Transition) bool {
	for _, arcs := range [][]Arc{s.net.Transitions[u].In, s.net.Transitions[u].Out} {
		for _, a := range arcs {
			if !s.isMoved[a.Place] {
				s.isMoved[a.Place], s.moved = true, append(s.moved, Arc{a.Place, m[a.Place]})
			}
		}
	}
	s.net.Fire(m, u)
	s.key = s.key[:0]
	for i, start := range s.moved {
		if change := m[start.Place] - start.Weight; change != 0 {
			s.key = binary.AppendVarint(binary.AppendUvarint(s.key, uint64(i)), int64(change))
		}
	}
	known := len(s.seen)
	s.seen[string(s.key)] = struct{}{}
	return len(s.seen) > known
}

// worthFiring returns the enabled dummies of a stubborn set for enabling goal (Schmidt, "Stubborn
// sets for standard properties", 1999): if some dummies enable it, a reordering starts with one of these.
func (s *SilentSearch) worthFiring(m Marking, goal Transition) (enabled []Transition) {
	n := s.net
	s.stubborn = append(s.stubborn[:0], goal)
	s.chosen[goal] = true
	include := func(transitions []Transition) {
		for _, u := range transitions {
			if !s.chosen[u] && n.IsDummy(u) {
				s.chosen[u] = true
				s.stubborn = append(s.stubborn, u)
			}
		}
	}
	for i := 0; i != len(s.stubborn); i++ { // the list grows
		u := s.stubborn[i]
		if _, arc, blocked := n.Obstacle(m, u); blocked {
			include(n.Places[arc.Place].Producers)
			continue
		}
		enabled = append(enabled, u)
		for _, a := range n.Transitions[u].In {
			include(n.Places[a.Place].Consumers)
		}
	}
	for _, u := range s.stubborn {
		s.chosen[u] = false
	}
	return enabled
}
