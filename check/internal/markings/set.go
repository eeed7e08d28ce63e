// Package markings stores the markings that a search has found, each with the step that led to it.
package markings

import (
	"errors"
	"math"
	"slices"

	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/hashindex"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// ID numbers markings in the order of their discovery, from 0.
type ID int32

// ErrFull says that a set has run out of numbers.
var ErrFull = errors.New("there are too many states to number")

// Set is a set of markings, of which one is current. Others are added by how they differ from that one,
// so no operation costs anything for the places that still have their first counts.
type Set struct {
	coder
	current ID
	meter   *memory.Meter
	records paged[uint64]
	entries paged[entry]
	index   [1 << shardBits]hashindex.Index[ID] // in shards, so that none takes long to grow
	changes []petri.Arc
	work    pace.Work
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
	s.insert(s.encode(nil), petri.NoTransition)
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
	s.work += pace.Work(15 + 6*len(changed) + len(s.buffer))
	return changed
}

// Follow is Add for the marking after an enabled transition, and after changes to further counters.
func (s *Set) Follow(g *game.Game, t petri.Transition, further ...petri.Arc) (id ID, fresh bool, err error) {
	changes := g.Effect(t)
	if g.Net.Assignments || len(further) > 0 {
		s.changes = append(append(s.changes[:0], changes...), further...)
		for _, a := range g.Net.Transitions[t].Assign {
			value, fits := a.Sum.Plus(s.counts, a.Constant)
			if !fits {
				return 0, false, petri.ErrOverflow
			}
			s.changes = append(s.changes, petri.Arc{Place: a.Place, Weight: value - s.counts[a.Place]})
		}
		changes = s.changes
	}
	return s.Add(changes, t)
}

// Add finds the marking that some changes, one a place, make of the current one, which stays current.
// If it is fresh, it is added with the current one as its parent.
// The errors are [petri.ErrOverflow], [memory.ErrLimit] and [ErrFull]; they leave the set as it was.
func (s *Set) Add(changes []petri.Arc, step petri.Transition) (id ID, fresh bool, err error) {
	for _, a := range changes {
		if s.counts[a.Place]+a.Weight > petri.MaxTokens {
			return 0, false, petri.ErrOverflow
		}
	}
	record := s.encode(changes)
	s.work += pace.Work(20+6*len(changes)+3*len(record)) + min(pace.Work(s.Len()>>12), cacheMiss)
	shard, hash := s.locate(record)
	for id := range shard.Matches(hash) {
		// No record begins with another.
		if known := s.record(id); slices.Equal(known[:min(len(record), len(known))], record) {
			return id, false, nil
		}
	}
	switch {
	case s.meter.Exceeded():
		return 0, false, memory.ErrLimit
	case s.Len() == math.MaxInt32-1 || s.records.end > math.MaxUint32/2:
		return 0, false, ErrFull
	}
	return s.insert(record, step), true, nil
}

const cacheMiss pace.Work = 100

func (s *Set) locate(record []uint64) (*hashindex.Index[ID], uint32) {
	var mixed uint64
	for _, word := range record {
		mixed = (mixed ^ word) * 0x9e3779b97f4a7c15
		mixed ^= mixed >> 32
	}
	mixed *= 0x9e3779b97f4a7c15
	return &s.index[mixed>>(64-shardBits)], uint32(mixed >> (32 - shardBits))
}

func (s *Set) insert(record []uint64, step petri.Transition) ID {
	id := ID(s.entries.add(s.meter, entry{s.records.add(s.meter, record...), s.current, step}))
	shard, hash := s.locate(record)
	shard.Add(s.meter, hash, id)
	s.work += pace.Work(50 + 6*len(record))
	return id
}

func (s *Set) record(id ID) []uint64 { return s.records.from(s.entry(id).record) }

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
