package regress

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// emptyTrap returns a trap that is marked at the start, and is empty by the bounds that are set; or nil.
func (f *Facts) emptyTrap() petri.Sum {
	net := f.Net
	inside := make([]bool, len(net.Places))
	var seeds, dropped []petri.Place
	for p := range petri.Place(len(net.Places)) {
		if inside[p] = f.holds(emptied(p)); inside[p] && net.Places[p].Initial > 0 {
			seeds = append(seeds, p)
		}
	}
	if f.Work += 5 * pace.Work(len(inside)); seeds == nil {
		return nil
	}
	drop := func(p petri.Place) {
		if inside[p] {
			inside[p], dropped = false, append(dropped, p)
		}
	}
	outputs := make([]int32, len(net.Transitions)) // that are still inside, or were not yet seen to be dropped
	for _, t := range f.live {
		for _, a := range net.Transitions[t].Post {
			if inside[a.Place] {
				outputs[t]++
			}
		}
	}
	drain := func(t petri.Transition) {
		for _, a := range net.Transitions[t].Pre {
			drop(a.Place)
		}
	}
	for _, t := range f.live {
		if outputs[t] == 0 {
			drain(t)
		}
		for _, a := range net.Transitions[t].Assign {
			drop(a.Place)
		}
	}
	for ; len(dropped) > 0; dropped = dropped[1:] {
		for _, t := range net.Places[dropped[0]].Producers {
			if outputs[t]--; outputs[t] == 0 {
				drain(t)
			}
		}
	}
	f.Work += 50 * pace.Work(len(f.live))
	if i := slices.IndexFunc(seeds, func(p petri.Place) bool { return inside[p] }); i >= 0 {
		return f.trapAround(seeds[i], inside)
	}
	return nil
}

// trapAround picks a small trap out of a large one.
func (f *Facts) trapAround(seed petri.Place, inside []bool) petri.Sum {
	trap, taken := petri.Sum{{Place: seed, Weight: 1}}, make([]bool, len(inside))
	taken[seed] = true
	for i := 0; i < len(trap); i++ {
		for _, t := range f.raisers[FormOf(trap[i].Place)^1] {
			post := f.Net.Transitions[t].Post
			if f.Work += 20; !slices.ContainsFunc(post, func(a petri.Arc) bool { return taken[a.Place] }) {
				p := post[slices.IndexFunc(post, func(a petri.Arc) bool { return inside[a.Place] })].Place
				trap, taken[p] = append(trap, petri.Arc{Place: p, Weight: 1}), true
			}
		}
	}
	trap, _ = trap.Normal()
	return trap
}

// traps reports whether a transition that takes from some places also gives to them.
func (s *Space) traps(t petri.Transition, places petri.Sum) bool {
	info, among := &s.Net.Transitions[t], func(a petri.Arc) bool { return petri.SortedWeight(places, a.Place) != 0 }
	return !slices.ContainsFunc(info.Assign, func(a petri.Assignment) bool { return petri.SortedWeight(places, a.Place) != 0 }) &&
		(!slices.ContainsFunc(info.Pre, among) || slices.ContainsFunc(info.Post, among))
}

// leaves reports whether a transition that takes from a place leaves at least some tokens there.
func (s *Space) leaves(t petri.Transition, floor petri.Arc) bool {
	return !s.Assigns(t) &&
		(petri.SortedWeight(s.moves[t].effect, floor.Place) >= 0 || petri.Weight(s.Net.Transitions[t].Post, floor.Place) >= floor.Weight)
}
