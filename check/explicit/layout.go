package explicit

import (
	"math/bits"

	"github.com/reachsat/reachsat/frontends/petri"
)

// packed is a state: a field for each place, then a bit for each signal that has changed an odd
// number of times, then, if they are tracked, a bit for each dummy that nothing has followed yet.
type packed []uint64

// layout says where the parts of a packed state are. All fields have one width, a power of two.
type layout struct {
	net       *petri.Net
	widthLog  int
	full      uint64 // the largest count that a field holds
	placeEnd  int    // in words
	signalEnd int
	words     int
}

func newLayout(net *petri.Net, most petri.Tokens, trailingDummies bool) layout {
	l := layout{net: net, widthLog: bits.Len(uint(bits.Len64(uint64(max(most, 1))) - 1))}
	l.full = ^uint64(0) >> (64 - 1<<l.widthLog)
	l.placeEnd = wordsFor(len(net.Places) << l.widthLog)
	l.signalEnd = l.placeEnd + wordsFor(len(net.Signals))
	l.words = l.signalEnd
	if trailingDummies {
		l.words += wordsFor(len(net.Transitions))
	}
	return l
}

func wordsFor(bits int) int { return (bits + 63) / 64 }

func (l *layout) tokens(s packed, p petri.Place) petri.Tokens {
	at := int(p) << l.widthLog
	return petri.Tokens(s[at>>6] >> (at & 63) & l.full)
}

// add changes a count, which must stay within its field.
func (l *layout) add(s packed, p petri.Place, change petri.Tokens) {
	at := int(p) << l.widthLog
	s[at>>6] += uint64(change) << (at & 63)
}

func (l *layout) inverted(s packed, signal petri.Signal) bool {
	return s[l.placeEnd+int(signal>>6)]>>(signal&63)&1 != 0
}

func (l *layout) settled(s packed) bool {
	for _, word := range s[l.signalEnd:] {
		if word != 0 {
			return false
		}
	}
	return true
}

func (l *layout) unpack(s packed, m petri.Marking) {
	for p := range m {
		m[p] = l.tokens(s, petri.Place(p))
	}
}

func (l *layout) enabled(s packed, t *petri.TransitionInfo) bool {
	for _, a := range t.Pre {
		if l.tokens(s, a.Place) < a.Weight {
			return false
		}
	}
	for _, a := range t.Inhibit {
		if l.tokens(s, a.Place) >= a.Weight {
			return false
		}
	}
	for _, a := range t.Assign {
		if l.assigned(s, a) < 0 {
			return false
		}
	}
	return true
}

// assigned returns the value of an assignment, or Unlimited if that is too large.
func (l *layout) assigned(s packed, assignment petri.Assignment) petri.Tokens {
	value, fits := assignment.Constant, true
	for _, a := range assignment.Sum {
		if value, fits = petri.MulAdd(a.Weight, l.tokens(s, a.Place), value); !fits {
			return petri.Unlimited
		}
	}
	return value
}

// holds reports whether a field may hold a count.
func (l *layout) holds(tokens petri.Tokens) bool {
	return uint64(tokens) <= min(l.full, uint64(petri.MaxTokens))
}

// fire changes s, a copy of before, by an enabled transition and returns the largest count among its output places.
// If that exceeds a field, s is left in disorder.
func (l *layout) fire(s, before packed, t petri.Transition) (most petri.Tokens) {
	info := &l.net.Transitions[t]
	for _, a := range info.Assign {
		value := l.assigned(before, a)
		if most = max(most, value); !l.holds(most) {
			return most
		}
		l.add(s, a.Place, value-l.tokens(before, a.Place))
	}
	for _, a := range info.In {
		l.add(s, a.Place, -a.Weight)
	}
	for _, a := range info.Out {
		if most = max(most, l.tokens(s, a.Place)+a.Weight); !l.holds(most) {
			return most
		}
		l.add(s, a.Place, a.Weight)
	}
	if info.Edge != petri.NoEdge {
		s[l.placeEnd+int(info.Signal>>6)] ^= 1 << (info.Signal & 63)
	}
	if trailing := s[l.signalEnd:]; len(trailing) > 0 {
		for _, a := range info.Pre {
			for _, followed := range l.net.Places[a.Place].Producers {
				trailing[followed>>6] &^= 1 << (followed & 63)
			}
		}
		if info.Edge == petri.NoEdge {
			trailing[t>>6] |= 1 << (t & 63)
		}
	}
	return most
}
