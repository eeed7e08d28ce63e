// Package stubborn chooses, among the enabled transitions, a few that suffice to reach a goal: if some run reaches it,
// a reordering of that run starts with one of them (Valmari 1989; Schmidt, "Stubborn sets for standard properties", 1999).
// It knows no engine and no solver.
package stubborn

import (
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
)

// group names some transitions that a stubborn set takes in together. Each place has one of each role.
// Depending on groups rather than on single transitions keeps all work linear in the arcs.
type group int32

const (
	raisers group = iota
	lowerers
	consumers // readers too
	producers // readers too
	inhibited
	roles
)

func groupOf(p petri.Place, role group) group { return group(p)*roles + role }

// changers returns the group that moves a place in the direction of a weight.
func changers(a petri.Arc) group {
	if a.Weight < 0 {
		return groupOf(a.Place, lowerers)
	}
	return groupOf(a.Place, raisers)
}

// Index has the dependencies among the transitions of a net. Nothing changes it, so searches may share it.
type Index struct {
	game       *game.Game
	members    [][]petri.Transition // by group
	guards     []guard
	firstGuard []int32 // by transition, and one to end the last
}

// guard is a lower or an upper limit on a place.
type guard struct {
	weight petri.Tokens
	place  petri.Place
	upper  bool
}

// NewIndex takes time linear in the arcs.
func NewIndex(g *game.Game) *Index {
	x := &Index{game: g, members: make([][]petri.Transition, len(g.Net.Places)*int(roles)), firstGuard: []int32{0}}
	for p := range petri.Place(len(g.Net.Places)) {
		info := &g.Net.Places[p]
		x.members[groupOf(p, consumers)], x.members[groupOf(p, producers)] = info.Consumers, info.Producers
	}
	for t := range petri.Transition(len(g.Net.Transitions)) {
		for _, a := range g.Effect(t) {
			x.members[changers(a)] = append(x.members[changers(a)], t)
		}
		for _, a := range g.Net.Transitions[t].Pre {
			x.guards = append(x.guards, guard{a.Weight, a.Place, false})
		}
		for _, a := range g.Net.Transitions[t].Inhibit {
			x.guards = append(x.guards, guard{a.Weight, a.Place, true})
			x.members[groupOf(a.Place, inhibited)] = append(x.members[groupOf(a.Place, inhibited)], t)
		}
		x.firstGuard = append(x.firstGuard, int32(len(x.guards)))
	}
	return x
}

func (x *Index) guardsOf(t petri.Transition) []guard {
	return x.guards[x.firstGuard[t]:x.firstGuard[t+1]]
}

// changers returns the group that can make a guard true, or else false.
func (g guard) changers(toTrue bool) group {
	if g.upper == toTrue {
		return groupOf(g.place, lowerers)
	}
	return groupOf(g.place, raisers)
}
