// Package compose runs two STGs side by side, so that they make the edges of the signals that they share together.
// It knows only nets and traces.
package compose

import (
	"errors"
	"fmt"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
)

// Side is one of the two STGs.
type Side int

// The sides.
const (
	Left Side = iota
	Right
)

// Composition is the parallel composition of two STGs.
type Composition struct {
	// Net starts with the places of the left STG, under their numbers there. Its names mean nothing to a user.
	// All its edges are toggles, so it is consistent whatever its parts are.
	Net *petri.Net

	// Parts has, for each transition of Net, what fires on each side, or petri.NoTransition.
	Parts [][2]petri.Transition
}

// maxArcs ends a composition in which many transitions on both sides have one label, since it has every pair.
const maxArcs = 1 << 23

var errTooLarge = errors.New("the parallel composition has more than 8 million arcs")

// Partner returns the signal of the other STG that is the same wire as s: visible in both, and of the same name.
func Partner(own, other *petri.Net, s petri.Signal, visible func(petri.SignalKind) bool) (petri.Signal, bool) {
	partner, found := other.SignalNamed(own.Signals[s].Name)
	return partner, found && visible(own.Signals[s].Kind) && visible(other.Signals[partner].Kind)
}

// Parallel composes two STGs. The signals that are not visible, which must include dummies, become dummies.
// Two edges of a shared signal fire together unless one rises and the other falls.
func Parallel(left, right *petri.Net, visible func(petri.SignalKind) bool) (*Composition, error) {
	c := &composer{Builder: petri.NewSTGBuilder(""), nets: [2]*petri.Net{left, right}}
	for side, net := range c.nets {
		for p, place := range net.Places {
			c.Place(fmt.Sprint(side, ":", p), place.Initial)
		}
	}
	silent := c.Signal("silent", petri.Dummy, petri.Unknown)
	for side, net := range c.nets {
		for s, info := range net.Signals {
			partner, shared := Partner(net, c.nets[1-side], petri.Signal(s), visible)
			name := fmt.Sprint(side, ":", s)
			switch {
			case !visible(info.Kind):
				c.alone(Side(side), info.Transitions, silent, petri.NoEdge)
			case !shared:
				c.alone(Side(side), info.Transitions, c.Signal(name, info.Kind, petri.Low), petri.Toggle)
			case Side(side) == Left:
				if err := c.together(info.Transitions, right.Signals[partner].Transitions, c.Signal(name, info.Kind, petri.Low)); err != nil {
					return nil, err
				}
			}
		}
	}
	net, err := c.Build()
	return &Composition{Net: net, Parts: c.parts}, err
}

type composer struct {
	*petri.Builder
	nets  [2]*petri.Net
	parts [][2]petri.Transition
	arcs  int
}

func (c *composer) alone(side Side, transitions []petri.Transition, s petri.Signal, edge petri.Edge) {
	for _, t := range transitions {
		parts := [2]petri.Transition{petri.NoTransition, petri.NoTransition}
		parts[side] = t
		c.add(parts, s, edge)
	}
}

func (c *composer) together(lefts, rights []petri.Transition, s petri.Signal) error {
	for _, t := range lefts {
		for _, u := range rights {
			if a, b := c.nets[Left].Transitions[t].Edge, c.nets[Right].Transitions[u].Edge; a == b || a == petri.Toggle || b == petri.Toggle {
				c.add([2]petri.Transition{t, u}, s, petri.Toggle)
			}
		}
		if c.arcs+len(c.parts) > maxArcs {
			return errTooLarge
		}
	}
	return nil
}

func (c *composer) add(parts [2]petri.Transition, s petri.Signal, edge petri.Edge) {
	joint := c.SignalTransition(fmt.Sprint(len(c.parts)), s, edge)
	c.parts = append(c.parts, parts)
	for side, t := range parts {
		if t == petri.NoTransition {
			continue
		}
		info, first := &c.nets[side].Transitions[t], petri.Place(side*len(c.nets[Left].Places))
		for kind, arcs := range [...][]petri.Arc{petri.In: info.In, petri.Out: info.Out, petri.Read: info.Read} {
			for _, a := range arcs {
				c.Arc(petri.ArcKind(kind), joint, first+a.Place, a.Weight)
			}
			c.arcs += len(arcs)
		}
	}
}

// Project returns what one side fires in a run of the composition.
func (c *Composition) Project(steps trace.Trace, side Side) (own trace.Trace) {
	for _, joint := range steps {
		if t := c.Parts[joint][side]; t != petri.NoTransition {
			own = append(own, t)
		}
	}
	return own
}
