package unfold

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
)

// history walks and compares local configurations.
type history struct {
	core  *core
	meter *memory.Meter

	seen   []uint32 // by event, shifted by one for NoEvent: the last walk that reached it
	walk   uint32
	counts []int32 // by transition; all zero between comparisons
	a, b   []petri.Event
	fa, fb []uint64
}

func newHistory(c *core, meter *memory.Meter) *history {
	if meter == nil {
		meter = memory.NewMeter(0)
	}
	return &history{core: c, meter: meter}
}

// causes appends the events that lead to some conditions.
func (h *history) causes(events []petri.Event, conditions []petri.Condition) []petri.Event {
	h.seen = memory.Extend(h.meter, h.seen, h.core.events.len()+1)
	if h.walk++; h.walk == 0 {
		clear(h.seen)
		h.walk++
	}
	seen, walk := h.seen, h.walk
	seen[0] = walk
	for next := len(events); ; next++ {
		for _, c := range conditions {
			if e := h.core.conditions[c].producer; seen[e+1] != walk {
				seen[e+1] = walk
				events = append(events, e)
			}
		}
		if next == len(events) {
			return events
		}
		conditions = h.core.events.preset(events[next])
	}
}

// less orders two local configurations of equal size, each given by its last event. It is the total
// adequate order of Esparza, Römer and Vogler in Mole's variant, so that the two give the same prefix:
// first the Parikh vectors, then the Foata levels, each by its size and its Parikh vector.
// Of two Parikh vectors, the one with more of the first transition on which they differ is less.
func (h *history) less(transitions int, ta petri.Transition, a []petri.Condition, tb petri.Transition, b []petri.Condition) bool {
	rows := h.core.events.rows
	h.counts = memory.Extend(h.meter, h.counts, transitions)
	h.a, h.b = h.causes(h.a[:0], a), h.causes(h.b[:0], b)
	counts := h.counts
	counts[ta]++
	counts[tb]--
	for i, e := range h.a {
		counts[rows[e].transition]++
		counts[rows[h.b[i]].transition]--
	}
	first, surplus := petri.Transition(transitions), int32(0)
	settle := func(t petri.Transition) {
		if counts[t] != 0 && t < first {
			first, surplus = t, counts[t]
		}
		counts[t] = 0
	}
	settle(ta)
	settle(tb)
	for i, e := range h.a {
		settle(rows[e].transition)
		settle(rows[h.b[i]].transition)
	}
	if surplus != 0 {
		return surplus > 0
	}
	h.fa, h.fb = h.foata(h.fa[:0], h.a, ta, a), h.foata(h.fb[:0], h.b, tb, b)
	for start := 0; start < len(h.fa); {
		ea, eb := levelEnd(h.fa, start), levelEnd(h.fb, start)
		if ea != eb {
			return ea < eb
		}
		if order := slices.Compare(h.fa[start:ea], h.fb[start:eb]); order != 0 {
			return order < 0
		}
		start = ea
	}
	return false
}

func (h *history) foata(form []uint64, events []petri.Event, t petri.Transition, preset []petri.Condition) []uint64 {
	for _, e := range events {
		form = append(form, uint64(h.core.links[e].level)<<32|uint64(h.core.events.rows[e].transition))
	}
	slices.Sort(form)
	return append(form, uint64(h.core.levelAfter(preset))<<32|uint64(t))
}

func levelEnd(form []uint64, start int) int {
	end := start + 1
	for end < len(form) && form[end]>>32 == form[start]>>32 {
		end++
	}
	return end
}
