package unfold

import (
	"math/bits"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
)

// role is the part that a condition plays in the configuration that a scanner holds.
type role uint8

const (
	absent    role = iota // neither in the cut nor known to be concurrent
	ahead                 // concurrent with the event in hand, but not yet produced
	available             // in the cut
	taken                 // consumed since the cut was entered
	barred                // during a probe: not concurrent with the event
)

// scanner holds the cut of one event's local configuration, finds the conditions concurrent with
// that event, and tries ways of going on. Its time is proportional to what it finds.
type scanner struct {
	core  *core
	meter *memory.Meter

	roles  []role            // by condition
	cut    []petri.Condition // as entered
	co     []petri.Condition // after scan: the conditions concurrent with the event, in increasing order
	beyond []petri.Condition // after a probe: those that it has found to be ahead

	// What take has added to the configuration, for undo.
	added    []petri.Event
	consumed []petri.Condition

	// The conditions that scan has yet to visit, with a summary bit for each word that is not zero.
	pending, summary []uint64
}

// mark is a point to which a scanner can go back.
type mark struct{ added, consumed int }

// fit makes room for the conditions that the core has gained.
func (s *scanner) fit() {
	n := len(s.core.conditions)
	s.roles = memory.Extend(s.meter, s.roles, n)
	s.pending = memory.Extend(s.meter, s.pending, n>>6+1)
	s.summary = memory.Extend(s.meter, s.summary, n>>12+1)
}

// forget makes some conditions absent, and returns their list emptied.
func (s *scanner) forget(conditions []petri.Condition) []petri.Condition {
	for _, c := range conditions {
		s.roles[c] = absent
	}
	return conditions[:0]
}

// enter moves to the cut of [e], given the cut of the local configuration of one of e's causes, or the initial cut.
func (s *scanner) enter(e petri.Event, earlier []petri.Condition) {
	s.fit()
	s.cut, s.co, s.beyond = s.forget(s.cut), s.forget(s.co), s.forget(s.beyond)
	if e != petri.NoEvent {
		for _, c := range earlier {
			s.roles[c] = available
		}
		for _, c := range s.core.events.preset(e) {
			s.take(c)
		}
		for _, c := range earlier {
			if s.roles[c] == available {
				s.cut = append(s.cut, c)
			}
		}
		for _, f := range s.added {
			for c, end := s.core.events.outputs(f); c < end; c++ {
				if s.roles[c] == available {
					s.cut = append(s.cut, c)
				}
			}
		}
		s.added, s.consumed = s.added[:0], s.forget(s.consumed)
	}
	for c, end := s.core.events.outputs(e); c < end; c++ {
		s.roles[c] = available
		s.cut = append(s.cut, c)
	}
}

// scan fills co with the conditions that are older than e, which was entered, and concurrent with
// it. Those are the cut less e's outputs, and the outputs of each event whose inputs all are such.
// Visiting them in increasing order settles an event's other inputs before the one that it watches.
func (s *scanner) scan(e petri.Event) {
	rows, inputs, conditions, links := s.core.events.rows, s.core.events.inputs, s.core.conditions, s.core.links
	roles, pending, summary, co := s.roles, s.pending, s.summary, s.co
	own, _ := s.core.events.outputs(e)
	oldest := own
	for _, c := range s.cut {
		if c < own {
			pending[c>>6] |= 1 << (c & 63)
			summary[c>>12] |= 1 << (c >> 6 & 63)
			oldest = min(oldest, c)
		}
	}
	for block := int(oldest >> 12); block <= int(own>>12); block++ {
		for summary[block] != 0 {
			word := block<<6 + bits.TrailingZeros64(summary[block])
			for pending[word] != 0 {
				c := petri.Condition(word<<6 + bits.TrailingZeros64(pending[word]))
				pending[word] &= pending[word] - 1
				co = append(co, c)
			watchers:
				for f := conditions[c].watcher; f != petri.NoEvent; f = links[f].nextWatcher {
					if f > e {
						continue
					}
					row, next := &rows[f], &rows[f+1]
					for _, b := range inputs[row.pre:next.pre] {
						if roles[b] == absent {
							continue watchers
						}
					}
					for b := row.post; b < next.post; b++ {
						roles[b] = ahead
						pending[b>>6] |= 1 << (b & 63)
						summary[b>>12] |= 1 << (b >> 6 & 63)
					}
				}
			}
			summary[block] &= summary[block] - 1
		}
	}
	s.co = co
}

// take consumes c, first adding the events that lead to it. It fails, leaving some of that done,
// if they need a condition that is already taken: c is then not concurrent with the earlier takes.
func (s *scanner) take(c petri.Condition) bool {
	switch s.roles[c] {
	case taken:
		return false
	case absent, ahead:
		f := s.core.conditions[c].producer
		for _, b := range s.core.events.preset(f) {
			if !s.take(b) {
				return false
			}
		}
		s.added = append(s.added, f)
		for b, end := s.core.events.rows[f].post, s.core.events.rows[f+1].post; b < end; b++ {
			s.roles[b] = available
		}
	}
	s.roles[c] = taken
	s.consumed = append(s.consumed, c)
	return true
}

func (s *scanner) mark() mark { return mark{len(s.added), len(s.consumed)} }

// undo takes back the takes since m.
func (s *scanner) undo(m mark) {
	for _, c := range s.consumed[m.consumed:] {
		s.roles[c] = available
	}
	for _, f := range s.added[m.added:] {
		for b, end := s.core.events.rows[f].post, s.core.events.rows[f+1].post; b < end; b++ {
			s.roles[b] = ahead
		}
	}
	s.added, s.consumed = s.added[:m.added], s.consumed[:m.consumed]
}
