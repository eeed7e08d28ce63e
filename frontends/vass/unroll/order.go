package unroll

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// How long a move waits for its turn in the causal order. It would rather wait for all that is listed first.
const (
	forAllProducers = iota // of the places that it needs
	forUnmarked            // all producers of those places that start empty
	forAnyProducer         // of each place that starts empty
	waits
)

// causalOrder sorts the moves of all transitions so that a token can go far in one pass: in an acyclic net, every
// producer of a place comes before its consumers. Cycles are cut where they are marked, or else where they are entered.
func causalOrder(net *petri.Net, moves []*move) []*move {
	o := newOrderer(net, moves)
	order, listed := make([]*move, 0, len(moves)), make([]bool, len(moves))
	for {
		wait := slices.IndexFunc(o.ready[:], func(queue []int) bool { return len(queue) > 0 })
		if wait < 0 {
			break
		}
		t := o.ready[wait][0]
		if o.ready[wait] = o.ready[wait][1:]; !listed[t] {
			order, listed[t] = append(order, moves[t]), true
			for _, p := range moves[t].fills() {
				o.produce(p)
			}
		}
	}
	for t, m := range moves {
		if !listed[t] {
			order = append(order, m)
		}
	}
	return order
}

type orderer struct {
	net       *petri.Net
	producers []int        // by place: how many are not listed
	supplied  []bool       // by place: one is
	missing   [][waits]int // by transition: how many places it waits for
	ready     [waits][]int
}

func newOrderer(net *petri.Net, moves []*move) *orderer {
	o := &orderer{net: net, producers: make([]int, len(net.Places)), supplied: make([]bool, len(net.Places)), missing: make([][waits]int, len(moves))}
	for _, m := range moves {
		for _, p := range m.fills() {
			o.producers[p]++
		}
	}
	for t := range moves {
		for wait := range waits {
			for _, a := range net.Transitions[t].Pre {
				if o.startsEmpty(a.Place) || wait == forAllProducers && o.producers[a.Place] > 0 {
					o.missing[t][wait]++
				}
			}
			if o.missing[t][wait] == 0 {
				o.ready[wait] = append(o.ready[wait], t)
			}
		}
	}
	return o
}

func (o *orderer) startsEmpty(p petri.Place) bool {
	return o.net.Places[p].Initial == 0 && o.net.Places[p].Extra == 0
}

func (o *orderer) produce(p petri.Place) {
	o.producers[p]--
	last, empty := o.producers[p] == 0, o.startsEmpty(p)
	for wait, over := range [waits]bool{last, last && empty, !o.supplied[p] && empty} {
		if !over {
			continue
		}
		for _, t := range o.net.Places[p].Consumers {
			if o.missing[t][wait]--; o.missing[t][wait] == 0 {
				o.ready[wait] = append(o.ready[wait], int(t))
			}
		}
	}
	o.supplied[p] = true
}

// fills returns the places that the move may add tokens to.
func (m *move) fills() (places []petri.Place) {
	for _, t := range m.touches {
		if t.Effect > 0 {
			places = append(places, t.Place)
		}
	}
	for _, a := range m.assign {
		if a.Fills() {
			places = append(places, a.Place)
		}
	}
	return places
}
