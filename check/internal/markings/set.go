// Package markings stores the markings that a search has found, each with the step that led to it.
// It knows no engine and no solver.
package markings

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/hashindex"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// ID numbers markings in the order of their discovery, from 0.
type ID int32

// Set is a set of markings, of which one is current. Others are added by how they differ from that one,
// so no operation costs anything for the places that still have their first counts.
type Set struct {
	coder
	current ID
	meter   *memory.Meter
	records paged[uint64] // each after a word with its ID, so that finding a marking reads no entry
	entries paged[entry]
	index   [1 << shardBits]hashindex.Index[uint32] // of records; in shards, so that none takes long to grow
	batch
	work pace.Work
}

const shardBits = 5

type entry struct {
	record uint32
	parent ID
	step   petri.Transition
}

// New returns the set of one marking, which it copies. The marking may have further counters after the places.
func New(first petri.Marking, meter *memory.Meter) *Set {
	s := &Set{coder: newCoder(first), meter: meter.Part(), work: pace.Work(2000 + 10*len(first))}
	s.spell(nil, petri.NoTransition)
	s.insert(&s.staged[0])
	s.clear()
	return s
}

// Release gives the memory of the set back to its meter.
func (s *Set) Release() { s.meter.Release() }

// Meter returns the meter that Release empties, for arrays that live as long as the set.
func (s *Set) Meter() *memory.Meter { return s.meter }

// Len returns the number of markings.
func (s *Set) Len() ID { return ID(s.entries.end) }

// Work returns the work since the last call.
func (s *Set) Work() pace.Work {
	work := s.work
	s.work = 0
	return work
}

// Marking returns the current marking, which follows Visit. Do not change it.
func (s *Set) Marking() petri.Marking { return s.counts }

// Visit makes a marking current. It returns the places that have changed, which last until the next visit.
func (s *Set) Visit(id ID) []petri.Place {
	s.current = id
	changed := s.decode(s.record(id))
	s.work += pace.Work(15 + 6*len(changed) + len(s.words))
	return changed
}

func (s *Set) record(id ID) []uint64 { return s.records.from(s.entry(id).record)[1:] }

func (s *Set) entry(id ID) *entry { return &s.entries.from(uint32(id))[0] }

// Origin returns the parent of a marking and the step from there. The first is its own parent, by no transition.
func (s *Set) Origin(id ID) (parent ID, step petri.Transition) {
	e := s.entry(id)
	return e.parent, e.step
}

// Adopt makes the current marking the parent of another, which must not be among its ancestors.
func (s *Set) Adopt(id ID, step petri.Transition) {
	e := s.entry(id)
	e.parent, e.step = s.current, step
}

// TraceTo returns the steps from the first marking to another.
func (s *Set) TraceTo(id ID) trace.Trace {
	var steps trace.Trace
	for ; id != 0; id = s.entry(id).parent {
		steps = append(steps, s.entry(id).step)
	}
	slices.Reverse(steps)
	s.work += pace.Work(30 * len(steps))
	return steps
}
