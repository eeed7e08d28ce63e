package walk

import "math/bits"

// random is the generator wyrand. It inlines, which those of math/rand do not.
type random uint64

func (r *random) next() uint64 {
	*r += 0xa0761d6478bd642f
	return scramble(uint64(*r))
}

func scramble(x uint64) uint64 {
	high, low := bits.Mul64(x, x^0xe7037ed1a0b428db)
	return high ^ low
}

// hash is a random number that is fixed by a seed and an index.
func hash[I ~int32](seed uint64, index I) uint64 {
	return scramble(seed + uint64(index)*0x9e3779b97f4a7c15)
}

// below returns a number from 0 to n-1.
func (r *random) below(n int) int {
	high, _ := bits.Mul64(r.next(), uint64(n))
	return int(high)
}

func (r *random) oneIn(n int) bool { return r.below(n) == 0 }

// upTo returns a number from 1 to n.
func (r *random) upTo(n int64) int64 {
	high, _ := bits.Mul64(r.next(), uint64(n))
	return int64(high) + 1
}

func choose[T any](r *random, options ...T) T { return options[r.below(len(options))] }

// scale is the nth term, from 1, of a sequence like Luby's, which spends as much on each power of 4 as on 1.
func scale(n uint) int { return 1 << (bits.TrailingZeros(n) &^ 1) }
