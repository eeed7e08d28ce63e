package shift

import (
	"context"
	"slices"
	"strconv"

	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/source"
	"github.com/reachsat/reachsat/frontends/vassb"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// builder makes one translation. Its methods abort on an error. A counter's place has the counter's number.
type builder struct {
	*vassb.System
	Options
	ctx      context.Context
	property vassb.Property
	result   *Translation
	size     int

	net         *petri.Builder
	transitions []*transition
	named       map[string]petri.Place
	control     []petri.Place // by state, and then those in which a deflation pumps
	balloons    []petri.Place // each token is a balloon
	transient   []petri.Place // are empty at a target and in a loop

	handlers [][]int // by balloon state: the edges that deflate or burst
	kinds    map[kindKey]*kind
	counted  map[*kind]petri.Place // for the balloons that are no carriers
	pending  []*kind               // of those, the ones whose steps have no transitions yet
}

type transition struct {
	name          string
	move          move
	in, out, read []petri.Arc
}

func newBuilder(ctx context.Context, s *vassb.System, p vassb.Property, options Options) *builder {
	if options.Memory == nil {
		options.Memory = memory.NewMeter(0)
	}
	return &builder{
		System: s, Options: options, ctx: ctx, property: p, net: petri.NewBuilder("vassb"),
		result: &Translation{Meaning: lowering.Meaning{SatProvesReachable: true, UnsatProvesUnreachable: true}},
		named:  map[string]petri.Place{}, kinds: map[kindKey]*kind{}, counted: map[*kind]petri.Place{},
		handlers: make([][]int, len(s.BalloonStates)),
	}
}

func (b *builder) spend(work int) {
	if err := pace.Spend(b.ctx, pace.Work(work)); err != nil {
		source.Abort(err)
	}
}

// grow accounts for one more part, with a name or a key of some length.
func (b *builder) grow(length int) {
	b.Memory.Charge(int64(400 + 2*length))
	if b.size += 1 + length/200; b.size > MaxSize {
		source.Abort(ErrTooLarge)
	} else if b.Memory.Exceeded() {
		source.Abort(memory.ErrLimit)
	}
	b.spend(1000 + 10*length)
}

// place returns the place with a name, and adds it to some lists if it is new.
func (b *builder) place(name string, lists ...*[]petri.Place) petri.Place {
	p, known := b.named[name]
	if !known {
		b.grow(len(name))
		p = b.net.Place(name, 0)
		b.named[name] = p
		for _, list := range lists {
			*list = append(*list, p)
		}
	}
	return p
}

func (b *builder) add(name string, m move) *transition {
	b.grow(len(name))
	b.transitions = append(b.transitions, &transition{name: name, move: m})
	return b.transitions[len(b.transitions)-1]
}

// name returns one for the next transition.
func (b *builder) name(m move) string {
	if b.Numbered {
		return "step." + strconv.Itoa(len(b.transitions))
	}
	return m.spell(b.System)
}

// silent adds a transition that stands for nothing in the system.
func (b *builder) silent(name string) *transition { return b.add(silentMark+name, move{edge: noEdge}) }

// edge adds a transition that takes an edge, and comes to a place of the control.
func (b *builder) edge(m move, to petri.Place) *transition {
	return b.add(b.name(m), m).takes(b.control[b.Edges[m.edge].From]).gives(to)
}

func (t *transition) takes(p petri.Place) *transition { return t.changes(p, -1) }
func (t *transition) gives(p petri.Place) *transition { return t.changes(p, 1) }

func (t *transition) reads(p petri.Place) *transition {
	t.read = append(t.read, petri.Arc{Place: p, Weight: 1})
	return t
}

func (t *transition) changes(p petri.Place, by int64) *transition {
	if by > 0 {
		t.out = append(t.out, petri.Arc{Place: p, Weight: petri.Tokens(by)})
	} else if by < 0 {
		t.in = append(t.in, petri.Arc{Place: p, Weight: petri.Tokens(-by)})
	}
	return t
}

// start adds the counters and the control.
func (b *builder) start() {
	for c, name := range b.Counters {
		b.net.Mark(b.place(name), petri.Tokens(b.Initial.At(c)))
	}
	for _, name := range b.States {
		b.place("at."+name, &b.control)
	}
	b.net.Mark(b.control[b.Start], 1)
}

func (b *builder) addition(edge int) {
	t := b.edge(move{edge: edge}, b.control[b.Edges[edge].To])
	for _, change := range b.Edges[edge].Change {
		t.changes(petri.Place(change.Axis), change.Count)
	}
}

func (b *builder) translate() {
	b.start()
	for i, e := range b.Edges {
		if e.Action == vassb.Add {
			b.addition(i)
		} else if e.Action != vassb.Inflate {
			b.handlers[e.Before] = append(b.handlers[e.Before], i)
		}
	}
	b.inflations()
	for ; len(b.pending) > 0; b.pending = b.pending[1:] {
		b.countedSteps(b.pending[0])
	}
	if b.property == vassb.Reachability {
		b.target()
	} else {
		b.finish()
		b.duties()
	}
}

// finish builds the net.
func (b *builder) finish() {
	for _, t := range b.transitions {
		id := b.net.Transition(t.name)
		for kind, arcs := range [...][]petri.Arc{petri.In: t.in, petri.Out: t.out, petri.Read: t.read} {
			for _, a := range arcs {
				b.net.Arc(petri.ArcKind(kind), id, a.Place, a.Weight)
			}
		}
		b.result.moves = append(b.result.moves, t.move)
		b.spend(1000)
	}
	b.result.Net = source.Must(b.net.Build())
}

// total adds up vectors.
func total(vectors []semilinear.Vector) semilinear.Vector {
	return source.Must(semilinear.Gather(slices.Concat(vectors...)...))
}
