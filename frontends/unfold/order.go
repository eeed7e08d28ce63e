package unfold

import (
	"math"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
)

// side says which of two local configurations have an event.
type side uint8

const (
	inFirst side = 1 << iota
	inSecond
	inBoth = inFirst | inSecond
)

// order compares local configurations of equal size. It is the total adequate order of Esparza,
// Römer and Vogler in Mole's variant, so that the two give the same prefix: first the Parikh vectors,
// then the Foata levels from the lowest, each by its size and its Parikh vector. Of two Parikh
// vectors, the one with more of the first transition on which they differ is less.
//
// Events that both have cancel out in all of this. So the walk goes down level by level, and ends
// as soon as all that is left to visit is shared.
type order struct {
	core  *core
	meter *memory.Meter

	// All zero between comparisons.
	sides   []side  // by event
	heads   []int32 // by level: one more than an index into reached
	surplus []int32 // by transition: how many more the first has

	reached  []reachedEvent
	unshared int // reached, not visited, and so far on one side only
	differ   []petri.Transition
	lowest   levelDifference

	_ memory.Padding
}

type reachedEvent struct {
	event petri.Event
	level int32
	next  int32 // like order.heads
}

// levelDifference sums up the unshared events of one level.
type levelDifference struct {
	level   int32
	surplus int32            // of the first
	least   petri.Transition // among them
	leastIn side
}

func newOrder(c *core, transitions int, meter *memory.Meter) *order {
	return &order{core: c, meter: meter, surplus: memory.Private[int32](transitions)}
}

// less compares two different local configurations, each given by the transition and the preset of its last event.
func (o *order) less(ta petri.Transition, a []petri.Condition, tb petri.Transition, b []petri.Condition) bool {
	levelA, levelB := o.core.levelAfter(a), o.core.levelAfter(b)
	o.sides = memory.Extend(o.meter, o.sides, o.core.events.len())
	o.heads = memory.Extend(o.meter, o.heads, int(max(levelA, levelB)))
	o.reached, o.differ, o.unshared, o.lowest = o.reached[:0], o.differ[:0], 0, levelDifference{level: math.MaxInt32}
	o.count(ta, levelA, inFirst)
	o.count(tb, levelB, inSecond)
	o.reach(a, inFirst)
	o.reach(b, inSecond)
	for level := max(levelA, levelB) - 1; o.unshared > 0; level-- {
		for i := o.heads[level]; i != 0; i = o.reached[i-1].next {
			e := o.reached[i-1].event
			if o.sides[e] != inBoth {
				o.unshared--
				o.count(o.core.events.rows[e].transition, level, o.sides[e])
			}
			o.reach(o.core.events.preset(e), o.sides[e])
		}
	}
	for _, r := range o.reached {
		o.sides[r.event], o.heads[r.level] = 0, 0
	}

	first, surplus := petri.Transition(math.MaxInt32), int32(0)
	for _, t := range o.differ {
		if o.surplus[t] != 0 && t < first {
			first, surplus = t, o.surplus[t]
		}
		o.surplus[t] = 0
	}
	switch {
	case surplus != 0:
		return surplus > 0
	case o.lowest.surplus != 0:
		return o.lowest.surplus < 0
	}
	// Below that level the two are equal, so in a safe net no transition has an unshared event in both.
	return o.lowest.leastIn == inFirst
}

// reach adds the producers of some conditions to a side.
func (o *order) reach(conditions []petri.Condition, s side) {
	for _, c := range conditions {
		e := o.core.conditions[c].producer
		if e == petri.NoEvent {
			continue
		}
		switch before := o.sides[e]; {
		case before == 0:
			level := o.core.links[e].level
			o.reached = append(o.reached, reachedEvent{e, level, o.heads[level]})
			o.heads[level] = int32(len(o.reached))
			if s != inBoth {
				o.unshared++
			}
		case before != inBoth && before != s:
			o.unshared--
		}
		o.sides[e] |= s
	}
}

// count takes note of an unshared event.
func (o *order) count(t petri.Transition, level int32, s side) {
	sign := 3 - 2*int32(s)
	o.surplus[t] += sign
	o.differ = append(o.differ, t)
	if level < o.lowest.level {
		o.lowest = levelDifference{level, sign, t, s}
	} else if level == o.lowest.level {
		if o.lowest.surplus += sign; t < o.lowest.least {
			o.lowest.least, o.lowest.leastIn = t, s
		}
	}
}
