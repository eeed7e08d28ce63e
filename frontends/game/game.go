// Package game is the token game for searches: firing costs what it touches, whatever the size of the net.
// Witnesses are replayed by package trace, which shares nothing with this one.
package game

import (
	"cmp"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
)

// Game is a net compiled into flat arrays. Nothing changes it, so states may share it.
type Game struct {
	Net *petri.Net

	rules   []rule // by transition, and one to end the last
	omitted []bool
	guards  []guard
	effects []petri.Arc
	touched []petri.Place

	// Each place has a run of steps: 0, the weights that guards compare it with, and MaxTokens+1.
	steps     []petri.Tokens
	firstStep []int32

	// An assignment that could be negative has a flag: an extra place that holds 1 while it is not.
	flags   []petri.Assignment
	flagsOn [][]int32 // by place; nil if there are no flags
}

// rule says where the parts of a transition begin.
type rule struct{ guards, effects, touched int32 }

// literal is twice a step for "the place has at least that many tokens", and one more for the opposite.
type literal int32

type guard struct {
	weight  petri.Tokens
	place   petri.Place
	literal literal
}

func (g *guard) inhibits() bool { return g.literal&1 != 0 }

func (g *guard) holds(m petri.Marking) bool { return (m[g.place] >= g.weight) != g.inhibits() }

// New compiles a net, in time about linear in its arcs.
func New(net *petri.Net) *Game { return Part(net, func(petri.Transition) bool { return true }) }

// Part compiles some transitions of a net. The others are banned, and must stay so.
func Part(net *petri.Net, keep func(petri.Transition) bool) *Game {
	g := &Game{Net: net, rules: make([]rule, 1, len(net.Transitions)+1), omitted: make([]bool, len(net.Transitions))}
	for t := range net.Transitions {
		if g.omitted[t] = !keep(petri.Transition(t)); !g.omitted[t] {
			g.addGuards(&net.Transitions[t])
			g.addEffects(&net.Transitions[t])
		}
		g.rules = append(g.rules, rule{int32(len(g.guards)), int32(len(g.effects)), int32(len(g.touched))})
	}
	g.numberSteps()
	return g
}

// Cost returns about how many nanoseconds it took to compile the game.
func (g *Game) Cost() int64 {
	return int64(5*len(g.rules) + 30*len(g.steps) + 80*len(g.guards) + 40*len(g.touched))
}

func (g *Game) addGuards(info *petri.TransitionInfo) {
	first := len(g.guards)
	for _, a := range info.Pre {
		g.guards = append(g.guards, guard{a.Weight, a.Place, 0})
	}
	// A disabled transition waits at its first false guard, and control places change too often for that.
	slices.SortStableFunc(g.guards[first:], func(a, b guard) int {
		return cmp.Compare(len(g.Net.Places[a.place].Consumers), len(g.Net.Places[b.place].Consumers))
	})
	for _, a := range info.Inhibit {
		g.guards = append(g.guards, guard{a.Weight, a.Place, 1})
	}
	for _, a := range info.Assign {
		if a.Constant >= 0 || slices.ContainsFunc(a.Sum, func(b petri.Arc) bool { return petri.SortedWeight(info.Pre, b.Place) >= -a.Constant }) {
			continue
		}
		if g.flagsOn == nil {
			g.flagsOn = make([][]int32, len(g.Net.Places))
		}
		for _, b := range a.Sum {
			g.flagsOn[b.Place] = append(g.flagsOn[b.Place], int32(len(g.flags)))
		}
		a.Place = petri.Place(len(g.Net.Places) + len(g.flags))
		g.flags, g.guards = append(g.flags, a), append(g.guards, guard{1, a.Place, 0})
	}
}

func (g *Game) addEffects(info *petri.TransitionInfo) {
	first := len(g.effects)
	g.effects = info.AppendEffect(g.effects)
	effect := g.effects[first:]
	// Taking before giving enables nothing in passing.
	slices.SortStableFunc(effect, func(a, b petri.Arc) int { return cmp.Compare(a.Weight, b.Weight) })
	for _, a := range effect {
		g.touched = append(g.touched, a.Place)
	}
	for _, a := range info.Assign {
		g.touched = append(g.touched, a.Place)
	}
}

func (g *Game) numberSteps() {
	weights := make([][]petri.Tokens, len(g.Net.Places)+len(g.flags))
	for _, c := range g.guards {
		if known := weights[c.place]; len(known) == 0 || known[len(known)-1] != c.weight {
			weights[c.place] = append(known, c.weight)
		}
	}
	for p := range weights {
		slices.Sort(weights[p])
		weights[p] = slices.Compact(weights[p])
		g.firstStep = append(g.firstStep, int32(len(g.steps)))
		g.steps = append(append(append(g.steps, 0), weights[p]...), petri.MaxTokens+1)
	}
	for i := range g.guards {
		c := &g.guards[i]
		rank, _ := slices.BinarySearch(weights[c.place], c.weight)
		c.literal += 2 * literal(int(g.firstStep[c.place])+1+rank)
	}
}

// Effect returns the changes that t makes, the losses first, apart from its assignments. Do not change them.
func (g *Game) Effect(t petri.Transition) []petri.Arc {
	return g.effects[g.rules[t].effects:g.rules[t+1].effects]
}

// Touched returns the places that firing t may change. Do not change them.
func (g *Game) Touched(t petri.Transition) []petri.Place {
	return g.touched[g.rules[t].touched:g.rules[t+1].touched]
}

func (g *Game) assignments(t petri.Transition) []petri.Assignment {
	if !g.Net.Assignments {
		return nil
	}
	return g.Net.Transitions[t].Assign
}
