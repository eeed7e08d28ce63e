package unfold

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/hashindex"
	"github.com/reachsat/reachsat/internal/memory"
)

// stateID numbers the states of one table.
type stateID int32

// stateTable knows, for each state in its share of the hash values, the least event that reaches it.
type stateTable struct {
	meter   *memory.Meter
	index   hashindex.Index[stateID]
	states  []uint64
	entries []entry

	// About the slice in hand.
	firstNew stateID
	own      []position // the candidates of its share
	best     []position // by state from firstNew: its least candidate so far
	reached  []stateID  // for each of its candidates

	_ memory.Padding
}

type entry struct {
	start  int // of its packed state
	event  petri.Event
	ending petri.Transition
}

// find returns the id of a state, which it adds if it is new. A hash only narrows the search.
// No packed state is the start of another, so their lengths need not be kept.
func (t *stateTable) find(hash uint32, s packedState, ending petri.Transition) (id stateID, added bool) {
	for id := range t.index.Matches(hash) {
		if e := &t.entries[id]; e.ending == ending && slices.Equal(t.states[e.start:min(e.start+len(s), len(t.states))], s) {
			return id, false
		}
	}
	id = stateID(len(t.entries))
	t.index.Add(t.meter, hash, id)
	t.entries = append(memory.Reserve(t.meter, t.entries, 1), entry{len(t.states), petri.NoEvent, ending})
	t.states = append(memory.Reserve(t.meter, t.states, len(s)), s...)
	return id, true
}

// shareOf deals a hash to one of several tables by its high bits; the index uses the low ones.
func shareOf(hash uint32, tables int) int { return int(uint64(hash) * uint64(tables) >> 32) }

// contest finds the least candidate for each new state of the table's share. An old state belongs
// to a smaller event already, so the full order is needed only between candidates of this slice.
func (t *stateTable) contest(s *slice, share, tables int, o *order, stopped func() bool) {
	t.own = memory.Reserve(t.meter, t.own[:0], len(s.members))[:len(s.members)]
	count := 0
	for at, m := range s.members {
		// Written to compile without a branch, which would be mispredicted half of the time.
		t.own[count] = position(at)
		if shareOf(m.hash, tables) == share {
			count++
		}
	}
	t.firstNew, t.best, t.reached = stateID(len(t.entries)), t.best[:0], memory.Reserve(t.meter, t.reached[:0], count)
	for _, at := range t.own[:count] {
		m := s.members[at]
		transition := s.candidate(m).transition
		id, added := t.find(m.hash, s.state(m), s.rules.of[transition].ending)
		t.reached = append(t.reached, id)
		if added {
			t.best = append(memory.Reserve(t.meter, t.best, 1), at)
		} else if id >= t.firstNew && !stopped() {
			best := &t.best[id-t.firstNew]
			if rival := s.members[*best]; o.less(transition, s.preset(m), s.candidate(rival).transition, s.preset(rival)) {
				*best = at
			}
		}
	}
}
