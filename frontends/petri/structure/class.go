package structure

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/digraph"
)

// Class is a structural class of nets. Each is judged with read arcs as loops.
type Class string

// The classes. All after Ordinary, up to ExtendedFreeChoice, include that.
const (
	Ordinary           Class = "ordinary"             // every arc has the weight 1
	StateMachine       Class = "state machine"        // every transition has one input place and one output place
	MarkedGraph        Class = "marked graph"         // every place has one producer and one consumer
	FreeChoice         Class = "free-choice"          // transitions that share an input place have no other
	ExtendedFreeChoice Class = "extended free-choice" // transitions that share an input place share all
	Conservative       Class = "conservative"         // every transition puts as many tokens as it takes
	Acyclic            Class = "acyclic"
	StronglyConnected  Class = "strongly connected"
)

// Classes returns those of a net, in about linear time. A net with inhibitor arcs or assignments is in none.
func Classes(net *petri.Net) (classes []Class) {
	if net.Inhibitors || net.Assignments {
		return nil
	}
	add := func(c Class, holds bool) {
		if holds {
			classes = append(classes, c)
		}
	}
	unit := func(a *petri.Arc) bool { return a.Weight == 1 }
	if all(net.Transitions, func(t *petri.TransitionInfo) bool { return all(t.Pre, unit) && all(t.Post, unit) }) {
		add(Ordinary, true)
		add(StateMachine, all(net.Transitions, func(t *petri.TransitionInfo) bool { return len(t.Pre) == 1 && len(t.Post) == 1 }))
		add(MarkedGraph, all(net.Places, func(p *petri.PlaceInfo) bool { return len(p.Producers) == 1 && len(p.Consumers) == 1 }))
		add(FreeChoice, all(net.Places, func(p *petri.PlaceInfo) bool {
			return len(p.Consumers) < 2 || all(p.Consumers, func(t *petri.Transition) bool { return len(net.Transitions[*t].Pre) == 1 })
		}))
		add(ExtendedFreeChoice, choosesFreely(net))
	}
	add(Conservative, all(net.Transitions, conserves))
	nodes, components := len(net.Places)+len(net.Transitions), countComponents(net)
	add(Acyclic, components == nodes) // no node has an arc to itself
	add(StronglyConnected, components == 1)
	return classes
}

func all[T any](items []T, holds func(*T) bool) bool {
	for i := range items {
		if !holds(&items[i]) {
			return false
		}
	}
	return true
}

// choosesFreely needs no comparison of sets: if the consumers of each place all have the same first input place,
// and that has no more consumers, then the input places of a transition all have the consumers of its first.
func choosesFreely(net *petri.Net) bool {
	first := func(t petri.Transition) petri.Place { return net.Transitions[t].Pre[0].Place }
	return all(net.Places, func(p *petri.PlaceInfo) bool {
		return all(p.Consumers, func(t *petri.Transition) bool {
			return first(*t) == first(p.Consumers[0]) && len(net.Places[first(*t)].Consumers) == len(p.Consumers)
		})
	})
}

func conserves(t *petri.TransitionInfo) bool {
	var balance petri.Tokens
	for _, a := range t.Effect() {
		var fits bool
		if balance, fits = petri.MulAdd(1, a.Weight, balance); !fits {
			return false
		}
	}
	return balance == 0
}

// countComponents returns the number of strongly connected components.
func countComponents(net *petri.Net) int {
	places := len(net.Places)
	successors := make([][]int, places+len(net.Transitions))
	for t := range net.Transitions {
		for _, a := range net.Transitions[t].Pre {
			successors[a.Place] = append(successors[a.Place], places+t)
		}
		for _, a := range net.Transitions[t].Post {
			successors[places+t] = append(successors[places+t], int(a.Place))
		}
	}
	components := digraph.Components(successors)
	slices.Sort(components)
	return len(slices.Compact(components))
}
