package shift

import (
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// carry adds the carriers of a family, and notes what the net loses by its method.
func (b *builder) carry(f *family) {
	meaning := &b.result.Meaning
	switch b.Method {
	case Loose:
		meaning.SatProvesReachable = b.property == vassb.Termination
	case Untyped:
		// With a carrier for each balloon nothing is left out, but for those that keep their tokens for ever.
		all := b.population(f)
		if all > b.Carriers || b.property != vassb.Reachability {
			meaning.UnsatProvesUnreachable = false
		}
		b.fleet(f, route{b.explore([]*kind{f.start}, true)}, min(all, b.Carriers))
	case Pooled:
		b.routes(nil, []*kind{f.start}, func(r route) {
			meaning.SatProvesReachable = false
			b.carrier(f, r)
		})
	case Typed:
		b.routes(nil, []*kind{f.start}, func(r route) {
			n := r.width()
			if n > 1 {
				n = min(n, b.population(f))
			}
			if b.Carriers > 0 && n > b.Carriers {
				n, meaning.UnsatProvesUnreachable = b.Carriers, false
			}
			b.fleet(f, r, n)
		})
	}
}

// population bounds the balloons of a family in a run: one for each edge, or MaxSize if an edge is on a cycle.
func (b *builder) population(f *family) int {
	if f.population > 0 {
		return f.population
	}
	next := make([][]vassb.State, len(b.States))
	for _, e := range b.Edges {
		next[e.From] = append(next[e.From], e.To)
	}
	f.population = len(f.edges)
	for _, i := range f.edges {
		b.spend(30 * (len(b.Edges) + len(b.States)))
		seen := make([]bool, len(b.States))
		for queue := []vassb.State{b.Edges[i].To}; len(queue) > 0; queue = queue[1:] {
			if q := queue[0]; !seen[q] {
				seen[q], queue = true, append(queue, next[q]...)
			}
		}
		if seen[b.Edges[i].From] {
			f.population = MaxSize
			break
		}
	}
	return f.population
}

// fleet adds carriers that can each be inflated once. They are alike, so they go in order.
func (b *builder) fleet(f *family, r route, n int) {
	for i := range n {
		unused := b.place(fmt.Sprint("unused#", b.result.Carriers+1))
		if i == 0 {
			b.net.Mark(unused, 1)
		}
		for _, t := range b.carrier(f, r) {
			if t.takes(unused); i+1 < n {
				t.gives(b.place(fmt.Sprint("unused#", b.result.Carriers+1)))
			}
		}
	}
}

// carrier adds the places and steps of a carrier, and returns the transitions that inflate it.
func (b *builder) carrier(f *family, r route) (inflations []*transition) {
	b.result.Carriers++
	id := b.result.Carriers
	place := func(k *kind) petri.Place { return b.place(b.kindName(k, id), &b.balloons) }
	inflated := b.place(fmt.Sprint("inflated#", id))
	for _, i := range f.edges {
		inflations = append(inflations, b.inflation(i, f.start, id, place).gives(inflated))
	}
	var steps []step
	holding := map[int]petri.Place{} // by balloon counter; one that is never poured needs none
	for _, p := range r {
		steps = append(append(steps, p.idle...), p.exits...)
	}
	for _, s := range steps {
		if x := b.Edges[s.edge].Source; s.pours {
			holding[x] = b.place(fmt.Sprintf("holding#%d.%s", id, b.BalloonCounters[x]), &b.transient)
		}
	}
	for _, s := range steps {
		e := &b.Edges[s.edge]
		t := b.handle(s, id, place, b.control[e.To])
		if s.pours {
			t.gives(b.outlet(id, e.Source, holding[e.Source], e.Into))
		}
		if s.to != nil {
			continue
		}
		for _, left := range s.from.open {
			if p, held := holding[left.Axis]; held {
				t.gives(b.outlet(id, left.Axis, p, nowhere))
			}
		}
	}
	for _, period := range f.periods {
		var out []petri.Arc
		for _, e := range period {
			if p, held := holding[e.Axis]; held {
				out = append(out, petri.Arc{Place: p, Weight: petri.Tokens(e.Count)})
			}
		}
		if m := (move{edge: noEdge, base: period, carrier: id}); out != nil {
			t := b.add(b.name(m), m).reads(inflated)
			if t.out = slices.Clip(out); b.property != vassb.Reachability {
				t.reads(b.early())
			}
		}
	}
	return inflations
}

// nowhere stands for the counter that a burst pours into.
const nowhere = -1

// outlet returns the place whose token lets a holding place drain into a counter.
func (b *builder) outlet(carrier, source int, holding petri.Place, into int) petri.Place {
	name := fmt.Sprintf("#%d.%s", carrier, b.BalloonCounters[source])
	if into != nowhere {
		name += "." + b.Counters[into]
	}
	if _, known := b.named["poured"+name]; !known {
		if t := b.silent("drain" + name).reads(b.place("poured" + name)).takes(holding); into != nowhere {
			t.gives(petri.Place(into))
		}
	}
	return b.place("poured" + name)
}

// early returns a place that must lose its token before the loop, so that a carrier holds finitely much.
func (b *builder) early() petri.Place {
	const name = "phase.early"
	if _, known := b.named[name]; !known {
		b.net.Mark(b.place(name, &b.transient), 1)
		b.silent("settle").takes(b.place(name))
	}
	return b.place(name)
}
