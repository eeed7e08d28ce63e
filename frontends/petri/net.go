// Package petri defines place/transition nets, Signal Transition Graphs (STGs) and their token game.
package petri

import "iter"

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

	places      map[string]Place
	transitions map[string]Transition
	signals     map[string]Signal
}

// PlaceNamed finds a place by its exact name.
func (n *Net) PlaceNamed(name string) (Place, bool) {
	p, ok := n.places[name]
	return p, ok
}

// TransitionNamed finds a transition by its exact name.
func (n *Net) TransitionNamed(name string) (Transition, bool) {
	t, ok := n.transitions[name]
	return t, ok
}

// SignalNamed finds a signal or a dummy name.
func (n *Net) SignalNamed(name string) (Signal, bool) {
	s, ok := n.signals[name]
	return s, ok
}

// PlaceNames lists the name of each place.
func (n *Net) PlaceNames() []string {
	names := make([]string, len(n.Places))
	for p := range names {
		names[p] = n.Places[p].Name
	}
	return names
}

// TransitionNames lists the name of each transition.
func (n *Net) TransitionNames() []string {
	names := make([]string, len(n.Transitions))
	for t := range names {
		names[t] = n.Transitions[t].Name
	}
	return names
}

// Weight returns the weight of the arc to p among arcs, or 0.
func Weight(arcs []Arc, p Place) Tokens {
	for _, a := range arcs {
		if a.Place == p {
			return a.Weight
		}
	}
	return 0
}

// SortedWeight is [Weight] for arcs that are sorted by place, of which there may be thousands.
func SortedWeight(arcs []Arc, p Place) Tokens {
	for len(arcs) > 8 {
		if half := len(arcs) / 2; arcs[half].Place <= p {
			arcs = arcs[half:]
		} else {
			arcs = arcs[:half]
		}
	}
	return Weight(arcs, p)
}

// Effect returns by how much firing t changes the tokens of p, which t must not assign to.
func (n *Net) Effect(t Transition, p Place) Tokens {
	return Weight(n.Transitions[t].Out, p) - Weight(n.Transitions[t].In, p)
}

// Effect returns a new sum of what the transition adds to each place, apart from its assignments.
func (t *TransitionInfo) Effect() Sum { return t.AppendEffect(make(Sum, 0, len(t.In)+len(t.Out))) }

// AppendEffect is like Effect, and appends to a list.
func (t *TransitionInfo) AppendEffect(arcs []Arc) []Arc {
	first := len(arcs)
	for _, a := range t.In {
		arcs = append(arcs, Arc{a.Place, -a.Weight})
	}
	arcs = append(arcs, t.Out...)
	effect, _ := Sum(arcs[first:]).Normal() // the difference of two weights fits
	return arcs[:first+len(effect)]
}

// Tested yields the places on which more tokens might change what a transition with these parts does.
func Tested(inhibit []Arc, assign []Assignment) iter.Seq[Place] {
	return func(yield func(Place) bool) {
		for _, a := range inhibit {
			if !yield(a.Place) {
				return
			}
		}
		for _, assignment := range assign {
			if !yield(assignment.Place) {
				return
			}
			for _, a := range assignment.Sum {
				if !yield(a.Place) {
					return
				}
			}
		}
	}
}

// Fills reports whether the assignment may leave tokens on its place.
func (a Assignment) Fills() bool { return a.Constant > 0 || len(a.Sum) > 0 }
