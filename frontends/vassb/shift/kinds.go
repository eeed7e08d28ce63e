package shift

import (
	"fmt"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// kind is what the net knows of a balloon. There are finitely many, as pouring a counter again gives nothing.
type kind struct {
	number int
	state  vassb.BalloonState
	base   semilinear.Vector // what is left of it
	open   semilinear.Vector // likewise, of the sum of the periods that it may hold
	steps  []step            // nil until they are asked for
}

type kindKey struct {
	state      vassb.BalloonState
	base, open string
}

// step is an edge that a balloon of some kind can take.
type step struct {
	edge     int
	from, to *kind // nil if it bursts
	pours    bool  // a counter that periods feed
}

func (b *builder) kind(state vassb.BalloonState, base, open semilinear.Vector) *kind {
	key := kindKey{state, base.Key(), open.Key()}
	if b.kinds[key] == nil {
		b.grow(8 * (len(base) + len(open)))
		b.kinds[key] = &kind{number: len(b.kinds), state: state, base: base, open: open}
	}
	return b.kinds[key]
}

func (b *builder) steps(k *kind) []step {
	for _, i := range b.handlers[k.state][len(k.steps):] {
		k.steps = append(k.steps, b.step(k, i))
	}
	return k.steps
}

func (b *builder) step(k *kind, edge int) step {
	b.grow(0)
	s := step{edge: edge, from: k}
	if e := &b.Edges[edge]; e.Action == vassb.Deflate {
		s.to, s.pours = b.kind(e.After, k.base.Without(e.Source), k.open.Without(e.Source)), k.open.At(e.Source) > 0
	}
	return s
}

func (b *builder) kindName(k *kind, carrier int) string {
	if b.Numbered {
		return fmt.Sprintf("balloon.%d#%d", k.number, carrier)
	}
	return "balloon." + b.BalloonStates[k.state] + k.move(noEdge, carrier).spell(b.System)
}

func (k *kind) move(edge, carrier int) move {
	return move{edge: edge, base: k.base, carrier: carrier, open: k.open}
}

// count returns the place that counts the balloons of a kind, other than carriers.
func (b *builder) count(k *kind) petri.Place {
	if _, known := b.counted[k]; !known {
		b.counted[k], b.pending = b.place(b.kindName(k, 0), &b.balloons), append(b.pending, k)
	}
	return b.counted[k]
}

func (b *builder) inflation(edge int, k *kind, carrier int, place func(*kind) petri.Place) *transition {
	return b.edge(k.move(edge, carrier), b.control[b.Edges[edge].To]).gives(place(k))
}

// handle adds the transition for a step, which pours the base.
func (b *builder) handle(s step, carrier int, place func(*kind) petri.Place, to petri.Place) *transition {
	t := b.edge(s.from.move(s.edge, carrier), to).takes(place(s.from))
	if e := &b.Edges[s.edge]; s.to != nil {
		t.gives(place(s.to)).changes(petri.Place(e.Into), s.from.base.At(e.Source))
	}
	return t
}

// countedSteps adds the steps of balloons that are no carriers. One that has periods is generous: when it pours
// them, the control stops to pump any number of tokens. The real balloon holds at least as many.
func (b *builder) countedSteps(k *kind) {
	for _, s := range b.steps(k) {
		e := &b.Edges[s.edge]
		to := b.control[e.To]
		if s.pours {
			to = b.pump(e.Into, e.To)
		}
		if t := b.handle(s, 0, b.count, to); s.pours && b.property == vassb.FairTermination && b.Method != Loose {
			t.gives(b.place(owed + b.Counters[e.Into]))
		}
	}
}

func (b *builder) pump(counter int, then vassb.State) petri.Place {
	name := b.Counters[counter] + "." + b.States[then]
	known := len(b.control)
	pumping := b.place("pumping."+name, &b.control)
	if len(b.control) > known {
		b.add(silentMark+"pump."+name, move{edge: noEdge, pumps: true}).takes(pumping).gives(pumping).gives(petri.Place(counter))
		b.silent("pumped." + name).takes(pumping).gives(b.control[then])
	}
	return pumping
}
