package unfold

import (
	"slices"
	"sync/atomic"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// local is what is known of an event's local configuration.
type local struct {
	size  int32
	hash  uint32
	state state
}

// extension is an event that can be added to the prefix.
type extension struct {
	transition petri.Transition
	preset     []petri.Condition
	local
}

// extender finds, for one event at a time, the extensions of which it is the newest cause.
// So each extension is found exactly once, whatever the order of the calls.
type extender struct {
	scanner
	prober  prober
	scanned int // the conditions that the last scan found
	rules   *rules
	stop    *atomic.Bool
	found   func(*extension) // must not keep its argument

	work  pace.Work       // not yet reported
	spend func(pace.Work) // nil unless it runs on the caller's goroutine

	event petri.Event
	from  local
	next  extension

	// The conditions on offer, in a list for each place.
	offered state   // the places that have some
	head    []int32 // by place: an index into offers
	offers  []offer

	tried []petri.Event // by transition: one more than the last event for which it was tried
	open  []int         // the inputs of the transition in hand that are yet to be chosen

	clash *clash // the smallest so far

	_ memory.Padding
}

type offer struct {
	condition petri.Condition
	next      int32 // -1 at the end
}

func newExtender(r *rules, c *core, meter *memory.Meter, stop *atomic.Bool, found func(*extension)) *extender {
	x := &extender{
		scanner: scanner{core: c, meter: meter}, rules: r, stop: stop, found: found,
		offered: memory.Private[uint64](len(r.initial)), head: memory.Private[int32](len(r.net.Places)),
		tried: memory.Private[petri.Event](len(r.of)),
	}
	x.prober = prober{scanner: &x.scanner, rules: r}
	x.next.state = memory.Private[uint64](len(r.initial))
	return x
}

// extend reports the extensions that follow e. It takes a cut as enter does, and leaves e's in x.cut.
func (x *extender) extend(e petri.Event, from local, earlier []petri.Condition) {
	x.event, x.from = e, from
	x.enter(e, earlier)
	x.findConcurrent(e)
	first, end := x.core.events.outputs(e)
	clear(x.offered)
	x.offers = x.offers[:0]
	for _, c := range x.co {
		x.offer(c)
	}
	for c := first; c < end; c++ {
		if p := x.core.conditions[c].place; x.offered.has(int(p)) {
			x.reportSecondTokens(c)
			// The search goes on, since a shorter clash may follow e. It needs only safe markings.
			x.offered.unset(int(p))
		}
		x.offer(c)
	}
	if e == petri.NoEvent {
		x.extendBySources()
	}
	for c := first; c < end; c++ {
		for _, t := range x.rules.consumers[x.core.conditions[c].place] {
			if x.tried[t] != e+2 && x.rules.of[t].needs.within(x.offered) {
				x.tried[t] = e + 2
				x.try(t)
			}
		}
	}
}

// findConcurrent probes where scans go far beyond the cut, and gives that the time of about half a scan.
func (x *extender) findConcurrent(e petri.Event) {
	if steps := x.scanned / 2; steps > 2*len(x.cut)+32 && x.prober.probe(e, steps) {
		x.count(200 + 8*(steps-x.prober.left+len(x.cut)))
		return
	}
	x.scan(e)
	x.scanned = len(x.co)
	x.count(200 + 10*(len(x.co)+len(x.cut)))
}

func (x *extender) count(work int) {
	if x.work += pace.Work(work); x.work > 20*pace.Microsecond && x.spend != nil {
		x.spend(x.work)
		x.work = 0
	}
}

func (x *extender) offer(c petri.Condition) {
	p, next := x.core.conditions[c].place, int32(-1)
	if x.offered.has(int(p)) {
		next = x.head[p]
	}
	x.offered.set(int(p))
	x.head[p] = int32(len(x.offers))
	x.offers = append(x.offers, offer{c, next})
}

// try finds the presets for t. The inputs that leave no choice go first, as they only restrict the others.
func (x *extender) try(t petri.Transition) {
	pre := x.rules.net.Transitions[t].Pre
	x.next.transition = t
	x.next.preset = slices.Grow(x.next.preset[:0], len(pre))[:len(pre)]
	x.open = x.open[:0]
	defer x.undo(mark{})
	for i, a := range pre {
		only := x.offers[x.head[a.Place]]
		if only.next >= 0 {
			x.open = append(x.open, i)
		} else if x.next.preset[i] = only.condition; !x.take(only.condition) {
			return
		}
	}
	x.choose(pre, x.open)
}

func (x *extender) choose(pre []petri.Arc, open []int) {
	if len(open) == 0 {
		x.complete()
		return
	}
	before := x.mark()
	for i := x.head[pre[open[0]].Place]; i >= 0 && !x.stop.Load(); i = x.offers[i].next {
		x.count(15)
		if c := x.offers[i].condition; x.take(c) {
			x.next.preset[open[0]] = c
			x.choose(pre, open[1:])
		}
		x.undo(before)
	}
}

// complete works out the local configuration of the chosen extension from that of the event in hand.
func (x *extender) complete() {
	x.count(200 + 4*len(x.next.state)*(1+len(x.added)/4))
	next := &x.next
	next.size, next.hash = x.from.size+int32(len(x.added))+1, x.from.hash
	copy(next.state, x.from.state)
	for _, f := range x.added {
		r := &x.rules.of[x.core.events.rows[f].transition]
		r.flips.flip(next.state)
		next.hash ^= r.hash
	}
	r := &x.rules.of[next.transition]
	// A second token would flip its bit back to zero, and might pass for a cut-off.
	if r.doubles || r.gains.meets(next.state) {
		x.report(clash{size: next.size, after: next.preset, then: []petri.Transition{next.transition}})
		return
	}
	r.flips.flip(next.state)
	next.hash ^= r.hash
	x.found(next)
}

// extendBySources deals with the transitions that are always enabled. One with an output place makes
// the net unbounded. One without needs a single event, since firing it twice restores the state.
func (x *extender) extendBySources() {
	for _, t := range x.rules.sources {
		if len(x.rules.net.Transitions[t].Post) > 0 {
			x.report(clash{size: 2, then: []petri.Transition{t, t}})
		}
		x.try(t)
	}
}

// reportSecondTokens reports the conditions on offer for the place of an output of the event in hand.
func (x *extender) reportSecondTokens(output petri.Condition) {
	for i := x.head[x.core.conditions[output].place]; i >= 0; i = x.offers[i].next {
		other := x.offers[i].condition
		x.take(other)
		x.report(clash{size: x.from.size + int32(len(x.added)), after: []petri.Condition{output, other}})
		x.undo(mark{})
	}
}

func (x *extender) report(c clash) {
	if c.foundFrom = x.event; c.before(x.clash) {
		c.after = slices.Clone(c.after)
		x.clash = &c
	}
}
