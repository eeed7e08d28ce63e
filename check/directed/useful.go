package directed

import (
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// useful reports, by transition, whether it may be part of a witness. What it needs must be there at the start or
// come from a useful transition, and what it leaves must be allowed at the end or go to one.
func useful(g *game.Game, condition *predicate.Condition) []bool {
	all := make([]bool, len(g.Net.Transitions))
	for t := range all {
		all[t] = true
	}
	forwards := mayFire(g, all, g.Net.InitialMarking(), 1)
	return mayFire(g, forwards, ceilings(g.Net, condition), -1)
}

// mayFire reports which of some transitions need only places that have enough tokens or may gain some.
// With a direction of -1 they fire backwards.
func mayFire(g *game.Game, among []bool, m petri.Marking, direction petri.Tokens) []bool {
	live, missing, waiting := make([]bool, len(among)), make([]int32, len(among)), make([][]petri.Transition, len(m))
	var ready []petri.Transition
	for t := range petri.Transition(len(among)) {
		guards := g.Net.Transitions[t].Pre
		if direction < 0 {
			guards = g.Net.Transitions[t].Post
		}
		for _, a := range guards {
			if among[t] && a.Weight > m[a.Place] {
				missing[t]++
				waiting[a.Place] = append(waiting[a.Place], t)
			}
		}
		if among[t] && missing[t] == 0 {
			ready = append(ready, t)
		}
	}
	for i := 0; i < len(ready); i++ {
		live[ready[i]] = true
		for _, a := range g.Effect(ready[i]) {
			if a.Weight*direction < 0 {
				continue
			}
			for _, t := range waiting[a.Place] {
				if missing[t]--; missing[t] == 0 {
					ready = append(ready, t)
				}
			}
			waiting[a.Place] = nil
		}
	}
	return live
}

// ceilings returns the most tokens that each place may hold where a condition does, as far as its conjuncts say.
func ceilings(net *petri.Net, condition *predicate.Condition) petri.Marking {
	most, needed := make(petri.Marking, len(net.Places)), make([]bool, len(condition.Nodes))
	for p := range most {
		most[p] = petri.Unlimited
	}
	needed[condition.Root()] = true
	for id := condition.Root(); id >= 0; id-- {
		switch n := &condition.Nodes[id]; {
		case !needed[id]:
		case len(n.Sum) == 1 && n.Sum[0].Weight == -1:
			most[n.Sum[0].Place] = min(most[n.Sum[0].Place], -n.Bound)
		case n.Need == len(n.Parts):
			for _, part := range n.Parts {
				needed[part] = true
			}
		}
	}
	return most
}
