package unfold

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
)

// candidate is an extension that waits for its size to come up.
type candidate struct {
	hash       uint32
	transition petri.Transition
	parent     petri.Event
	preset     int32 // where it starts in batch.conditions
	cut        int32 // likewise, the parent's cut after its length, or noCut
	stateEnd   int32 // where its packed state ends in batch.states
}

const noCut = -1

// batch holds the candidates of one size that one worker found, ordered by parent.
type batch struct {
	candidates []candidate
	conditions []petri.Condition
	states     []uint64
}

// queue holds one worker's candidates by size. An extension is larger than its parent, so sizes
// come up in increasing order and no heap is needed.
type queue struct {
	packer  packer
	meter   *memory.Meter
	bySize  []*batch
	spare   []*batch
	waiting int // the batches in bySize
}

// A cut with more than wideCut conditions for each event of its configuration is not stored, as
// it is about as quick to reach it from the initial cut again.
const wideCut = 16

// push reports false if the queue is full.
func (q *queue) push(x *extension, parent petri.Event, parentCut []petri.Condition) bool {
	b := q.batchFor(x.size)
	c := candidate{hash: x.hash, transition: x.transition, parent: parent}
	if n := len(b.candidates); n > 0 && b.candidates[n-1].parent == parent {
		c.cut = b.candidates[n-1].cut
	} else if len(parentCut) > wideCut*int(x.size) {
		c.cut = noCut
	} else {
		b.conditions = memory.Reserve(q.meter, b.conditions, 1+len(parentCut))
		c.cut = int32(len(b.conditions))
		b.conditions = append(append(b.conditions, petri.Condition(len(parentCut))), parentCut...)
	}
	c.preset = int32(len(b.conditions))
	b.conditions = append(memory.Reserve(q.meter, b.conditions, len(x.preset)), x.preset...)
	b.states = q.packer.pack(memory.Reserve(q.meter, b.states, q.packer.packedLimit()), x.state)
	c.stateEnd = int32(len(b.states))
	b.candidates = append(memory.Reserve(q.meter, b.candidates, 1), c)
	return len(b.conditions)+len(b.states) <= maxArcs
}

func (q *queue) batchFor(size int32) *batch {
	q.bySize = memory.Extend(q.meter, q.bySize, int(size)+1)
	if q.bySize[size] == nil {
		q.waiting++
		if last := len(q.spare) - 1; last >= 0 {
			q.bySize[size], q.spare = q.spare[last], q.spare[:last]
		} else {
			q.bySize[size] = new(batch)
		}
	}
	return q.bySize[size]
}

// peek returns the batch of a size, or nil.
func (q *queue) peek(size int32) *batch {
	if int(size) < len(q.bySize) {
		return q.bySize[size]
	}
	return nil
}

// release recycles the batch of a size.
func (q *queue) release(size int32) {
	if b := q.peek(size); b != nil {
		*b = batch{b.candidates[:0], b.conditions[:0], b.states[:0]}
		q.bySize[size], q.spare = nil, append(q.spare, b)
		q.waiting--
	}
}

// slice is all the candidates of one size.
type slice struct {
	rules      *rules
	initialCut []petri.Condition
	size       int32
	batches    []*batch
	members    []member // ordered by parent, whichever worker found them
}

type member struct {
	batch, index int32
	hash         uint32
}

// position is an index into the members of a slice.
type position int32

func (s *slice) merge(meter *memory.Meter) {
	s.members = s.members[:0]
	next := make([]int, len(s.batches))
	total := 0
	for _, b := range s.batches {
		total += len(b.candidates)
	}
	s.members = memory.Reserve(meter, s.members, total)
	for {
		// The batch with the least parent may go on until it passes the least parent of the others.
		least, first, second := -1, petri.Event(maxArcs), petri.Event(maxArcs)
		for i, b := range s.batches {
			if next[i] == len(b.candidates) {
				continue
			}
			if parent := b.candidates[next[i]].parent; parent < first {
				least, first, second = i, parent, first
			} else {
				second = min(second, parent)
			}
		}
		if least < 0 {
			return
		}
		candidates, i := s.batches[least].candidates, next[least]
		for ; i < len(candidates) && candidates[i].parent < second; i++ {
			s.members = append(s.members, member{int32(least), int32(i), candidates[i].hash})
		}
		next[least] = i
	}
}

func (s *slice) candidate(m member) *candidate { return &s.batches[m.batch].candidates[m.index] }

func (s *slice) preset(m member) []petri.Condition {
	c := s.candidate(m)
	return s.batches[m.batch].conditions[c.preset:][:len(s.rules.net.Transitions[c.transition].Pre)]
}

// earlierCut returns the cut of the candidate's parent, or the initial one.
func (s *slice) earlierCut(m member) []petri.Condition {
	if s.candidate(m).cut == noCut {
		return s.initialCut
	}
	stored := s.batches[m.batch].conditions[s.candidate(m).cut:]
	return stored[1 : 1+stored[0]]
}

func (s *slice) state(m member) packedState {
	b, start := s.batches[m.batch], int32(0)
	if m.index > 0 {
		start = b.candidates[m.index-1].stateEnd
	}
	return b.states[start:b.candidates[m.index].stateEnd]
}
