package markings

import (
	"errors"
	"math"
	"slices"

	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// ErrFull says that a set has run out of numbers.
var ErrFull = errors.New("there are too many states to number")

// batch holds markings that are yet to be looked up. In a large set that is mostly waiting for memory,
// and the waits of a batch overlap.
type batch struct {
	staged  []staged
	spelled []uint64 // their records, each after a word for its ID
	found   []Found
	changes []petri.Arc
	fetched uint64 // keeps the compiler from dropping reads that only fill the cache
}

type staged struct {
	start, end  int // in spelled
	hash, guess uint32
	shard       uint8
	guessed     bool
	parent      ID
	step        petri.Transition
}

// Found is what became of a marking that was staged.
type Found struct {
	ID    ID
	Step  petri.Transition
	Fresh bool // it was added, with the marking that was current when it was staged as its parent
}

// Follow is Add for the marking after an enabled transition.
func (s *Set) Follow(g *game.Game, t petri.Transition) (id ID, fresh bool, err error) {
	return s.commitOne(s.Stage(g, t))
}

// Add finds or adds at once the marking that some changes, one a place, make of the current one.
func (s *Set) Add(changes []petri.Arc, step petri.Transition) (id ID, fresh bool, err error) {
	return s.commitOne(s.stage(changes, step))
}

func (s *Set) commitOne(staging error) (id ID, fresh bool, err error) {
	if staging != nil {
		return 0, false, staging
	}
	found, err := s.Commit()
	if err != nil {
		s.clear()
		return 0, false, err
	}
	last := found[len(found)-1]
	return last.ID, last.Fresh, nil
}

// Stage notes for the next Commit the marking after an enabled transition, and after changes to further counters,
// one for each. The current marking stays. The error is [petri.ErrOverflow].
func (s *Set) Stage(g *game.Game, t petri.Transition, further ...petri.Arc) error {
	changes := g.Effect(t)
	if g.Net.Assignments || len(further) > 0 {
		s.changes = append(append(s.changes[:0], changes...), further...)
		for _, a := range g.Net.Transitions[t].Assign {
			value, fits := a.Sum.Plus(s.counts, a.Constant)
			if !fits {
				return petri.ErrOverflow
			}
			s.changes = append(s.changes, petri.Arc{Place: a.Place, Weight: value - s.counts[a.Place]})
		}
		changes = s.changes
	}
	return s.stage(changes, t)
}

func (s *Set) stage(changes []petri.Arc, step petri.Transition) error {
	for _, a := range changes {
		if s.counts[a.Place]+a.Weight > petri.MaxTokens {
			return petri.ErrOverflow
		}
	}
	s.spell(changes, step)
	return nil
}

func (s *Set) spell(changes []petri.Arc, step petri.Transition) {
	start := len(s.spelled)
	s.spelled = s.encode(append(s.spelled, 0), changes)
	var mixed uint64
	for _, word := range s.spelled[start+1:] {
		mixed = (mixed ^ word) * 0x9e3779b97f4a7c15
		mixed ^= mixed >> 32
	}
	mixed *= 0x9e3779b97f4a7c15
	s.staged = append(s.staged, staged{
		start: start, end: len(s.spelled), shard: uint8(mixed >> (64 - shardBits)), hash: uint32(mixed >> (32 - shardBits)),
		parent: s.current, step: step,
	})
	s.work += pace.Work(30 + 8*len(changes) + 4*(len(s.spelled)-start))
}

// Staged returns how many markings wait for Commit.
func (s *Set) Staged() int { return len(s.staged) }

// Commit finds or adds the staged markings, in their order. The result lasts until the next call.
// With [memory.ErrLimit] or [ErrFull] it does nothing.
func (s *Set) Commit() ([]Found, error) {
	switch {
	case s.meter.Exceeded():
		return nil, memory.ErrLimit
	case int(s.Len())+len(s.staged) >= math.MaxInt32 || int64(s.records.end)+int64(len(s.spelled)) > math.MaxUint32/2:
		return nil, ErrFull
	}
	if s.Len() > cached {
		s.prefetch()
	}
	s.found = s.found[:0]
	for i := range s.staged {
		m := &s.staged[i]
		id, known := s.find(m)
		if !known {
			id = s.insert(m)
		}
		s.found = append(s.found, Found{id, m.step, !known})
	}
	s.clear()
	return s.found, nil
}

// cached is about how many markings a processor's cache holds.
const cached = 1 << 14

func (s *Set) prefetch() {
	for i := range s.staged {
		m := &s.staged[i]
		m.guess, m.guessed = s.index[m.shard].Guess(m.hash)
	}
	for i := range s.staged {
		if m := &s.staged[i]; m.guessed {
			s.fetched += s.records.from(m.guess)[0]
		}
	}
	s.work += min(pace.Work(s.Len()/cached), 20) * pace.Work(8+len(s.staged))
}

func (s *Set) find(m *staged) (id ID, known bool) {
	record := s.spelled[m.start+1 : m.end]
	for at := range s.index[m.shard].Matches(m.hash) {
		// No record begins with another.
		if other := s.records.from(at); len(other) > len(record) && slices.Equal(other[1:1+len(record)], record) {
			return ID(other[0]), true
		}
	}
	return 0, false
}

func (s *Set) insert(m *staged) ID {
	id := s.Len()
	s.spelled[m.start] = uint64(id)
	at := s.records.add(s.meter, s.spelled[m.start:m.end]...)
	s.entries.add(s.meter, entry{at, m.parent, m.step})
	s.index[m.shard].Add(s.meter, m.hash, at)
	s.work += pace.Work(60 + 6*(m.end-m.start))
	return id
}

func (b *batch) clear() { b.staged, b.spelled = b.staged[:0], b.spelled[:0] }
