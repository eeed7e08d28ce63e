package game

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// Monitor keeps the truth of many conditions while a marking changes. A gate watches only parts that
// suffice to explain its value, so a false conjunction sleeps until its one false part turns true.
type Monitor struct {
	circuit
	signals []signal // by node
	wires   []wire
	rooted  [][]int // by node: the conditions that it is the root of
	risen   []int
}

type signal struct {
	first, end int32 // the wires from its parts
	watchers   int32 // the first wire on which to tell of a change
	holds      bool
	root       bool
	kind       gateKind
}

type gateKind uint8

const (
	counting gateKind = iota
	conjunction
	disjunction
)

type wire struct {
	part, gate predicate.NodeID
	next       int32
}

// NewMonitor evaluates conditions in a marking, which it does not keep.
func NewMonitor(conditions []*predicate.Condition, m petri.Marking) *Monitor {
	o := &Monitor{circuit: newCircuit(conditions, m)}
	o.signals, o.rooted = make([]signal, len(o.nodes)), make([][]int, len(o.nodes))
	for id := range predicate.NodeID(len(o.nodes)) {
		n, s := &o.nodes[id], &o.signals[id]
		*s = signal{first: int32(len(o.wires)), end: int32(len(o.wires) + len(n.Parts)), watchers: none}
		for _, part := range n.Parts {
			o.wires = append(o.wires, wire{part, id, unlisted})
		}
		switch {
		case !n.IsGate():
			s.holds = o.shortfall(id) == 0
			continue
		case n.Need == len(n.Parts):
			s.kind = conjunction
		case n.Need == 1:
			s.kind = disjunction
		}
		s.holds = o.count(id)
	}
	for i, root := range o.roots {
		o.signals[root].root, o.rooted[root] = true, append(o.rooted[root], i)
	}
	return o
}

// Holds reports whether a condition, given by its position, holds.
func (o *Monitor) Holds(condition int) bool { return o.signals[o.roots[condition]].holds }

// Update moves to a marking that differs from the last in some places at most. It returns conditions that hold,
// among them all that did not before, perhaps twice. They last until the next call.
func (o *Monitor) Update(m petri.Marking, places []petri.Place) []int {
	o.risen = o.risen[:0]
	for _, p := range places {
		terms, change := o.see(p, m[p])
		for _, t := range terms {
			o.slack[t.node] += t.weight * change
			holds := o.slack[t.node] >= 0
			if o.unsafe > 0 {
				holds = o.largeShortfall(t.node) == 0
			}
			if holds != o.signals[t.node].holds {
				o.flip(t.node)
			}
		}
		o.work += int64(3 + 2*len(terms))
	}
	kept := o.risen[:0]
	for _, condition := range o.risen {
		if o.Holds(condition) {
			kept = append(kept, condition)
		}
	}
	return kept
}

func (o *Monitor) flip(id predicate.NodeID) {
	s := &o.signals[id]
	if s.holds = !s.holds; s.holds && s.root {
		o.risen = append(o.risen, o.rooted[id]...)
	}
	o.work += 6
	i := s.watchers
	for s.watchers = none; i != none; {
		at, w := i, &o.wires[i]
		i, w.next = w.next, unlisted
		if o.reconsider(w.gate, at, s.holds) {
			o.flip(w.gate)
		}
	}
}

// reconsider reports whether a gate changes now that a wire has a new value, and renews its watches.
func (o *Monitor) reconsider(id predicate.NodeID, at int32, value bool) bool {
	gate := &o.signals[id]
	o.work += 6
	switch {
	case gate.kind == counting:
		return o.count(id) != gate.holds
	case value == (gate.kind == disjunction): // the part decides the gate, unless another does already
		if gate.holds != value {
			o.watch(at)
		}
		return gate.holds != value
	case gate.holds == value:
		o.watch(at)
		return false
	}
	for i := at; ; o.work += 2 {
		if i++; i == gate.end {
			i = gate.first
		}
		if i == at {
			o.count(id)
			return true
		}
		if o.signals[o.wires[i].part].holds != value {
			o.watch(i)
			return false
		}
	}
}

// count evaluates a gate and watches all its parts.
func (o *Monitor) count(id predicate.NodeID) bool {
	gate, missing := &o.signals[id], o.nodes[id].Need
	for i := gate.first; i < gate.end; i++ {
		if o.watch(i); o.signals[o.wires[i].part].holds {
			missing--
		}
	}
	o.work += int64(3 * (gate.end - gate.first))
	return missing <= 0
}

func (o *Monitor) watch(i int32) {
	if w := &o.wires[i]; w.next == unlisted {
		part := &o.signals[w.part]
		w.next, part.watchers = part.watchers, i
	}
}
