package generate

import (
	"fmt"

	"github.com/reachsat/reachsat/frontends/petri"
)

// circuit builds the net of a gate-level circuit: a wire has a place for each of its levels, and each
// product of a gate's set and reset functions is a transition that reads the places of its literals.
type circuit struct {
	*petri.Builder
	instances map[string]int
}

// wire is a signal that starts low. As a literal it says that the signal is high.
type wire struct {
	name    string
	signal  petri.Signal
	on, off petri.Place
}

func (w wire) not() wire { return wire{w.name, w.signal, w.off, w.on} }

func newCircuit(name string, size int) circuit {
	return circuit{petri.NewSTGBuilder(fmt.Sprint(name, "-", size)), map[string]int{}}
}

func (c circuit) wire(name string, kind petri.SignalKind) wire {
	return wire{name: name, signal: c.Signal(name, kind, petri.Low), off: c.Place(name+"_0", 1), on: c.Place(name+"_1", 0)}
}

func (c circuit) rise(w wire, when ...wire) { c.edge(w, "+", petri.Rise, when) }
func (c circuit) fall(w wire, when ...wire) { c.edge(w.not(), "-", petri.Fall, when) }

func (c circuit) edge(w wire, sign string, edge petri.Edge, when []wire) {
	name := w.name + sign
	if c.instances[name]++; c.instances[name] > 1 {
		name = fmt.Sprint(name, "/", c.instances[name]-1)
	}
	t := c.SignalTransition(name, w.signal, edge)
	connect(c.Builder, t, set{w.off}, set{w.on})
	for _, literal := range when {
		connect(c.Builder, t, set{literal.on}, set{literal.on})
	}
}

// join makes a C-element, which follows its inputs when they agree.
func (c circuit) join(out wire, in ...wire) {
	var inverted []wire
	for _, w := range in {
		inverted = append(inverted, w.not())
	}
	c.rise(out, in...)
	c.fall(out, inverted...)
}

func (c circuit) and(out, a, b wire) {
	c.rise(out, a, b)
	c.fall(out, a.not())
	c.fall(out, b.not())
}

func (c circuit) or(out, a, b wire) {
	c.rise(out, a)
	c.rise(out, b)
	c.fall(out, a.not(), b.not())
}

// MullerCircuit is [MullerPipeline] at the level of gates. All standard properties hold.
func MullerCircuit(n int) *petri.Net { return mullerCircuit("muller-circuit", n, false) }

// hazardousMullerCircuit has an AND gate for its last C-element, which falls before both neighbours have answered.
func hazardousMullerCircuit(n int) *petri.Net { return mullerCircuit("muller-circuit-hazard", n, true) }

func mullerCircuit(name string, n int, hazard bool) *petri.Net {
	c := newCircuit(name, n)
	wires := []wire{c.wire("c0", petri.Input)}
	for i := range n {
		wires = append(wires, c.wire(fmt.Sprint("c", i+1), petri.Output))
	}
	wires = append(wires, c.wire(fmt.Sprint("c", n+1), petri.Input))
	c.join(wires[0], wires[1].not())
	for i := 1; i <= n; i++ {
		if hazard && i == n {
			c.and(wires[i], wires[i-1], wires[i+1].not())
		} else {
			c.join(wires[i], wires[i-1], wires[i+1].not())
		}
	}
	c.join(wires[n+1], wires[n])
	return build(c.Builder)
}

// ArbiterTree serves n clients, at least 2, by a tree of n-1 cells of 7 gates. The decisions of each cell's mutex
// are inputs, as they are no gate's function. All standard properties hold.
func ArbiterTree(n int) *petri.Net { return arbiterTree("arbiter-tree", n, petri.Input) }

// racyArbiterTree has plain gates for the mutex of its root, and so an output can disable another.
func racyArbiterTree(n int) *petri.Net { return arbiterTree("arbiter-tree-racy", n, petri.Output) }

func arbiterTree(name string, n int, decision petri.SignalKind) *petri.Net {
	c := newCircuit(name, n)
	// Channel i joins cell i to cell i/2. Those from n on come from the clients, and channel 1 goes to the resource.
	request, grant := make([]wire, 2*n), make([]wire, 2*n)
	for i := 1; i < 2*n; i++ {
		requester, granter := petri.Output, petri.Output
		if i >= n {
			requester = petri.Input
		} else if i == 1 {
			granter = petri.Input
		}
		request[i], grant[i] = c.wire(fmt.Sprint("r", i), requester), c.wire(fmt.Sprint("g", i), granter)
		if i >= n {
			c.join(request[i], grant[i].not())
		}
	}
	c.join(grant[1], request[1])
	for i := 1; i < n; i++ {
		var won, passed [2]wire
		for side := range 2 {
			won[side], passed[side] = c.wire(fmt.Sprint("m", 2*i+side), decision), c.wire(fmt.Sprint("y", 2*i+side), petri.Output)
		}
		for side := range 2 {
			own, other := 2*i+side, 2*i+1-side
			c.rise(won[side], request[own], won[1-side].not())
			c.fall(won[side], request[own].not())
			c.and(passed[side], won[side], grant[other].not())
			c.join(grant[own], passed[side], grant[i])
		}
		c.or(request[i], passed[0], passed[1])
		decision = petri.Input // below the root
	}
	return build(c.Builder)
}
