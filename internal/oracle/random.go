package oracle

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"pgregory.net/rapid"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Shape says what a random net may have.
type Shape struct {
	STG   bool
	Wild  bool // stray arcs, weights, extra tokens and transitions with no input; so it may be unsafe
	Extra int  // more components than usual
	// Inhibitors adds inhibitor arcs to a plain net.
	Inhibitors bool
}

// Random returns a source of uniform choices. Those of rapid favour small values, which makes
// nets in which little happens.
func Random(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "stream")))
}

// Net draws state machines that synchronise and read each other's places, which is safe unless the
// shape is wild. Its places are p0, p1... and its transitions t0, t1...
func Net(t *rapid.T, shape Shape) *petri.Net {
	d := &drawing{Rand: Random(t), Builder: petri.NewBuilder(""), shape: shape}
	if shape.STG {
		d.Builder = petri.NewSTGBuilder("")
	}
	for range rapid.IntRange(1, 4+shape.Extra).Draw(t, "components") {
		d.machines = append(d.machines, d.machine(2+d.IntN(3)))
	}
	if shape.STG {
		d.addSignals()
	}
	for _, machine := range d.machines {
		// A cycle keeps the machine alive; the other moves give it choices.
		for i := range len(machine) + d.IntN(3) {
			from, to := machine[i%len(machine)], machine[(i+1)%len(machine)]
			if i >= len(machine) {
				from, to = pick(d.Rand, machine), pick(d.Rand, machine)
			}
			d.move(machine, from, to)
		}
	}
	if d.IntN(12) == 0 {
		d.transition(false)
	}
	net, err := d.Build()
	if err != nil {
		t.Fatal(err)
	}
	t.Log(Describe(net))
	return net
}

type drawing struct {
	*rand.Rand
	*petri.Builder
	shape       Shape
	machines    [][]petri.Place
	places      int
	transitions int

	signals    []drawnSignal
	dummy      petri.Signal
	dummyTenth int // how many transitions in ten are dummies
}

// drawnSignal keeps its edges consistent by a place for each level, if it has those.
type drawnSignal struct {
	signal petri.Signal
	levels []petri.Place
	edges  []petri.Edge
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func (d *drawing) machine(states int) []petri.Place {
	var machine []petri.Place
	for range states {
		machine = append(machine, d.Place(fmt.Sprint("p", d.places), 0))
		d.places++
	}
	d.Mark(pick(d.Rand, machine), 1)
	if d.shape.Wild && d.IntN(10) == 0 {
		d.Mark(pick(d.Rand, machine), petri.Tokens(1+d.IntN(4)))
	}
	return machine
}

func (d *drawing) addSignals() {
	for i := range 1 + d.IntN(4) {
		s := drawnSignal{edges: []petri.Edge{petri.Toggle}}
		switch style := d.IntN(10); {
		case style < 4:
			s.levels, s.edges = d.machine(2), []petri.Edge{petri.Rise, petri.Fall}
		case style == 4:
			s.edges = []petri.Edge{petri.Rise, petri.Fall, petri.Toggle}
		}
		declared := pick(d.Rand, []petri.Level{petri.Low, petri.High, 0, 0, 0, 0, 0, 0, 0, 0})
		s.signal = d.Signal(fmt.Sprint("s", i), pick(d.Rand, []petri.SignalKind{petri.Input, petri.Output, petri.Internal}), declared)
		d.signals = append(d.signals, s)
	}
	if d.dummyTenth = pick(d.Rand, []int{0, 0, 2, 5, 8}); d.dummyTenth > 0 {
		d.dummy = d.Signal("e", petri.Dummy, petri.Unknown)
	}
}

func (d *drawing) transition(withLevels bool) petri.Transition {
	name := fmt.Sprint("t", d.transitions)
	d.transitions++
	if !d.shape.STG {
		return d.Transition(name)
	}
	if d.IntN(10) < d.dummyTenth {
		return d.SignalTransition(name, d.dummy, petri.NoEdge)
	}
	s := pick(d.Rand, d.signals)
	edge := d.IntN(len(s.edges))
	t := d.SignalTransition(name, s.signal, s.edges[edge])
	if s.levels != nil && withLevels {
		d.Arc(petri.In, t, s.levels[edge], 1)
		d.Arc(petri.Out, t, s.levels[1-edge], 1)
	}
	return t
}

func (d *drawing) move(own []petri.Place, from, to petri.Place) {
	t := d.transition(true)
	wild := func(oneIn int) bool { return d.shape.Wild && d.IntN(oneIn) == 0 }
	if !wild(30) {
		d.Arc(petri.In, t, from, 1)
	}
	if d.IntN(25) != 0 {
		d.Arc(petri.Out, t, to, 1)
	}
	for _, other := range d.machines {
		if other[0] == own[0] {
			continue
		}
		switch at := d.IntN(len(other)); d.IntN(3 * len(d.machines)) {
		case 0:
			d.Arc(petri.In, t, other[at], 1)
			d.Arc(petri.Out, t, other[(at+1)%len(other)], 1)
		case 1:
			d.Arc(petri.Read, t, other[at], 1)
		}
	}
	anywhere := func() petri.Place { return petri.Place(d.IntN(d.places)) }
	if wild(6) {
		d.Arc(pick(d.Rand, []petri.ArcKind{petri.In, petri.Out, petri.Out, petri.Read}), t, anywhere(), pick(d.Rand, []petri.Tokens{1, 1, 1, 2}))
	}
	if d.shape.Inhibitors && !d.shape.STG && d.IntN(4) == 0 {
		d.Arc(petri.Inhibit, t, anywhere(), petri.Tokens(1+d.IntN(2)))
	}
}

// Describe spells a net for the log of a test.
func Describe(net *petri.Net) string {
	var out strings.Builder
	fmt.Fprintf(&out, "marking %v, signals %v\n", net.InitialMarking(), net.Signals)
	for _, p := range net.Places {
		if p.Extra > 0 {
			fmt.Fprintf(&out, "%s may start with %d more\n", p.Name, p.Extra)
		}
	}
	for _, t := range net.Transitions {
		fmt.Fprintf(&out, "%s signal %d edge %d: in %v read %v inhibit %v out %v assign %v\n", t.Name, t.Signal, t.Edge, t.In, t.Read, t.Inhibit, t.Out, t.Assign)
	}
	return out.String()
}
