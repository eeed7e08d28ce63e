package reach

import "github.com/reachsat/reachsat/frontends/petri"

// predefinedSet is a set that needs no declaration.
type predefinedSet struct {
	name    string
	element kind
	roles   roles // unless 0, it has only such signals
	cutoffs bool  // it has only cut-offs
	live    bool  // it has only the transitions that can fire
}

var predefinedSets = [...]predefinedSet{
	{name: "PLACES", element: kindPlace},
	{name: "TRANSITIONS", element: kindTransition},
	{name: "CONDITIONS", element: kindCondition},
	{name: "EVENTS", element: kindEvent},
	{name: "CUTOFFS", element: kindEvent, cutoffs: true},
	{name: "SIGNALS", element: kindSignal},
	{name: "INPUTS", element: kindSignal, roles: inputs},
	{name: "OUTPUTS", element: kindSignal, roles: outputs},
	{name: "INTERNAL", element: kindSignal, roles: internals},
	{name: "DUMMY", element: kindSignal, roles: dummies},
	{name: "LOCAL", element: kindSignal, roles: locals},
	{name: mutexSet},
	{name: exceptionSet},
}

func predefinedSetNamed(name string) *predefinedSet {
	for i := range predefinedSets {
		if predefinedSets[i].name == name {
			return &predefinedSets[i]
		}
	}
	return nil
}

func (x *expander) predefined(n *node) value {
	cell := x.cell(n, 0)
	if cell.stamp == 0 {
		x.fill(cell, func() value { return x.enumerate(n) })
	}
	return cell.value
}

func (x *expander) enumerate(n *node) value {
	set := n.predefined
	switch set.name {
	case mutexSet:
		return x.mutexes()
	case exceptionSet:
		return x.exceptions()
	}
	first, end := 0, x.count(n, set.element)
	if set.cutoffs {
		first = int(x.prefix.FirstCutoff())
	}
	if set.live && x.live == nil {
		x.live = ask(x, n, x.model.Live, "the transitions that can fire")
	}
	x.allocate(valueBytes * (end - first))
	items := make([]value, 0, end-first)
	for id := first; id < end; id++ {
		if (set.roles == 0 || set.roles.include(x.net, petri.Signal(id))) && (!set.live || x.live[id]) {
			items = append(items, scalar(id))
		}
	}
	if len(items) == 0 {
		return value{}
	}
	return value{parts: &parts{items: items}}
}

// elementType is the type of the members of the set.
func (s *predefinedSet) elementType() *valueType {
	text, signal := simpleType(kindString), simpleType(kindSignal)
	switch s.name {
	case mutexSet:
		return compoundType(kindTuple, simpleType(kindPlace), text, signal, signal, signal, signal)
	case exceptionSet:
		return compoundType(kindTuple, text, setOf(signal))
	}
	return simpleType(s.element)
}
