package reduce

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// reducer is a net that rules change. Nodes keep their numbers, and new ones get the next.
type reducer struct {
	history
	observer
	transitions []transition
	livePlaces  []petri.Place      // with some that are gone, until compact
	live        []petri.Transition // likewise
	arcs        int                // of live transitions

	fidelity fidelity
	deadlock bool // deadlocks must be preserved
	safe     bool
	mayMerge bool

	progress
	altered bool // the net is no longer the source
	effort
}

type place struct {
	initial, extra petri.Tokens
	least, most    petri.Tokens // in any reachable marking; most may be Unlimited
	takers, givers users        // the transitions with the place in pre, and in post
	tests          int          // by inhibitor arcs and assignments; without any, more tokens never hinder
	watches        []watch
	pinned         bool // observed with numbers so large that it must stay as it is
	tried          bool // a bound has been searched for
	fate           fate
	twin           petri.Place
}

// plain reports whether the place has one initial count, and matters only to ordinary arcs and to small views.
func (p *place) plain() bool { return p.tests == 0 && p.extra == 0 && !p.pinned }

// fate says what has become of a place.
type fate uint8

const (
	kept      fate = iota
	forgotten      // nothing observed it, or another place is observed in its stead
	constant       // it holds its initial tokens
	twinned        // it holds as many as its twin
	plentiful      // it holds as many as anything could ask for
)

// users lists transitions, of which some may be gone.
type users struct {
	list []petri.Transition
	live int
}

func (u *users) add(t petri.Transition) { u.list, u.live = append(u.list, t), u.live+1 }

type transition struct {
	pre, post []petri.Arc // with read arcs as loops
	inhibit   []petri.Arc
	assign    []petri.Assignment
	gone      bool
}

func newReducer(net *petri.Net, wishes Wishes) *reducer {
	r := &reducer{fidelity: wishes.fidelity(), deadlock: wishes.Deadlock && !net.OpenStart, safe: wishes.Safe}
	r.source = net
	r.load()
	if net.OpenStart && r.fidelity == answers {
		r.close()
	}
	r.watch(wishes)
	return r
}

func (r *reducer) load() {
	net, total := r.source, 0
	for i := range net.Places {
		total += len(net.Places[i].Consumers) + len(net.Places[i].Producers)
	}
	arcs, lists := make([]petri.Arc, total), make([]petri.Transition, total)
	r.places = make([]place, 0, len(net.Places))
	for i := range net.Places {
		info := &net.Places[i]
		p := &r.places[r.addPlace(info.Initial)]
		p.extra = info.Extra
		p.takers.list, p.givers.list = carve(&lists, len(info.Consumers)), carve(&lists, len(info.Producers))
	}
	room := len(net.Transitions) * 3 / 2
	r.transitions, r.recipes = make([]transition, 0, room), make([]recipe, 0, room)
	for i := range net.Transitions {
		info := &net.Transitions[i]
		r.add(transition{
			pre: append(carve(&arcs, len(info.Pre)), info.Pre...), post: append(carve(&arcs, len(info.Post)), info.Post...),
			inhibit: info.Inhibit, assign: info.Assign,
		}, recipe{})
	}
	r.altered = false
	r.steps += 3 * r.size()
}

// carve takes an empty slice with room for n from the front of an array.
func carve[T any](array *[]T, n int) []T {
	front := (*array)[:0:n]
	*array = (*array)[n:]
	return front
}

func (r *reducer) size() int { return len(r.livePlaces) + len(r.live) + r.arcs }

func (r *reducer) alter() { r.changes, r.altered = r.changes+1, true }

func (r *reducer) compact() {
	r.livePlaces = slices.DeleteFunc(r.livePlaces, func(p petri.Place) bool { return r.places[p].fate != kept })
	r.live = slices.DeleteFunc(r.live, r.isGone)
}

func (r *reducer) isGone(t petri.Transition) bool { return r.transitions[t].gone }

func (r *reducer) current(u *users) []petri.Transition {
	if len(u.list) != u.live {
		u.list = slices.DeleteFunc(u.list, r.isGone)
	}
	return u.list
}

func (r *reducer) takers(p petri.Place) []petri.Transition { return r.current(&r.places[p].takers) }
func (r *reducer) givers(p petri.Place) []petri.Transition { return r.current(&r.places[p].givers) }

func (r *reducer) addPlace(initial petri.Tokens) petri.Place {
	p := petri.Place(len(r.places))
	r.places, r.livePlaces = append(r.places, place{initial: initial, most: petri.Unlimited}), append(r.livePlaces, p)
	return p
}

// define gives a transition a number, so that recipes can name it, but does not put it in the net.
func (r *reducer) define(t transition, how recipe) petri.Transition {
	t.gone = true
	r.transitions, r.recipes = append(r.transitions, t), append(r.recipes, how)
	return petri.Transition(len(r.transitions) - 1)
}

// forget takes back the latest definitions, from a number on.
func (r *reducer) forget(first int) {
	r.transitions, r.recipes = r.transitions[:first], r.recipes[:first]
}

func (r *reducer) add(t transition, how recipe) { r.attach(r.define(t, how)) }

// attach puts a transition in the net for the first time.
func (r *reducer) attach(id petri.Transition) {
	t := &r.transitions[id]
	for _, a := range t.pre {
		r.places[a.Place].takers.list = append(r.places[a.Place].takers.list, id)
	}
	for _, a := range t.post {
		r.places[a.Place].givers.list = append(r.places[a.Place].givers.list, id)
	}
	t.gone, r.live = false, append(r.live, id)
	r.count(t, 1)
}

func (r *reducer) remove(id petri.Transition) {
	if t := &r.transitions[id]; !t.gone {
		t.gone = true
		r.count(t, -1)
	}
}

func (r *reducer) count(t *transition, sign int) {
	for _, a := range t.pre {
		r.places[a.Place].takers.live += sign
	}
	for _, a := range t.post {
		r.places[a.Place].givers.live += sign
	}
	for p := range t.tested {
		r.places[p].tests += sign
	}
	r.arcs += sign * t.arcs()
	r.alter()
}

// retest gives a transition other inhibitor arcs and assignments.
func (r *reducer) retest(t *transition, inhibit []petri.Arc, assign []petri.Assignment) {
	r.count(t, -1)
	t.inhibit, t.assign = inhibit, assign
	r.count(t, 1)
}

// addLoop makes a transition need so many more tokens on a place, and give them back.
func (r *reducer) addLoop(id petri.Transition, p petri.Place, tokens petri.Tokens) {
	t := &r.transitions[id]
	r.arcs -= t.arcs()
	if raise(&t.pre, p, tokens) {
		r.places[p].takers.add(id)
	}
	if raise(&t.post, p, tokens) {
		r.places[p].givers.add(id)
	}
	r.arcs += t.arcs()
}

// drop removes a place that nothing tests, with its arcs.
func (r *reducer) drop(id petri.Place, why fate) {
	p := &r.places[id]
	for _, t := range r.takers(id) {
		r.transitions[t].pre = lower(r.transitions[t].pre, id, petri.Unlimited)
	}
	for _, t := range r.givers(id) {
		r.transitions[t].post = lower(r.transitions[t].post, id, petri.Unlimited)
	}
	r.arcs -= p.takers.live + p.givers.live
	p.takers, p.givers, p.fate = users{}, users{}, why
	r.alter()
}
