package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Close replaces an open start by transitions that generate the extra tokens, and does nothing else. The places
// keep their numbers and their reachable markings, so any plain predicate and any sum can be translated.
func Close(net *petri.Net) *Reduction {
	if !net.OpenStart {
		return &Reduction{Net: net, history: history{source: net}, native: true}
	}
	return newReducer(net, Wishes{}).finish()
}

// close adds the generators. Firing one earlier changes nothing for a transition that does not test its place,
// so all can be folded into the start if those that do test wait until a set-up phase has ended.
func (r *reducer) close() {
	setUp := r.addSetUp()
	for id := range petri.Place(len(r.source.Places)) {
		extra := r.places[id].extra
		if extra == 0 {
			continue
		}
		r.places[id].extra = 0
		generator := transition{post: []petri.Arc{{Place: id, Weight: 1}}}
		if r.places[id].tests > 0 {
			generator.pre, generator.post = slices.Clone(setUp), append(generator.post, setUp...)
		}
		if extra != petri.Unlimited {
			generator.pre = append(generator.pre, petri.Arc{Place: r.addPlace(extra), Weight: 1})
		}
		r.generated = append(r.generated, id)
		r.add(generator, recipe{})
	}
}

// addSetUp returns the arc to a place that is marked during the set-up phase, if one is needed. The takers of a
// tested place wait too: otherwise a pump could both fill and empty it, which no pump of the open net can show.
func (r *reducer) addSetUp() []petri.Arc {
	delicate := func(p petri.Place) bool { return r.places[p].extra > 0 && r.places[p].tests > 0 }
	if !slices.ContainsFunc(r.livePlaces, delicate) {
		return nil
	}
	setUp, running := petri.Arc{Place: r.addPlace(1), Weight: 1}, petri.Arc{Place: r.addPlace(0), Weight: 1}
	for _, id := range r.live {
		t := &r.transitions[id]
		if slices.ContainsFunc(slices.Collect(t.tested), delicate) || slices.ContainsFunc(t.pre, func(a petri.Arc) bool { return delicate(a.Place) }) {
			r.addLoop(id, running.Place, 1)
		}
	}
	r.generated = append(r.generated, nowhere)
	r.add(transition{pre: []petri.Arc{setUp}, post: []petri.Arc{running}}, recipe{})
	return []petri.Arc{setUp}
}
