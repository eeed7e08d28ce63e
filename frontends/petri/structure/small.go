package structure

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// The siphons that matter are the states of one cell, wire or handshake, and are found within these limits.
const (
	largestSiphon = 16
	siphonSteps   = 1024
	mostPairs     = 64 // of inputs
)

// SmallSiphon returns some places, one or two given ones among them, that get a token only from a transition that takes one of theirs.
// It returns nil if it finds none.
func SmallSiphon(net *petri.Net, given ...petri.Place) []petri.Place {
	steps := siphonSteps
	var grow func(places []petri.Place, closed int) []petri.Place
	grow = func(places []petri.Place, closed int) []petri.Place {
		inside := func(a petri.Arc) bool { return slices.Contains(places, a.Place) }
		for ; closed < len(places); closed++ {
			for _, t := range net.Places[places[closed]].Producers {
				pre := net.Transitions[t].Pre
				if steps -= len(pre); steps < 0 {
					return nil
				} else if slices.ContainsFunc(pre, inside) {
					continue
				}
				for i := 0; i < len(pre) && len(places) < cap(places); i++ {
					if found := grow(append(places, pre[i].Place), closed); found != nil {
						return found
					}
				}
				return nil
			}
		}
		return places
	}
	for size := 2; size <= largestSiphon; size *= 2 {
		if found := grow(append(make([]petri.Place, 0, size), given...), 0); found != nil {
			return found
		}
	}
	return nil
}

// Alternate reports whether two transitions plainly cannot fire side by side: both take the one token of a few places.
func Alternate(net *petri.Net, t, u petri.Transition) bool {
	if len(net.Transitions[t].Pre)*len(net.Transitions[u].Pre) > mostPairs {
		return false
	}
	return slices.ContainsFunc(net.Transitions[t].Pre, func(a petri.Arc) bool {
		return slices.ContainsFunc(net.Transitions[u].Pre, func(b petri.Arc) bool {
			places := SmallSiphon(net, slices.Compact([]petri.Place{a.Place, b.Place})...)
			return places != nil && holdOneToken(net, places)
		})
	})
}

// holdOneToken reports whether some places start with at most one token, and no transition adds to them.
func holdOneToken(net *petri.Net, places []petri.Place) bool {
	initial := petri.Tokens(0)
	for _, p := range places {
		info := &net.Places[p]
		raises := func(t petri.Transition) bool {
			return tokensOn(places, net.Transitions[t].Post) > min(tokensOn(places, net.Transitions[t].Pre), 1)
		}
		if initial += info.Initial; initial > 1 || slices.ContainsFunc(info.Producers, raises) {
			return false
		}
	}
	return !net.OpenStart && !net.Assignments
}

// tokensOn adds up the weights of the arcs at some places, as far as 2.
func tokensOn(places []petri.Place, arcs []petri.Arc) (total petri.Tokens) {
	for _, a := range arcs {
		if slices.Contains(places, a.Place) {
			total = min(total+a.Weight, 2)
		}
	}
	return total
}
