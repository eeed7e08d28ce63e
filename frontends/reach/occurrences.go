package reach

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

func (c call) event() petri.Event         { return petri.Event(c.argument.number) }
func (c call) condition() petri.Condition { return petri.Condition(c.argument.number) }

func (c call) conditionsOfPlace() {
	if c.conditionsOf == nil {
		prefix := c.needPrefix(c.node)
		c.conditionsOf = groupByImage(c.expander, prefix.Conditions(), len(c.net.Places), prefix.Place)
	}
	pushNodes(c.expander, c.conditionsOf[c.place()])
}

func (c call) eventsOfTransitions() {
	if c.eventsOf == nil {
		prefix := c.needPrefix(c.node)
		c.eventsOf = groupByImage(c.expander, prefix.Events(), len(c.net.Transitions), prefix.Transition)
	}
	if c.kind == kindTransition {
		pushNodes(c.expander, c.eventsOf[c.transition()])
		return
	}
	for _, t := range c.transitions() {
		pushNodes(c.expander, c.eventsOf[t])
	}
}

func (c call) outputs() {
	for output := range c.prefix.Postset(c.event()) {
		c.push(scalar(output))
	}
}

func (x *expander) pushProducer(c petri.Condition) {
	if e := x.prefix.Producer(c); e != petri.NoEvent {
		x.push(scalar(e))
	}
}

func (c call) hasNoCause() bool {
	return !slices.ContainsFunc(c.prefix.Preset(c.event()), func(input petri.Condition) bool {
		return c.prefix.Producer(input) != petri.NoEvent
	})
}

// causes returns the proper causes of some events, as far back as the event numbered earliest.
// The result is valid until the next call.
func (x *expander) causes(events []value, earliest petri.Event) *eventSet {
	found := &x.visited
	found.reset(x.prefix.Events())
	visit := func(e petri.Event) {
		x.spend(1)
		for _, input := range x.prefix.Preset(e) {
			if producer := x.prefix.Producer(input); producer >= earliest {
				found.add(producer)
			}
		}
	}
	for _, e := range events {
		visit(petri.Event(e.number))
	}
	for done := 0; done < len(found.list); {
		// Visiting makes the list grow.
		visit(found.list[done])
		done++
	}
	return found
}

func (c call) addCauses(base int) {
	if len(c.items) > base {
		pushNodes(c.expander, c.causes(c.items[base:], 0).list)
	}
}

// triggers pushes the causally last of an event's causes: those that can be the one to enable it.
func (c call) triggers() {
	base := len(c.items)
	for _, input := range c.prefix.Preset(c.event()) {
		c.pushProducer(input)
	}
	producers := sortDistinct(c.items[base:])
	if len(producers) > 1 {
		earlier := c.causes(producers, petri.Event(producers[0].number))
		producers = slices.DeleteFunc(producers, func(e value) bool { return earlier.has[e.number] })
	}
	c.items = c.items[:base+len(producers)]
}

// eventSet is a set of events that is emptied in time proportional to its size.
type eventSet struct {
	list []petri.Event
	has  []bool
}

func (s *eventSet) reset(events int) {
	if s.has == nil {
		s.has = make([]bool, events)
	}
	for _, e := range s.list {
		s.has[e] = false
	}
	s.list = s.list[:0]
}

func (s *eventSet) add(e petri.Event) {
	if !s.has[e] {
		s.has[e] = true
		s.list = append(s.list, e)
	}
}
