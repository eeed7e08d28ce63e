package forward

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// goal measures omega-markings against a condition without its negative terms. That is upward closed, and holds
// wherever the condition does.
type goal struct {
	relaxed *predicate.Condition
	gauge   *game.Gauge
	enough  petri.Marking // by place: so many tokens satisfy, alone, each inequality that they count in
	shadow  petri.Marking // the cursor with enough for omega
}

func newGoal(condition *predicate.Condition, places int) *goal {
	g := &goal{
		relaxed: &predicate.Condition{Nodes: slices.Clone(condition.Nodes)},
		enough:  make(petri.Marking, places), shadow: make(petri.Marking, places),
	}
	for i := range g.relaxed.Nodes {
		n := &g.relaxed.Nodes[i]
		if n.IsGate() {
			continue
		}
		if n.Sum = slices.DeleteFunc(slices.Clone(n.Sum), func(a petri.Arc) bool { return a.Weight < 0 }); len(n.Sum) == 0 {
			// A gate of no parts is true if it needs none.
			*n = predicate.Node{Need: int(min(max(n.Bound, 0), 1))}
		}
		for _, a := range n.Sum {
			g.enough[a.Place] = max(g.enough[a.Place], min((n.Bound+a.Weight-1)/a.Weight, petri.MaxTokens))
		}
	}
	g.gauge = game.NewGauge(g.relaxed, g.shadow)
	return g
}

// measure returns the distance of the cursor.
func (g *goal) measure(c *cursor) int64 {
	places := c.ungauged.Take()
	for _, p := range places {
		if g.shadow[p] = c.tokens[p]; c.tokens[p] == omega {
			g.shadow[p] = g.enough[p]
		}
	}
	g.gauge.Update(g.shadow, places)
	return g.gauge.Distance()
}

// demands returns tokens for places with omega that satisfy the relaxed condition, which holds where it was last measured.
func (g *goal) demands(omegas placeSet) petri.Marking {
	nodes, demands := g.relaxed.Nodes, make(petri.Marking, len(g.shadow))
	wanted := make([]bool, len(nodes))
	wanted[g.relaxed.Root()] = true
	for id, n := range slices.Backward(nodes) {
		if !wanted[id] {
			continue
		}
		for _, part := range n.Parts {
			if n.Need > 0 && g.gauge.DistanceOf(part) == 0 {
				wanted[part] = true
				n.Need--
			}
		}
		if i := slices.IndexFunc(n.Sum, func(a petri.Arc) bool { return omegas.Has(a.Place) }); i >= 0 {
			demands[n.Sum[i].Place] = g.enough[n.Sum[i].Place]
		}
	}
	return demands
}
