package reach

import "github.com/reachsat/reachsat/frontends/petri"

// operator is a prefix operator.
type operator struct {
	name       string
	oldName    string // MPSAT's spelling until 2023, which may also name a variable
	contextual bool   // name, too, may name a variable
	lifts      bool   // it also takes a set, and gives the set of all the results
	stateful   bool
	meanings   []meaning
}

// meaning is what an operator does to some kinds of argument. It has either one or many.
type meaning struct {
	from, to kind
	one      func(call) value
	many     func(call) // pushes the elements of the result, in any order

	extend func(c call, base int) // adds to all that many has pushed from base on
	moves  func(call) bool        // whether firing the transition of an `after` can change an atom
}

// elementOfArgument, as the kind of a result, stands for the element type of the argument.
const elementOfArgument kind = 0

const (
	actionKinds = kindTransition | kindEvent
	signalKinds = kindSignal | actionKinds // what has a signal
)

var operators = [...]operator{
	{name: "$", stateful: true, meanings: []meaning{
		{from: kindPlace, to: kindBoolean, one: call.marked, moves: call.markingMoves},
		{from: kindSignal, to: kindBoolean, one: call.high, moves: call.levelMoves},
		{from: kindCondition, to: kindBoolean, one: call.inCut},
		{from: kindEvent, to: kindBoolean, one: call.fired},
	}},
	{name: "@", stateful: true, meanings: []meaning{
		{from: kindTransition, to: kindBoolean, one: call.transitionEnabled, moves: call.enablingMoves},
		{from: kindSignal, to: kindBoolean, one: call.excited, moves: call.excitationMoves},
		{from: kindEvent, to: kindBoolean, one: call.eventEnabled},
	}},
	{name: "'", stateful: true, meanings: []meaning{{from: kindSignal, to: kindBoolean, one: call.nextLevel, moves: call.nextLevelMoves}}},
	// The checker makes it an opTokens.
	{name: "tokens", contextual: true},

	{name: "P", oldName: "pls", lifts: true, meanings: []meaning{
		{from: kindString, to: kindPlace, one: call.named},
		{from: kindInteger, to: kindPlace, one: call.numbered},
		{from: kindCondition, to: kindPlace, one: func(c call) value { return scalar(c.prefix.Place(c.condition())) }},
	}},
	{name: "T", oldName: "tran", lifts: true, meanings: []meaning{
		{from: kindString, to: kindTransition, one: call.named},
		{from: kindInteger, to: kindTransition, one: call.numbered},
		{from: kindEvent, to: kindTransition, one: func(c call) value { return scalar(c.transition()) }},
		{from: kindSignal, to: kindTransition, many: func(c call) { pushNodes(c.expander, c.transitions()) }},
	}},
	{name: "S", oldName: "sig", lifts: true, meanings: []meaning{
		{from: kindString, to: kindSignal, one: call.named},
		{from: kindInteger, to: kindSignal, one: call.numbered},
		{from: actionKinds, to: kindSignal, one: call.label},
	}},
	{name: "C", oldName: "cond", lifts: true, meanings: []meaning{
		{from: kindInteger, to: kindCondition, one: call.numbered},
		{from: kindPlace, to: kindCondition, many: call.conditionsOfPlace},
	}},
	{name: "E", oldName: "ev", lifts: true, meanings: []meaning{
		{from: kindInteger, to: kindEvent, one: call.numbered},
		{from: kindTransition | kindSignal, to: kindEvent, many: call.eventsOfTransitions},
	}},
	{name: "PP", meanings: []meaning{{from: kindString, to: kindPlace, many: call.matching}}},
	{name: "TT", meanings: []meaning{{from: kindString, to: kindTransition, many: call.matching}}},
	{name: "SS", meanings: []meaning{{from: kindString, to: kindSignal, many: call.matching}}},

	{name: "pre", lifts: true, meanings: []meaning{
		{from: kindPlace, to: kindTransition, many: func(c call) { pushNodes(c.expander, c.net.Places[c.place()].Producers) }},
		{from: kindTransition, to: kindPlace, many: func(c call) { c.pushPlaces(c.net.Transitions[c.transition()].Pre) }},
		{from: kindCondition, to: kindEvent, many: func(c call) { c.pushProducer(c.condition()) }},
		{from: kindEvent, to: kindCondition, many: func(c call) { pushNodes(c.expander, c.prefix.Preset(c.event())) }},
	}},
	{name: "post", lifts: true, meanings: []meaning{
		{from: kindPlace, to: kindTransition, many: func(c call) { pushNodes(c.expander, c.net.Places[c.place()].Consumers) }},
		{from: kindTransition, to: kindPlace, many: func(c call) { c.pushPlaces(c.net.Transitions[c.transition()].Post) }},
		{from: kindCondition, to: kindEvent, many: func(c call) { pushNodes(c.expander, c.prefix.Consumers(c.condition())) }},
		{from: kindEvent, to: kindCondition, many: call.outputs},
	}},
	{name: "trig", meanings: []meaning{{from: kindEvent, to: kindEvent, many: call.triggers}}},
	{name: "downclose", lifts: true, meanings: []meaning{
		{from: kindEvent, to: kindEvent, many: func(c call) { c.push(c.argument) }, extend: call.addCauses},
	}},

	{name: "#", meanings: []meaning{{from: nodeKinds, to: kindInteger, one: func(c call) value { return c.argument }}}},
	{name: "name", meanings: []meaning{{from: netKinds, to: kindString, one: call.name}}},
	{name: "is_init", meanings: []meaning{{from: nodeKinds, to: kindBoolean, one: func(c call) value { return boolValue(c.isInitial()) }}}},
	{name: "is_cutoff", meanings: []meaning{{from: kindEvent, to: kindBoolean, one: func(c call) value { return boolValue(c.prefix.IsCutoff(c.event())) }}}},
	{name: "is_input", meanings: []meaning{{from: signalKinds, to: kindBoolean, one: func(c call) value { return c.hasRole(inputs) }}}},
	{name: "is_output", meanings: []meaning{{from: signalKinds, to: kindBoolean, one: func(c call) value { return c.hasRole(outputs) }}}},
	{name: "is_internal", meanings: []meaning{{from: signalKinds, to: kindBoolean, one: func(c call) value { return c.hasRole(internals) }}}},
	{name: "is_local", meanings: []meaning{{from: signalKinds, to: kindBoolean, one: func(c call) value { return c.hasRole(locals) }}}},
	{name: "is_dummy", meanings: []meaning{{from: signalKinds, to: kindBoolean, one: func(c call) value { return c.hasRole(dummies) }}}},
	{name: "is_plus", meanings: []meaning{{from: actionKinds, to: kindBoolean, one: func(c call) value { return c.hasEdge(petri.Rise) }}}},
	{name: "is_minus", meanings: []meaning{{from: actionKinds, to: kindBoolean, one: func(c call) value { return c.hasEdge(petri.Fall) }}}},

	{name: "-", meanings: []meaning{{from: kindInteger, to: kindInteger, one: func(c call) value { return scalar(-c.argument.number) }}}},
	{name: "card", meanings: []meaning{{from: kindSet, to: kindInteger, one: func(c call) value { return scalar(len(c.argument.items())) }}}},
	{name: "is_empty", meanings: []meaning{{from: kindSet, to: kindBoolean, one: func(c call) value { return boolValue(len(c.argument.items()) == 0) }}}},
	{name: "pick", meanings: []meaning{{from: kindSet, to: elementOfArgument, one: call.pick}}},
	{name: "len", meanings: []meaning{{from: kindString, to: kindInteger, one: func(c call) value { return scalar(len(c.argument.text())) }}}},
	{name: "string", meanings: []meaning{{from: valueKinds, to: kindString, one: call.spell}}},
	{name: "fail", meanings: []meaning{{from: kindString, to: kindFail, one: call.fail}}},
}

func operatorNamed(name string) *operator {
	for i := range operators {
		if o := &operators[i]; o.name == name || o.oldName == name {
			return o
		}
	}
	return nil
}

// call is one application of a meaning.
type call struct {
	*expander
	node     *node
	argument value
	kind     kind // of the argument
}

func (x *expander) applyPrefix(n *node, argument value) value {
	c := call{x, n, argument, n.operands[0].typ.kind}
	if n.table == 0 || n.stateful && x.moment(n).After != petri.NoTransition && n.meaning.moves(c) {
		return c.apply()
	}
	// An atom that does not move is the same term with and without the `after`.
	cell := x.cell(n, argument.number)
	if cell.stamp == 0 {
		x.fill(cell, c.apply)
	}
	return cell.value
}

func (c call) apply() value {
	m := c.node.meaning
	lifted := c.kind == kindSet && c.node.operator.lifts
	if !lifted && m.one != nil {
		return m.one(c)
	}
	arguments := []value{c.argument}
	if lifted {
		arguments, c.kind = c.argument.items(), c.node.operands[0].typ.element().kind
	}
	base := len(c.items)
	for _, c.argument = range arguments {
		if m.one != nil {
			c.push(m.one(c))
		} else {
			m.many(c)
		}
	}
	if m.extend != nil {
		m.extend(c, base)
	}
	return c.popSet(base)
}

func (c call) pick() value {
	items := c.argument.items()
	if len(items) != 1 {
		c.failAt(c.node, "the argument of 'pick' is not a singleton set: %s", c.mention(c.argument, c.node.operands[0].typ))
	}
	return items[0]
}

func (c call) spell() value { return stringValue(c.format(c.argument, c.node.operands[0].typ)) }

func (c call) fail() value {
	c.failAt(c.node, "%s", c.argument.text())
	return value{}
}
