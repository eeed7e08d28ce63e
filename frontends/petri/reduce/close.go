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

// addSetUp returns the arc to a place that is marked during the set-up phase, if one is needed.
func (r *reducer) addSetUp() []petri.Arc {
	if !slices.ContainsFunc(r.places, func(p place) bool { return p.extra > 0 && p.tests > 0 }) {
		return nil
	}
	setUp, running := petri.Arc{Place: r.addPlace(1), Weight: 1}, petri.Arc{Place: r.addPlace(0), Weight: 1}
	var waiting []petri.Transition
	for _, id := range r.live {
		t := &r.transitions[id]
		for p := range t.tested {
			if r.places[p].extra > 0 {
				t.pre, t.post, waiting = append(t.pre, running), append(t.post, running), append(waiting, id)
				break
			}
		}
	}
	p := &r.places[running.Place]
	p.takers, p.givers = users{waiting, len(waiting)}, users{slices.Clone(waiting), len(waiting)}
	r.arcs += 2 * len(waiting)
	r.generated = append(r.generated, nowhere)
	r.add(transition{pre: []petri.Arc{setUp}, post: []petri.Arc{running}}, recipe{})
	return []petri.Arc{setUp}
}
