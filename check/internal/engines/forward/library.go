package forward

import (
	"errors"

	"github.com/reachsat/reachsat/check/internal/stubborn"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// library is what the searches in one net share.
type library struct {
	game         *game.Game
	dependencies *stubborn.Index
	meter        *memory.Meter

	// A place is tested if it inhibits or takes part in an assignment. More tokens there may do harm,
	// so it never gets omega, and one marking covers another only if they agree on it.
	tested []bool

	pumps    []*pump
	single   []*pump   // by transition: the pump of that one step, once it was needed
	patience pace.Work // how long a search may go without an omega
}

// A search without omegas is one that the explicit engine does better.
const (
	patienceIfBounded = 200 * pace.Microsecond
	patienceOtherwise = 40 * pace.Millisecond
)

var (
	errStart  = errors.New("it takes an open start only if that has no limit")
	errTested = errors.New("a place with an open start inhibits a transition or takes part in an assignment")
)

func newLibrary(net *petri.Net, meter *memory.Meter) (*library, error) {
	tested := testedPlaces(net)
	for p, info := range net.Places {
		switch {
		case info.Extra > 0 && info.Extra != petri.Unlimited:
			return nil, errStart
		case info.Extra > 0 && tested[p]:
			return nil, errTested
		case info.Initial == omega:
			return nil, petri.ErrOverflow
		}
	}
	g := game.New(net)
	l := &library{
		game: g, dependencies: stubborn.NewIndex(g), meter: meter.Part(), tested: tested,
		single: make([]*pump, len(net.Transitions)), patience: patienceIfBounded,
	}
	if mayPump(g) {
		l.patience = patienceOtherwise
	}
	return l, nil
}

func testedPlaces(net *petri.Net) []bool {
	tested := make([]bool, len(net.Places))
	for t := range net.Transitions {
		for p := range petri.Tested(net.Transitions[t].Inhibit, net.Transitions[t].Assign) {
			tested[p] = true
		}
	}
	return tested
}

// mayPump is false for many nets that are structurally bounded. It strikes out the transitions that drain a place
// which none of the others fills, and asks whether one that is left makes more tokens than it takes.
func mayPump(g *game.Game) bool {
	fillers, struck := make([]int, len(g.Net.Places)), make([]bool, len(g.Net.Transitions))
	for t := range petri.Transition(len(struck)) {
		for _, a := range g.Effect(t) {
			if a.Weight > 0 {
				fillers[a.Place]++
			}
		}
	}
	var dry []petri.Place
	for p, count := range fillers {
		if count == 0 {
			dry = append(dry, petri.Place(p))
		}
	}
	for ; len(dry) > 0; dry = dry[1:] {
		for _, t := range g.Net.Places[dry[0]].Consumers {
			if struck[t] || petri.Weight(g.Effect(t), dry[0]) == 0 {
				continue
			}
			struck[t] = true
			for _, a := range g.Effect(t) {
				if a.Weight > 0 {
					if fillers[a.Place]--; fillers[a.Place] == 0 {
						dry = append(dry, a.Place)
					}
				}
			}
		}
	}
	for t := range petri.Transition(len(struck)) {
		var made float64
		for _, a := range g.Effect(t) {
			made += float64(a.Weight)
		}
		if made > 0 && !struck[t] {
			return true
		}
	}
	return false
}
