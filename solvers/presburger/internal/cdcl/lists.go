package cdcl

import (
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/internal/memory"
)

// lists holds a list for each literal in one array, which spares the allocator and the collector a slice for each.
// A list that is full moves to the end. Its old place stays unused until reset.
type lists[T any] struct {
	meter *memory.Meter
	items []T
	spans []span // by literal
}

type span struct {
	start, end, limit uint32
	expected          uint32 // items that are about to come
}

func (s *lists[T]) of(l cnf.Lit) []T { return s.items[s.spans[l].start:s.spans[l].end] }

// expect announces an item, so that a list that gets many moves only once.
func (s *lists[T]) expect(l cnf.Lit) { s.spans[l].expected++ }

// push may replace the array.
func (s *lists[T]) push(l cnf.Lit, item T) {
	at := &s.spans[l]
	if at.end == at.limit {
		s.move(at)
	}
	s.items[at.end] = item
	at.end++
}

func (s *lists[T]) move(at *span) {
	start, length := uint32(len(s.items)), at.end-at.start
	room := length + max(length, at.expected, 2)
	s.items = memory.Reserve(s.meter, s.items, int(room))[:start+room]
	copy(s.items[start:], s.items[at.start:at.end])
	*at = span{start: start, end: start + length, limit: start + room}
}

func (s *lists[T]) reset() {
	s.items = s.items[:0]
	clear(s.spans)
}
