package unfold

import (
	"math"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
)

// maxArcs keeps every index within 32 bits, with room for the event that passes it.
const maxArcs = math.MaxInt32 / 2

// eventTable lists events. A last row with no event of its own says where the others end.
type eventTable struct {
	rows   []eventRow
	inputs []petri.Condition
}

type eventRow struct {
	transition petri.Transition
	pre        int32           // where its inputs start
	post       petri.Condition // its first output
}

func newEventTable(firstOutput petri.Condition) eventTable {
	return eventTable{rows: []eventRow{{post: firstOutput}}}
}

func (t *eventTable) len() int      { return len(t.rows) - 1 }
func (t *eventTable) end() eventRow { return t.rows[len(t.rows)-1] }

func (t *eventTable) preset(e petri.Event) []petri.Condition {
	return t.inputs[t.rows[e].pre:t.rows[e+1].pre]
}

func (t *eventTable) outputs(e petri.Event) (first, end petri.Condition) {
	if e == petri.NoEvent {
		return 0, t.rows[0].post
	}
	return t.rows[e].post, t.rows[e+1].post
}

func (t *eventTable) add(m *memory.Meter, tr petri.Transition, preset []petri.Condition, outputs int) {
	last := &t.rows[len(t.rows)-1]
	last.transition = tr
	t.inputs = append(memory.Reserve(m, t.inputs, len(preset)), preset...)
	t.rows = append(memory.Reserve(m, t.rows, 1), eventRow{pre: int32(len(t.inputs)), post: last.post + petri.Condition(outputs)})
}

func (t *eventTable) full() bool { return len(t.inputs)+len(t.rows)+int(t.end().post) > maxArcs }

// core is a prefix without its cut-offs, which is all that the search for extensions reads.
//
// No concurrency relation is stored. Instead each event watches its newest input, and
// [scanner.scan] follows the watches forwards from a cut.
type core struct {
	events     eventTable
	conditions []condition
	links      []eventLink // by event
}

type condition struct {
	place    petri.Place
	producer petri.Event
	watcher  petri.Event // the latest event whose newest input this is
}

type eventLink struct {
	nextWatcher petri.Event // the previous event with the same newest input
	level       int32       // in the Foata normal form, from 1
}

func newCore(net *petri.Net) core {
	var c core
	for p, info := range net.Places {
		if info.Initial > 0 {
			c.conditions = append(c.conditions, condition{petri.Place(p), petri.NoEvent, petri.NoEvent})
		}
	}
	c.events = newEventTable(petri.Condition(len(c.conditions)))
	return c
}

func (c *core) addEvent(m *memory.Meter, t petri.Transition, preset []petri.Condition, post []petri.Arc) petri.Event {
	e := petri.Event(c.events.len())
	link := eventLink{nextWatcher: petri.NoEvent, level: c.levelAfter(preset)}
	if len(preset) > 0 {
		watched := &c.conditions[newest(preset)]
		link.nextWatcher, watched.watcher = watched.watcher, e
	}
	c.links = append(memory.Reserve(m, c.links, 1), link)
	c.events.add(m, t, preset, len(post))
	c.conditions = memory.Reserve(m, c.conditions, len(post))
	for _, a := range post {
		c.conditions = append(c.conditions, condition{a.Place, e, petri.NoEvent})
	}
	return e
}

// levelAfter returns the Foata level of an event with this preset.
func (c *core) levelAfter(preset []petri.Condition) int32 {
	level := int32(0)
	for _, b := range preset {
		if cause := c.conditions[b].producer; cause != petri.NoEvent {
			level = max(level, c.links[cause].level)
		}
	}
	return level + 1
}

// parent returns the newest cause of an event with this preset: the one whose search finds it.
func (c *core) parent(preset []petri.Condition) petri.Event {
	if len(preset) == 0 {
		return petri.NoEvent
	}
	return c.conditions[newest(preset)].producer
}

func newest(preset []petri.Condition) petri.Condition {
	last := preset[0]
	for _, b := range preset[1:] {
		last = max(last, b)
	}
	return last
}
