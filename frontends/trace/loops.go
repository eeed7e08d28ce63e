package trace

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// shortLoop is how many rounds are quicker to fire than to skip.
const shortLoop = 8

// loop returns, with an error, how many rounds were complete and what fired of the next.
func (p *player) loop(l *Loop) (rounds int64, rest Steps, err error) {
	var places []petri.Place
	if l.Times > shortLoop {
		places = p.changedAlike(l.Body)
	}
	for stride := l.Times; rounds < l.Times && err == nil; err = p.poll() {
		if stride = min(stride, l.Times-rounds); places != nil && stride > shortLoop {
			if p.skip(l.Body, stride, places) {
				rounds += stride
			} else {
				stride /= 2
			}
		} else if rest, err = p.play(l.Body); err != nil {
			return rounds, rest, err
		} else {
			rounds++
		}
	}
	return rounds, nil, err
}

func isAdditive(net *petri.Net, t petri.Transition) bool {
	return !net.STG && len(net.Transitions[t].Assign) == 0
}

// replayCost returns how many steps [Play] fires one by one if none is blocked, or math.MaxInt64 if that is less.
func replayCost(net *petri.Net, steps Steps) (firings int64, additive bool) {
	additive = true
	for _, step := range steps {
		rounds, each, alike := int64(1), int64(1), false
		if step.Loop == nil {
			alike = isAdditive(net, step.Transition)
		} else if each, alike = replayCost(net, step.Loop.Body); alike && step.Loop.Times > shortLoop {
			rounds = 2 // the first and the last
		} else {
			rounds = step.Loop.Times
		}
		firings, additive = addFirings(firings, rounds, each), additive && alike
	}
	return firings, additive
}

// changedAlike returns the places that a body changes, or nil unless every round has the same effect.
func (p *player) changedAlike(body Steps) []petri.Place {
	places := []petri.Place{}
	for t := range body.Mentioned() {
		if !isAdditive(p.Net, t) {
			return nil
		}
		info := &p.Net.Transitions[t]
		for _, a := range slices.Concat(info.In, info.Out) {
			places = append(places, a.Place)
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// skip fires the first and the last of some rounds. Each guard is an interval and each count is linear in the
// round, so those between fire too. If it fails, it leaves all as it was.
func (p *player) skip(body Steps, rounds int64, places []petri.Place) bool {
	before, firings := make([]petri.Tokens, len(places)), p.firings
	for i, place := range places {
		before[i] = p.Marking[place]
	}
	_, err := p.play(body)
	fired := err == nil
	for i := 0; i < len(places) && fired; i++ {
		count := &p.Marking[places[i]]
		*count, fired = petri.MulAdd(petri.Tokens(rounds-1), *count-before[i], before[i])
		fired = fired && *count >= 0
	}
	if fired {
		p.firings = addFirings(p.firings, rounds-2, p.firings-firings)
		if _, err = p.play(body); err == nil {
			return true
		}
	}
	for i, place := range places {
		p.Marking[place] = before[i]
	}
	p.firings = firings
	return false
}
