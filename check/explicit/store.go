package explicit

import (
	"math"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/hashindex"
	"github.com/reachsat/reachsat/internal/memory"
)

// stateID numbers states in the order of their discovery. The initial state is 0.
type stateID int32

const maxStates = math.MaxInt32 / 2

// store is a set of states, each with the step by which it was first reached.
type store struct {
	layout
	meter   *memory.Meter
	states  []uint64
	origins []origin
	index   hashindex.Index[stateID]
}

type origin struct {
	parent stateID
	step   petri.Transition
}

func (s *store) len() stateID { return stateID(len(s.origins)) }

func (s *store) state(id stateID) packed { return s.states[int(id)*s.words:][:s.words] }

func hashOf(state packed) uint32 {
	var mixed uint64
	for _, word := range state {
		mixed = (mixed ^ word) * 0x9e3779b97f4a7c15
		mixed ^= mixed >> 32
	}
	return uint32(mixed * 0x9e3779b97f4a7c15 >> 32)
}

// insert adds a state unless it is known, and reports whether it was new.
func (s *store) insert(state packed, from origin) bool {
	hash := hashOf(state)
	for id := range s.index.Matches(hash) {
		if slices.Equal(s.state(id), state) {
			return false
		}
	}
	s.index.Add(s.meter, hash, s.len())
	s.states = append(memory.Reserve(s.meter, s.states, len(state)), state...)
	s.origins = append(memory.Reserve(s.meter, s.origins, 1), from)
	return true
}

// widen repacks all states, under the same numbers, so that a field holds at least so many tokens.
func (s *store) widen(tokens petri.Tokens) error {
	if tokens > petri.MaxTokens {
		return petri.ErrOverflow
	}
	old := *s
	wide := newLayout(s.net, tokens, s.words > s.signalEnd)
	if !s.meter.Affords(8 * int64(wide.words) * int64(old.len())) {
		return memory.ErrLimit
	}
	s.meter.Charge(-8*int64(cap(old.states)+cap(old.origins)) - old.index.Bytes())
	*s = store{layout: wide, meter: s.meter}
	state := make(packed, s.words)
	for id := range old.len() {
		clear(state)
		for p := range petri.Place(len(s.net.Places)) {
			s.add(state, p, old.tokens(old.state(id), p))
		}
		copy(state[s.placeEnd:], old.state(id)[old.placeEnd:])
		s.insert(state, old.origins[id])
	}
	return nil
}

func (s *store) traceTo(id stateID) trace.Trace {
	var steps trace.Trace
	for ; id != 0; id = s.origins[id].parent {
		steps = append(steps, s.origins[id].step)
	}
	slices.Reverse(steps)
	return steps
}
