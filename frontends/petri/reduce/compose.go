package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// maxRecipe limits the steps that one transition is lifted to, which could otherwise double with each composition.
const maxRecipe = 1 << 12

func once(t petri.Transition) repetition { return repetition{t, 1} }

// compose defines the transition that does two things in a row, unless a number or the recipe gets too large.
// If one has inhibitor arcs or assignments, it fires once and the other is ordinary and touches no tested place.
func (r *reducer) compose(first, second repetition) (petri.Transition, bool) {
	switch {
	case first.times == 0:
		return second.transition, second.times == 1
	case second.times == 0:
		return first.transition, first.times == 1
	}
	a, b := &r.transitions[first.transition], &r.transitions[second.transition]
	size := r.recipes[first.transition].size + r.recipes[second.transition].size + 1
	r.steps += 16 + 3*(a.arcs()+b.arcs())
	arcs := make([]petri.Arc, a.arcs()+b.arcs())
	t := transition{pre: carve(&arcs, len(a.pre)+len(b.pre)), post: carve(&arcs, len(a.post)+len(b.post)), inhibit: a.inhibit, assign: a.assign}
	if a.ordinary() {
		t.inhibit, t.assign = b.inhibit, b.assign
	}
	for left, right := *a, *b; left.arcs()+right.arcs() > 0; {
		p := min(left.front(), right.front())
		f := left.pop(p).repeated(first.times).then(right.pop(p).repeated(second.times))
		if max(f.pre, f.post) > petri.MaxTokens || r.safe && max(f.pre, f.post) > 1 {
			return 0, false
		}
		if f.pre > 0 {
			t.pre = append(t.pre, petri.Arc{Place: p, Weight: f.pre})
		}
		if f.post > 0 {
			t.post = append(t.post, petri.Arc{Place: p, Weight: f.post})
		}
	}
	return r.define(t, recipe{[2]repetition{first, second}, size}), size < maxRecipe
}

// untested reports whether more or fewer tokens on the places of some arcs matter only to ordinary arcs.
func (r *reducer) untested(arcs []petri.Arc) bool {
	return !slices.ContainsFunc(arcs, func(a petri.Arc) bool { return r.places[a.Place].tests > 0 })
}

// rounds returns how often in a row an ordinary transition can fire, which may be Unlimited.
func (t *transition) rounds(tokens func(petri.Place) petri.Tokens) petri.Tokens {
	rounds := petri.Unlimited
	for _, a := range t.pre {
		if rounds = min(rounds, flow{a.Weight, petri.SortedWeight(t.post, a.Place)}.rounds(tokens(a.Place))); rounds == 0 {
			break
		}
	}
	return rounds
}

func (r *reducer) initial(p petri.Place) petri.Tokens { return r.places[p].initial }

// advance moves the start on by firing an ordinary transition as often as it can, unless that is never or too often.
func (r *reducer) advance(id petri.Transition) {
	t := &r.transitions[id]
	times := t.rounds(r.initial)
	if times == 0 || times == petri.Unlimited {
		return
	}
	for p, change := range t.effects {
		if change > 0 && petri.Saturated(times, change, r.initial(p)) == petri.Unlimited {
			return
		}
	}
	for p, change := range t.effects {
		r.places[p].initial += times * change
	}
	r.prologue = append(r.prologue, opening{repetition: repetition{id, times}})
	r.alter()
}
