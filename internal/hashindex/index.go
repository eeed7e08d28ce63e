// Package hashindex finds, by their hashes, things that are stored elsewhere under small numbers.
// Unlike a map it holds no keys and no pointers, and takes eight bytes a slot.
// Of this module it imports only package memory.
package hashindex

import (
	"hash/maphash"
	"iter"
	"math/bits"

	"github.com/reachsat/reachsat/internal/memory"
)

// seed differs from run to run, so that no file can be made of names that collide.
var seed = maphash.MakeSeed()

// String returns the hash of a name. Names that differ only in the last digit of a number near their end get adjacent
// slots: large models number their nodes and mostly list them in order, and then nine in ten look-ups do not miss the cache.
func String(name string) uint32 {
	const reach, odd = 6, 0x9e3779b97f4a7c15
	for i := len(name) - 1; i > 0 && i >= len(name)-reach; i-- {
		// A lone digit, as in p123_0, tends to tell only a few names apart.
		if digit := name[i] - '0'; digit <= 9 && name[i-1]-'0' <= 9 {
			hash := maphash.String(seed, name[:i])
			for _, b := range []byte(name[i+1:]) {
				hash = (hash ^ uint64(b)) * odd
			}
			return uint32(hash>>32) + uint32(digit)
		}
	}
	return uint32(maphash.String(seed, name))
}

// Index is an open-addressed table that is at most half full. The zero value is empty.
type Index[ID ~int32 | ~uint32] struct {
	slots []slot[ID]
	count int
}

type slot[ID ~int32 | ~uint32] struct {
	hash uint32
	id   ID // one more than the id; 0 marks a free slot
}

// Matches yields the ids that were added with a hash. The caller must still compare the things themselves.
func (x *Index[ID]) Matches(hash uint32) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		slots, mask := x.slots, uint32(len(x.slots)-1)
		for i := hash & mask; len(slots) > 0 && slots[i].id != 0; i = (i + 1) & mask {
			if slots[i].hash == hash && !yield(slots[i].id-1) {
				return
			}
		}
	}
}

// Guess returns the id in the first slot for a hash, and whether it was added with that hash.
// Guessing for many hashes in a row overlaps their cache misses.
func (x *Index[ID]) Guess(hash uint32) (id ID, matches bool) {
	if len(x.slots) == 0 {
		return 0, false
	}
	s := x.slots[hash&uint32(len(x.slots)-1)]
	return s.id - 1, s.hash == hash && s.id != 0
}

// Add records an id, and charges the meter if the table grows.
func (x *Index[ID]) Add(m *memory.Meter, hash uint32, id ID) {
	if x.count++; 2*x.count > len(x.slots) {
		x.Reserve(m, 0)
	}
	x.place(slot[ID]{hash, id + 1})
}

// Reserve makes room for so many more ids.
func (x *Index[ID]) Reserve(m *memory.Meter, more int) {
	need, old := 2*(x.count+more), x.slots
	if need <= len(old) {
		return
	}
	x.slots = memory.Extend(m, []slot[ID](nil), max(1<<bits.Len(uint(need-1)), 64))
	m.Charge(-8 * int64(len(old)))
	for _, s := range old {
		if s.id != 0 {
			x.place(s)
		}
	}
}

func (x *Index[ID]) place(s slot[ID]) {
	mask := uint32(len(x.slots) - 1)
	i := s.hash & mask
	for x.slots[i].id != 0 {
		i = (i + 1) & mask
	}
	x.slots[i] = s
}

// Len returns the number of ids.
func (x *Index[ID]) Len() int { return x.count }

// Bytes returns the memory that the index holds.
func (x *Index[ID]) Bytes() int64 { return 8 * int64(len(x.slots)) }
