package markings

import (
	"math/bits"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// coder spells a marking as the bits in which its counts differ from those of the first marking. A bit of a count
// gets its position when it first differs. So each place is as wide as it has needed to be, and widening one
// leaves all earlier records as they are.
//
// A record leaves out the words that are zero. For each block of words it has a mask of the others, then those.
type coder struct {
	counts petri.Marking // the current marking
	words  []uint64      // its bits
	masks  []uint64      // by block: at least the words that are not zero

	positions [][]int32 // by place, then by bit of the count: the position plus one, or 0
	owners    []owner   // by position

	flipped []int32
	changed Changes
}

type owner struct {
	place petri.Place
	bit   uint8
}

const (
	blockWords = 63
	moreBlocks = 1 << blockWords // in a mask
)

func newCoder(first petri.Marking) coder {
	return coder{
		counts: slices.Clone(first), masks: make([]uint64, 1),
		positions: make([][]int32, len(first)), changed: NewChanges(len(first)),
	}
}

func (c *coder) allot(p petri.Place, bit int) {
	if len(c.owners) == 64*len(c.words) {
		if c.words = append(c.words, 0); len(c.words) > blockWords*len(c.masks) {
			c.masks = append(c.masks, 0)
		}
	}
	c.owners = append(c.owners, owner{p, uint8(bit)})
	c.positions[p] = append(c.positions[p], make([]int32, max(bit+1-len(c.positions[p]), 0))...)
	c.positions[p][bit] = int32(len(c.owners))
}

// encode appends the record of the current marking with some changes.
func (c *coder) encode(record []uint64, changes []petri.Arc) []uint64 {
	flipped := c.flipped[:0]
	for _, a := range changes {
		count := c.counts[a.Place]
		for differ := uint64(count ^ (count + a.Weight)); differ != 0; differ &= differ - 1 {
			bit := bits.TrailingZeros64(differ)
			if known := c.positions[a.Place]; bit >= len(known) || known[bit] == 0 {
				c.allot(a.Place, bit)
			}
			at := uint32(c.positions[a.Place][bit] - 1)
			c.words[at/64] ^= 1 << (at % 64)
			c.masks[at/64/blockWords] |= 1 << (at / 64 % blockWords)
			flipped = append(flipped, int32(at))
		}
	}
	record, head := append(record, 0), len(record)
	written := 0 // the block whose mask is at head
	for block, mask := range c.masks {
		for ; mask != 0; mask &= mask - 1 {
			word := c.words[block*blockWords+bits.TrailingZeros64(mask)]
			if word == 0 {
				continue
			}
			for ; written < block; written++ {
				record[head] |= moreBlocks
				record, head = append(record, 0), len(record)
			}
			record[head] |= mask & -mask
			record = append(record, word)
		}
	}
	for _, at := range flipped {
		c.words[at>>6] ^= 1 << (at & 63)
	}
	c.flipped = flipped
	return record
}

// decode makes a record current, and returns the places that have changed.
func (c *coder) decode(record []uint64) []petri.Place {
	more := true
	for block, old := range c.masks {
		var mask uint64
		if more {
			mask, more, record = record[0]&^moreBlocks, record[0]&moreBlocks != 0, record[1:]
		}
		c.masks[block] = mask
		for either := old | mask; either != 0; either &= either - 1 {
			var word uint64
			if mask&either&-either != 0 {
				word, record = record[0], record[1:]
			}
			i := block*blockWords + bits.TrailingZeros64(either)
			for differ := c.words[i] ^ word; differ != 0; differ &= differ - 1 {
				o := c.owners[64*i+bits.TrailingZeros64(differ)]
				c.counts[o.place] ^= 1 << (o.bit & 63)
				c.changed.Add(o.place)
			}
			c.words[i] = word
		}
	}
	return c.changed.Take()
}
