package unfold

import "math/bits"

// state is what the cut-off test compares: a bit for each marked place, then a bit for each
// signal that has changed an odd number of times.
type state []uint64

func (s state) has(bit int) bool { return s[bit>>6]>>(bit&63)&1 != 0 }
func (s state) set(bit int)      { s[bit>>6] |= 1 << (bit & 63) }
func (s state) unset(bit int)    { s[bit>>6] &^= 1 << (bit & 63) }

// sparseBits is a set of bits given by its words that are not zero.
type sparseBits []wordBits

type wordBits struct {
	word int
	bits uint64
}

// with adds a bit that is greater than all the others.
func (b sparseBits) with(bit int) sparseBits {
	if len(b) == 0 || b[len(b)-1].word != bit>>6 {
		b = append(b, wordBits{word: bit >> 6})
	}
	b[len(b)-1].bits |= 1 << (bit & 63)
	return b
}

func (b sparseBits) flip(s state) {
	for _, w := range b {
		s[w.word] ^= w.bits
	}
}

func (b sparseBits) within(s state) bool {
	for _, w := range b {
		if w.bits&^s[w.word] != 0 {
			return false
		}
	}
	return true
}

func (b sparseBits) meets(s state) bool {
	for _, w := range b {
		if w.bits&s[w.word] != 0 {
			return true
		}
	}
	return false
}

// packedState is a state as it is stored: a bit for each word that differs from the initial state,
// then those words. In a large net most of a state is as it was at the start.
type packedState []uint64

// packer packs states against an initial state.
type packer state

// packedLimit returns the greatest length of a packed state.
func (initial packer) packedLimit() int { return len(initial) + initial.maskWords() }

func (initial packer) maskWords() int { return (len(initial) + 63) / 64 }

// pack appends the packed form of s to a list with room for packedLimit more words.
func (initial packer) pack(list []uint64, s state) []uint64 {
	packed, n := list[len(list):][:initial.packedLimit()], initial.maskWords()
	clear(packed[:n])
	for i, word := range s {
		packed[n] = word
		if word != initial[i] {
			packed[i>>6] |= 1 << (i & 63)
			n++
		}
	}
	return list[:len(list)+n]
}

// unpack sets s to a packed state.
func (initial packer) unpack(s state, packed packedState) {
	copy(s, initial)
	words := packed[initial.maskWords():]
	for i, mask := range packed[:initial.maskWords()] {
		for ; mask != 0; mask &= mask - 1 {
			s[i<<6+bits.TrailingZeros64(mask)], words = words[0], words[1:]
		}
	}
}
