package petri

import "github.com/reachsat/reachsat/internal/hashindex"

// PlaceNamed finds a place by its exact name.
func (n *Net) PlaceNamed(name string) (Place, bool) {
	for p := range n.places.Matches(hashindex.String(name)) {
		if n.Places[p].Name == name {
			return p, true
		}
	}
	return 0, false
}

// TransitionNamed finds a transition by its exact name.
func (n *Net) TransitionNamed(name string) (Transition, bool) {
	for t := range n.transitions.Matches(hashindex.String(name)) {
		if n.Transitions[t].Name == name {
			return t, true
		}
	}
	return 0, false
}

// SignalNamed finds a signal or a dummy name.
func (n *Net) SignalNamed(name string) (Signal, bool) {
	for s := range n.signals.Matches(hashindex.String(name)) {
		if n.Signals[s].Name == name {
			return s, true
		}
	}
	return 0, false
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
