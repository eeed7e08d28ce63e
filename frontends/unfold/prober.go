package unfold

import (
	"math"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/structure"
	"github.com/reachsat/reachsat/internal/memory"
)

// prober stands in for [scanner.scan] where an event is concurrent with most others, as in a pipeline. It looks only
// at the places that the event's extensions could use, and goes backwards from their conditions to the cut.
//
// What keeps it out of the event's past is a siphon for each place. A condition of a siphon that is concurrent with the
// event descends from one of that siphon in the cut, and so is no older than the oldest of those.
type prober struct {
	*scanner
	rules *rules

	places  []probedPlace
	indexed petri.Condition // the first that is not listed under its place
	round   uint32
	left    int               // steps
	barred  []petri.Condition // found not to be concurrent

	// A probe that fails was in vain, so the next ones wait for twice as many events.
	pause, paused int
}

type probedPlace struct {
	conditions []petri.Condition
	siphon     []petri.Place
	sought     bool // the siphon was

	// Each of these holds for one round.
	held, floor            petri.Condition
	heldIn, floorIn, tried uint32
}

const (
	longestPause = 1024
	siphonCost   = 16 // in steps
)

// probe fills co with those of the conditions that scan would find whose places are the inputs or the outputs of e's
// extensions, in increasing order for each place. If that takes over so many steps, it finds nothing and returns false.
func (p *prober) probe(e petri.Event, steps int) bool {
	if p.paused > 0 {
		p.paused--
		return false
	}
	own, end := p.core.events.outputs(e)
	p.begin(own, steps)
	for c := own; c < end; c++ {
		place := p.core.conditions[c].place
		p.gather(place, own)
		for _, t := range p.rules.consumers[place] {
			for _, a := range p.rules.net.Transitions[t].Pre {
				p.gather(a.Place, own)
			}
		}
	}
	p.barred = p.forget(p.barred)
	if p.left < 0 {
		p.co, p.beyond = p.co[:0], p.forget(p.beyond)
		p.pause = min(2*p.pause+1, longestPause)
		p.paused = p.pause
		return false
	}
	p.pause /= 2
	return true
}

func (p *prober) begin(own petri.Condition, steps int) {
	p.places = memory.Extend(p.meter, p.places, len(p.rules.net.Places))
	for ; p.indexed < own; p.indexed++ {
		at := &p.places[p.core.conditions[p.indexed].place]
		at.conditions = append(memory.Reserve(p.meter, at.conditions, 1), p.indexed)
	}
	p.round, p.left = p.round+1, steps
	for _, c := range p.cut {
		if at := &p.places[p.core.conditions[c].place]; c < own && (at.heldIn != p.round || c < at.held) {
			at.held, at.heldIn = c, p.round
		}
	}
}

func (p *prober) gather(place petri.Place, own petri.Condition) {
	at := &p.places[place]
	if p.left--; at.tried == p.round || p.left < 0 {
		return
	}
	at.tried = p.round
	from, _ := slices.BinarySearch(at.conditions, p.floor(place))
	for _, c := range at.conditions[from:] {
		if c >= own || p.left < 0 {
			return
		} else if p.concurrent(c) {
			p.co = append(p.co, c)
		}
	}
}

// floor returns a condition before which none of a place is concurrent with the event.
func (p *prober) floor(place petri.Place) petri.Condition {
	at := &p.places[place]
	if !at.sought {
		at.siphon, at.sought = structure.SmallSiphon(p.rules.net, place), true
		p.left -= siphonCost
	}
	if at.floorIn != p.round && at.siphon != nil {
		at.floor, at.floorIn = math.MaxInt32, p.round
		for _, other := range at.siphon {
			if p.places[other].heldIn == p.round {
				at.floor = min(at.floor, p.places[other].held)
			}
		}
	}
	return at.floor
}

// concurrent means nothing once the steps are used up.
func (p *prober) concurrent(c petri.Condition) bool {
	if p.left--; p.roles[c] != absent {
		return p.roles[c] != barred
	}
	f := p.core.conditions[c].producer
	concurrent := p.left >= 0 && f != petri.NoEvent && c >= p.floor(p.core.conditions[c].place) && p.allConcurrent(p.core.events.preset(f))
	if !concurrent {
		p.roles[c], p.barred = barred, append(p.barred, c)
		return false
	}
	for b, end := p.core.events.outputs(f); b < end; b++ {
		p.roles[b], p.beyond = ahead, append(p.beyond, b)
	}
	return true
}

// allConcurrent is false of no inputs, as scan never comes to such an event.
func (p *prober) allConcurrent(inputs []petri.Condition) bool {
	for _, b := range inputs {
		if !p.concurrent(b) {
			return false
		}
	}
	return len(inputs) > 0
}
