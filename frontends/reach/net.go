package reach

import (
	"fmt"
	"iter"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/source"
)

// roles is a choice among the kinds of signal.
type roles uint8

const (
	inputs    roles = 1 << petri.Input
	outputs   roles = 1 << petri.Output
	internals roles = 1 << petri.Internal
	dummies   roles = 1 << petri.Dummy
	locals          = outputs | internals
)

func (r roles) include(net *petri.Net, s petri.Signal) bool {
	return s != petri.NoSignal && r&(1<<net.Signals[s].Kind) != 0
}

// count returns how many nodes of a kind there are, which n needs to know.
func (x *expander) count(n *node, k kind) int {
	switch k {
	case kindPlace:
		return len(x.net.Places)
	case kindTransition:
		return len(x.net.Transitions)
	case kindSignal:
		return len(x.net.Signals)
	case kindCondition:
		return x.needPrefix(n).Conditions()
	}
	return x.needPrefix(n).Events()
}

func (x *expander) nameOf(k kind, id int64) string {
	switch k {
	case kindPlace:
		return x.net.Places[id].Name
	case kindTransition:
		return x.net.Transitions[id].Name
	}
	return x.net.Signals[id].Name
}

// names yields the names of the nodes that the call gives, in the order of their numbers.
func (c call) names() iter.Seq[string] {
	return func(yield func(string) bool) {
		k := c.node.meaning.to
		for id := range int64(c.count(c.node, k)) {
			if c.spend(1); !yield(c.nameOf(k, id)) {
				return
			}
		}
	}
}

func (c call) place() petri.Place { return petri.Place(c.argument.number) }

// transition returns the argument, or the transition of an event.
func (c call) transition() petri.Transition {
	if c.kind == kindEvent {
		return c.prefix.Transition(c.event())
	}
	return petri.Transition(c.argument.number)
}

// signal returns the argument, or the signal of a transition or an event.
func (c call) signal() petri.Signal {
	if c.kind == kindSignal {
		return petri.Signal(c.argument.number)
	}
	return c.net.Transitions[c.transition()].Signal
}

// transitions returns the transitions of a signal.
func (c call) transitions() []petri.Transition { return c.net.Signals[c.signal()].Transitions }

const noSignals = "the net is not an STG, so it has no signals"

func (c call) named() value {
	k, name := c.node.meaning.to, c.argument.text()
	var result value
	var found bool
	switch k {
	case kindPlace:
		result, found = lookUp(c.net.PlaceNamed(name))
	case kindTransition:
		result, found = lookUp(c.net.TransitionNamed(name))
	default:
		result, found = lookUp(c.net.SignalNamed(name))
	}
	if !found {
		c.missing(source.Suggest(name, c.names()))
	}
	return result
}

func lookUp[ID ~int32](id ID, found bool) (value, bool) { return scalar(id), found }

func (c call) numbered() value {
	count := int64(c.count(c.node, c.node.meaning.to))
	if c.argument.number < 0 || c.argument.number >= count {
		c.missing(fmt.Sprintf("; there are %d, numbered from 0", count))
	}
	return c.argument
}

// missing reports that the argument identifies no node.
func (c call) missing(hint string) {
	k := c.node.meaning.to
	if k == kindSignal && !c.net.STG {
		hint = ": " + noSignals
	}
	c.failAt(c.node, "there is no %v %s %s%s", k, k.letter(), c.mentionArgument(), hint)
}

func (c call) mentionArgument() string { return c.mention(c.argument, simpleType(c.kind)) }

func (c call) label() value {
	if !c.net.STG {
		c.failAt(c.node, "%s has no signal: %s", c.mentionArgument(), noSignals)
	}
	return scalar(c.signal())
}

func (c call) name() value {
	c.allocate(0)
	return stringValue(c.nameOf(c.kind, c.argument.number))
}

func (c call) hasRole(r roles) value { return boolValue(r.include(c.net, c.signal())) }

func (c call) hasEdge(e petri.Edge) value {
	return boolValue(c.net.Transitions[c.transition()].Edge == e)
}

// realSignal returns the argument, which must be no dummy name; those lack the given aspect.
func (c call) realSignal(aspect string) petri.Signal {
	if dummies.include(c.net, c.signal()) {
		c.failAt(c.node, "cannot refer to the %s of a dummy signal: %s", aspect, c.mentionArgument())
	}
	return c.signal()
}

func (c call) isInitial() bool {
	switch c.kind {
	case kindPlace:
		return c.net.Places[c.place()].Initial > 0
	case kindTransition:
		return c.net.Enabled(c.needInitialMarking(), c.transition())
	case kindSignal:
		s := c.realSignal("initial state")
		if declared := c.net.Signals[s].Declared; declared != petri.Unknown {
			return declared == petri.High
		}
		return c.needInitialCode(c.node)[s] == petri.High
	case kindCondition:
		return c.prefix.Producer(c.condition()) == petri.NoEvent
	}
	return c.hasNoCause()
}

func pushNodes[ID ~int32](x *expander, ids []ID) {
	x.spend(len(ids))
	for _, id := range ids {
		x.items = append(x.items, scalar(id))
	}
}

func (x *expander) pushPlaces(arcs []petri.Arc) {
	for _, a := range arcs {
		x.push(scalar(a.Place))
	}
}
