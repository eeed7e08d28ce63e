package regress

import (
	"iter"
	"math/bits"
)

type bitSet []uint64

func (b bitSet) has(i int32) bool { return b[i>>6]>>(i&63)&1 == 1 }
func (b bitSet) add(i int32)      { b[i>>6] |= 1 << (i & 63) }

// without yields the members that another set lacks.
func (b bitSet) without(other bitSet) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for w := range b {
			for word := b[w] &^ other[w]; word != 0; word &= word - 1 {
				if !yield(int32(w<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// transpose swaps the off-diagonal halves of ever smaller squares (Hacker's Delight, 7-3).
func transpose(block *[64]uint64) {
	for size, mask := 32, uint64(1<<32-1); size > 0; size, mask = size/2, mask^mask<<(size/2) {
		for k := 0; k < 64; k = (k + size + 1) &^ size {
			swapped := (block[k]>>size ^ block[(k+size)&63]) & mask
			block[k] ^= swapped << size
			block[(k+size)&63] ^= swapped
		}
	}
}
