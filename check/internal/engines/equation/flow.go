package equation

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/vass"
	"github.com/reachsat/reachsat/internal/pace"
)

// direction is a way to read runs: from their start, or from their end with the arcs reversed.
type direction petri.Tokens

const (
	forward  direction = 1
	backward direction = -1
)

// gauge is the tokens of a place or, for inhibitor arcs, their negation. So every guard asks for enough of a gauge.
type gauge int32

func gaugeOf(p petri.Place) gauge  { return gauge(2 * p) }
func (g gauge) place() petri.Place { return petri.Place(g / 2) }
func (g gauge) negated() bool      { return g&1 != 0 }

// link is an amount of a gauge that a transition needs or a column supplies, as seen from either end.
type link[To ~int32] struct {
	to     To
	amount petri.Tokens
}

// column is an index into the columns of the equation.
type column int32

// flow finds the columns that cannot begin to fire, even if nothing were ever taken away. Forwards and backwards
// together, that is the test for continuous reachability (Fraca and Haddad, 2013).
type flow struct {
	direction direction
	columns   []vass.Column
	columnOf  []column // by transition, if it has one
	assigned  []bool   // by place; nothing is known of these

	needs     lists[link[gauge]]            // by transition
	supplies  lists[link[gauge]]            // by column
	needers   lists[link[petri.Transition]] // by gauge
	suppliers lists[link[column]]           // by gauge

	level   []petri.Tokens       // by gauge: the most that it can come to
	counts  []petri.Tokens       // by column
	stuck   []bool               // by column: it has a count and cannot begin
	opener  []petri.Transition   // by column that can begin: a member that can
	waiting [][]petri.Transition // by gauge
	queue   []petri.Transition
	work    pace.Work
}

// transpose returns the same links by gauge.
func transpose[From ~int32](l lists[link[gauge]], gauges int) lists[link[From]] {
	return gather(gauges, func(add func(int32, link[From])) {
		for from := range int32(len(l.starts) - 2) {
			for _, k := range l.of(from) {
				add(int32(k.to), link[From]{From(from), k.amount})
			}
		}
	})
}

func newFlow(net *petri.Net, columns []vass.Column, d direction) *flow {
	gauges := 2 * len(net.Places)
	f := &flow{
		direction: d, columns: columns, columnOf: make([]column, len(net.Transitions)), assigned: make([]bool, len(net.Places)),
		level: make([]petri.Tokens, gauges), waiting: make([][]petri.Transition, gauges),
		stuck: make([]bool, len(columns)), opener: make([]petri.Transition, len(columns)),
	}
	for t := range net.Transitions {
		for _, a := range net.Transitions[t].Assign {
			f.assigned[a.Place] = true
		}
	}
	f.needs = gather(len(net.Transitions), func(add func(int32, link[gauge])) {
		for c, col := range columns {
			for _, t := range col.Members {
				f.columnOf[t], f.opener[c] = column(c), t
				d.needs(&net.Transitions[t], col.Effect, func(need link[gauge]) { add(int32(t), need) })
			}
		}
	})
	f.supplies = gather(len(columns), func(add func(int32, link[gauge])) {
		for c, col := range columns {
			for _, a := range col.Effect {
				if gain := a.Weight * petri.Tokens(d); gain > 0 {
					add(int32(c), link[gauge]{gaugeOf(a.Place), gain})
				} else if net.Inhibitors {
					add(int32(c), link[gauge]{gaugeOf(a.Place) + 1, -gain})
				}
			}
		}
	})
	f.needers, f.suppliers = transpose[petri.Transition](f.needs, gauges), transpose[column](f.supplies, gauges)
	return f
}

// needs lists what holds just before a transition fires, or backwards just after.
func (d direction) needs(t *petri.TransitionInfo, effect petri.Sum, add func(link[gauge])) {
	arcs := t.Pre
	if d == backward {
		arcs = t.Post
	} else {
		effect = nil
	}
	for _, a := range arcs {
		add(link[gauge]{gaugeOf(a.Place), a.Weight})
	}
	for _, a := range t.Inhibit {
		add(link[gauge]{gaugeOf(a.Place) + 1, 1 - a.Weight - petri.Weight(effect, a.Place)})
	}
}

// setLevel says between which numbers of tokens a place begins.
func (f *flow) setLevel(p petri.Place, least, most petri.Tokens) {
	if f.assigned[p] {
		least, most = -petri.Unlimited, petri.Unlimited
	}
	f.level[gaugeOf(p)], f.level[gaugeOf(p)+1] = most, -least
}

// spread raises the levels by each column that can begin, times its count. It reports whether any is stuck.
func (f *flow) spread(counts []petri.Tokens) bool {
	f.counts = counts
	for g := range f.waiting {
		f.waiting[g] = f.waiting[g][:0]
	}
	for c, count := range counts {
		if f.stuck[c] = count > 0; count > 0 {
			f.queue = append(f.queue, f.columns[c].Members...)
		}
	}
	f.work += pace.Work(3*len(f.waiting) + 2*len(counts))
	f.drain()
	return slices.Contains(f.stuck, true)
}

func (f *flow) drain() {
	for i := 0; i < len(f.queue); i++ { //nolint:intrange // the queue grows
		t := f.queue[i]
		c := f.columnOf[t]
		if !f.stuck[c] {
			continue
		}
		needs := f.needs.of(int32(t))
		if at := slices.IndexFunc(needs, f.lacks); at >= 0 {
			f.waiting[needs[at].to] = append(f.waiting[needs[at].to], t)
			continue
		}
		f.stuck[c], f.opener[c] = false, t
		for _, s := range f.supplies.of(int32(c)) {
			f.raise(s.to, petri.Saturated(s.amount, f.counts[c], f.level[s.to]))
		}
	}
	f.work += 35 * pace.Work(len(f.queue))
	f.queue = f.queue[:0]
}

func (f *flow) lacks(need link[gauge]) bool { return f.level[need.to] < need.amount }

func (f *flow) raise(g gauge, level petri.Tokens) {
	f.level[g], f.queue, f.waiting[g] = level, append(f.queue, f.waiting[g]...), f.waiting[g][:0]
}
