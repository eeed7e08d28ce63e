// Package petri defines place/transition nets, Signal Transition Graphs (STGs) and their token game.
// It imports no other front end.
package petri

import "github.com/reachsat/reachsat/internal/hashindex"

// Place is an index into [Net.Places].
type Place int32

// Transition is an index into [Net.Transitions].
type Transition int32

// NoTransition stands where a transition is optional.
const NoTransition Transition = -1

// Event is an occurrence of a transition in a prefix of the net's unfolding.
type Event int32

// NoEvent is the producer of the initial conditions. It orders before every event.
const NoEvent Event = -1

// Condition is an occurrence of a token in a prefix of the net's unfolding.
type Condition int32

// Arc joins a transition to a place.
type Arc struct {
	Place  Place
	Weight Tokens
}

// PlaceInfo describes a place.
type PlaceInfo struct {
	Name    string
	Initial Tokens
	Extra   Tokens // how many more it may start with: 0 unless the start is left open, and perhaps Unlimited

	// The transitions that have the place in Post and in Pre, in increasing order.
	Producers, Consumers []Transition
}

// TransitionInfo describes a transition. Each list of arcs is sorted by place and names a place once.
type TransitionInfo struct {
	Name   string
	Signal Signal // NoSignal outside an STG
	Edge   Edge

	In, Out []Arc
	Read    []Arc // the place must hold at least the weight
	Inhibit []Arc // the place must hold less than the weight

	// Pre and Post are In and Out with each read arc spelled as a loop, which fires alike.
	Pre, Post []Arc

	Assign []Assignment // to places that In and Out do not name
}

// Assignment gives a place a value computed from the marking before the firing: a transfer, a reset or a copy.
// The transition is enabled only if the value is not negative.
type Assignment struct {
	Place    Place
	Sum      Sum // with positive weights
	Constant Tokens
}

// Features says what a net has beyond a place/transition net with one initial marking.
type Features struct {
	OpenStart   bool // some place has Extra
	Inhibitors  bool
	Assignments bool
}

// Net is a Petri net or an STG, with its nodes in the order of their file.
// A [Builder] makes it, and nothing changes it afterwards.
type Net struct {
	Name        string
	Places      []PlaceInfo
	Transitions []TransitionInfo
	Signals     []SignalInfo
	STG         bool // every transition has a signal or a dummy name, and there are no Features
	Features
	Intent

	places      hashindex.Index[Place]
	transitions hashindex.Index[Transition]
	signals     hashindex.Index[Signal]
}

// Built reports whether the net has the nodes that a [Builder] gave it.
func (n *Net) Built() bool {
	return n.places.Len() == len(n.Places) && n.transitions.Len() == len(n.Transitions) && n.signals.Len() == len(n.Signals)
}
