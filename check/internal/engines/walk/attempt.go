package walk

import (
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// attempt gathers the tokens for some firings of t, and reports whether it then made at least one.
func (p *pursuit) attempt(t petri.Transition, times int64) bool {
	const passes = 3 // filling one place may empty another
	info := &p.game.Net.Transitions[t]
	times = min(times, p.bulk)
	p.tolls[t] += 0.25
	for pass := 0; pass < passes && p.hopeful() && (!p.state.IsEnabled(t) || pass == 0 && times > 1); pass++ {
		p.work += pace.Work(20 + 4*len(info.Pre))
		arcs, rounds := info.Pre, times
		if pass > 0 {
			rounds = 1
		}
		first := p.dearest(t, rounds)
		for i := range arcs {
			a := arcs[(first+i)%len(arcs)]
			if p.bring(a.Place, p.wanted(t, a, rounds), 1, p.planner.raise); p.marking[a.Place] < a.Weight {
				p.tolls[t]++
				return false
			}
		}
		for _, a := range info.Inhibit {
			p.bring(a.Place, a.Weight-1, -1, p.planner.lower)
		}
	}
	if !p.going() || !p.state.IsEnabled(t) || !p.fire(t, times) {
		p.tolls[t]++
		return false
	}
	p.assess()
	return true
}

// wanted returns the tokens that an input place of t needs for some firings, or for one if that is too many.
func (p *pursuit) wanted(t petri.Transition, a petri.Arc, times int64) petri.Tokens {
	if times > 1 {
		if bulk, fits := petri.MulAdd(petri.Tokens(times-1), max(-p.change(t, a.Place), 0), a.Weight); fits {
			return bulk
		}
	}
	return a.Weight
}

// dearest returns the position of the arc that takes longest to satisfy for some firings of t, and so should come first.
func (p *pursuit) dearest(t petri.Transition, times int64) (position int) {
	var most cost
	for i, a := range p.game.Net.Transitions[t].Pre {
		if c := p.planner.raise[a.Place].cost; c > most && p.marking[a.Place] < p.wanted(t, a, times) {
			position, most = i, c
		}
	}
	return position
}

func (p *pursuit) change(t petri.Transition, place petri.Place) petri.Tokens {
	p.work += pace.Work(len(p.game.Effect(t)))
	return petri.Weight(p.game.Effect(t), place)
}

// bring tries to raise a place to some tokens if the sign is 1, or to lower it to them if it is -1.
func (p *pursuit) bring(place petri.Place, wanted, sign petri.Tokens, supplies []supply) {
	const maxRounds = 4
	t := supplies[place].by
	if p.busy[place] || t == petri.NoTransition {
		return
	}
	p.busy[place] = true
	for round := range maxRounds {
		from := len(p.trail.moves)
		lack := sign * (wanted - p.marking[place])
		if lack <= 0 {
			p.busy[place] = false
			return
		}
		if !p.attempt(t, int64((lack-1)/max(sign*p.change(t, place), 1)+1)) || sign*(wanted-p.marking[place]) >= lack {
			p.failed = append(p.failed, place)
			return
		}
		if round > 0 { // the first may have had to prepare
			p.repeatFor(place, wanted, from)
		}
	}
	p.busy[place] = false
}

// repeatFor repeats the moves from a position on, if they can bring a place to some tokens or nearer to that.
func (p *pursuit) repeatFor(place petri.Place, wanted petri.Tokens, from int) {
	p.cycle.Clear()
	for at := len(p.trail.moves) - 1; at >= from; at-- {
		if !p.trail.prepend(p.cycle, at) {
			return
		}
	}
	if gain := petri.Weight(p.cycle.Effect(), place); gain != 0 {
		if times := min(int64((wanted-p.marking[place])/gain), p.cycle.MaxTimes(p.marking)); times > 1 {
			p.repeat(from, times)
			p.assess()
		}
	}
}

// forgive lets the places whose supply has failed be tried again.
func (p *pursuit) forgive() {
	for _, place := range p.failed {
		p.busy[place] = false
	}
	p.failed = p.failed[:0]
}
