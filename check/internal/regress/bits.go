package regress

import (
	"github.com/reachsat/reachsat/internal/bitset"
)

type bitSet = bitset.Set[int32]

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
