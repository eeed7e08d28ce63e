package structure

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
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
	add(Acyclic, acyclic(net))
	add(StronglyConnected, len(net.Places) > 0 && reachesAll(net, true) && reachesAll(net, false) || len(net.Places) == 0 && len(net.Transitions) == 1)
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
	for _, a := range t.AppendEffect(make([]petri.Arc, 0, 16)) {
		var fits bool
		if balance, fits = petri.MulAdd(1, a.Weight, balance); !fits {
			return false
		}
	}
	return balance == 0
}

// acyclic takes away the nodes that nothing leads to, until there are none, and reports whether that was all.
func acyclic(net *petri.Net) bool {
	producers, inputs := make([]int32, len(net.Places)), make([]int32, len(net.Transitions))
	var sources []petri.Transition
	dropPlace := func(p petri.Place) {
		for _, t := range net.Places[p].Consumers {
			if inputs[t]--; inputs[t] == 0 {
				sources = append(sources, t)
			}
		}
	}
	for t := range net.Transitions {
		if inputs[t] = int32(len(net.Transitions[t].Pre)); inputs[t] == 0 {
			sources = append(sources, petri.Transition(t))
		}
	}
	for p := range net.Places {
		if producers[p] = int32(len(net.Places[p].Producers)); producers[p] == 0 {
			dropPlace(petri.Place(p))
		}
	}
	dropped := 0
	for ; dropped < len(sources); dropped++ {
		for _, a := range net.Transitions[sources[dropped]].Post {
			if producers[a.Place]--; producers[a.Place] == 0 {
				dropPlace(a.Place)
			}
		}
	}
	return dropped == len(net.Transitions)
}

// reachesAll reports whether paths along the arcs, or else against them, lead from the first place to every node.
func reachesAll(net *petri.Net, forwards bool) bool {
	places, transitions := make([]bool, len(net.Places)), make([]bool, len(net.Transitions))
	places[0] = true
	for open := []petri.Place{0}; len(open) > 0; {
		p := &net.Places[open[len(open)-1]]
		open = open[:len(open)-1]
		for _, t := range either(forwards, p.Consumers, p.Producers) {
			if transitions[t] {
				continue
			}
			transitions[t] = true
			for _, a := range either(forwards, net.Transitions[t].Post, net.Transitions[t].Pre) {
				if !places[a.Place] {
					places[a.Place], open = true, append(open, a.Place)
				}
			}
		}
	}
	return !slices.Contains(places, false) && !slices.Contains(transitions, false)
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
