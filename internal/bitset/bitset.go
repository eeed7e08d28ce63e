// Package bitset has dense sets of small numbers. It imports nothing of this module.
package bitset

import (
	"iter"
	"math/bits"
)

// Set has a bit for each number below a limit. Sets that are combined must have the same limit.
type Set[I ~int32] []uint64

// New returns an empty set.
func New[I ~int32](limit int) Set[I] { return make(Set[I], (limit+63)/64) }

// Has reports whether a number is a member.
func (s Set[I]) Has(i I) bool { return s[i>>6]>>(i&63)&1 != 0 }

// Add makes a number a member.
func (s Set[I]) Add(i I) { s[i>>6] |= 1 << (i & 63) }

// Remove makes a number no member.
func (s Set[I]) Remove(i I) { s[i>>6] &^= 1 << (i & 63) }

// Put is Add or Remove.
func (s Set[I]) Put(i I, member bool) {
	if s.Remove(i); member {
		s.Add(i)
	}
}

// Within reports whether another set has all the members.
func (s Set[I]) Within(other Set[I]) bool {
	for w, word := range s {
		if word&^other[w] != 0 {
			return false
		}
	}
	return true
}

// Meets reports whether two sets share a member.
func (s Set[I]) Meets(other Set[I]) bool {
	for w, word := range s {
		if word&other[w] != 0 {
			return true
		}
	}
	return false
}

// All yields the members in order. It skips those that are removed meanwhile.
func (s Set[I]) All() iter.Seq[I] { return s.Without(nil) }

// Without is like All for the members that another set lacks. That may be nil.
func (s Set[I]) Without(other Set[I]) iter.Seq[I] {
	return func(yield func(I) bool) {
		for w, word := range s {
			if other != nil {
				word &^= other[w]
			}
			for ; word != 0; word &= (word - 1) & s[w] {
				if !yield(I(w<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
