package walk

import (
	"cmp"
	"math"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

// pursuit climbs by means and ends. For a false inequality it takes the cheapest transition that helps,
// for a place that this lacks the cheapest that fills it, and so on down to one that can fire.
// Prices are random and rise with use, so that it does not make the same mistake for ever.
type pursuit struct {
	*climb
	seed   uint64
	spread cost  // of the prices
	bulk   int64 // the most firings to ask for at once

	tolls   []cost   // by transition
	costs   []cost   // by node
	helpers [][]help // by inequality, once needed
	weights []petri.Tokens
	busy    []bool // by place: it is being supplied, or that has failed in this pass
	failed  []petri.Place
}

// help is a transition that raises a sum.
type help struct {
	transition petri.Transition
	gain       float64
}

func (c *climb) newPursuit() *pursuit {
	if c.planner == nil {
		c.planner = newPlanner(c.game)
	}
	r, nodes := &c.random, len(c.condition.Nodes)
	c.work += pace.Work(3*len(c.marking) + len(c.fired) + 5*nodes)
	return &pursuit{
		climb: c, seed: r.next(), spread: choose[cost](r, 0.5, 2, 8, 64), bulk: choose[int64](r, 1, 1, math.MaxInt32, math.MaxInt32),
		tolls: make([]cost, len(c.fired)), costs: make([]cost, nodes), helpers: make([][]help, nodes),
		weights: make([]petri.Tokens, len(c.marking)), busy: make([]bool, len(c.marking)),
	}
}

// pursue plans afresh, follows the plan for as long as it comes nearer, and now and then takes some random steps.
func (c *climb) pursue() {
	p, g, root := c.newPursuit(), c.newGait(uniform), c.condition.Root()
	if p.plan(); p.costs[root] == never {
		return
	}
	c.bestAt = c.work
	fresh := true
	c.run(choose(&c.random, 2, 8, 32), func() bool {
		if !fresh {
			p.plan()
		}
		if fresh = false; p.costs[root] == never {
			return false
		}
		moves := len(c.trail.moves)
		for best := int64(math.MaxInt64); c.best < best && c.hopeful(); p.forgive() {
			best = c.best
			p.satisfy(root)
		}
		if len(c.trail.moves) == moves || c.random.oneIn(8) {
			for n := 1 << c.random.below(4); n > 0 && c.going() && c.step(g); n-- {
				c.assess()
			}
		}
		return true
	})
}

// noise turns a hash into a number from 0 to 1, more often a small one.
func noise(seed uint64) cost {
	x := cost(seed>>40) / (1 << 24)
	return x * x
}

func (p *pursuit) estimate() {
	p.work += p.planner.estimate(p.marking, func(t petri.Transition) cost { return 1 + p.spread*noise(hash(p.seed, t)) + p.tolls[t] })
}

// plan estimates the cost of each node from the marking.
func (p *pursuit) plan() {
	p.estimate()
	for id := range predicate.NodeID(len(p.costs)) {
		n, total := &p.condition.Nodes[id], cost(0)
		switch {
		case p.gauge.DistanceOf(id) == 0:
		case !n.IsGate():
			_, total = p.helper(id)
		case n.Need == 1:
			total = never
			for _, part := range n.Parts {
				total = min(total, p.costs[part])
			}
		case n.Need > len(n.Parts):
			total = never
		default:
			for _, part := range p.cheapest(n) {
				total = min(total+p.costs[part], never)
			}
		}
		if total < never {
			total = min(total*(1+p.spread*noise(hash(^p.seed, id))), never/2)
		}
		p.costs[id] = total
		p.work += pace.Work(10 + 3*len(n.Parts))
	}
}

// cheapest returns as many parts as a gate needs.
func (p *pursuit) cheapest(n *predicate.Node) []predicate.NodeID {
	if n.Need >= len(n.Parts) {
		return n.Parts
	}
	byCost := func(a, b predicate.NodeID) int { return cmp.Compare(p.costs[a], p.costs[b]) }
	if p.work += pace.Work(20 + 4*len(n.Parts)); n.Need == 1 {
		return []predicate.NodeID{slices.MinFunc(n.Parts, byCost)}
	}
	return slices.SortedFunc(slices.Values(n.Parts), byCost)[:n.Need]
}

// helper returns the best transition for a false inequality, and the cost of making that true.
func (p *pursuit) helper(id predicate.NodeID) (best help, least cost) {
	if p.helpers[id] == nil {
		p.helpers[id] = p.findHelpers(p.condition.Nodes[id].Sum)
	}
	least = never
	shortfall := float64(p.gauge.DistanceOf(id))
	for _, h := range p.helpers[id] {
		if c := p.planner.costOf(h.transition); c < least {
			if c += cost(min(shortfall/h.gain, 16)); c < least {
				best, least = h, c
			}
		}
	}
	p.work += pace.Work(3 * len(p.helpers[id]))
	return best, least
}

func (p *pursuit) findHelpers(sum petri.Sum) []help {
	var candidates []petri.Transition
	for _, a := range sum {
		if p.weights[a.Place] = a.Weight; a.Weight > 0 {
			candidates = append(append(candidates, p.game.Net.Places[a.Place].Producers...), p.planner.fillers[a.Place]...)
		} else {
			candidates = append(candidates, p.game.Net.Places[a.Place].Consumers...)
		}
	}
	helpers := []help{}
	for _, t := range candidates {
		gain := 0.0
		for _, a := range p.game.Effect(t) {
			gain += float64(a.Weight) * float64(p.weights[a.Place])
		}
		for _, a := range p.game.Net.Transitions[t].Assign {
			if a.Fills() { // by how much is a guess, unless the places that it reads are empty
				gain += float64(max(a.Constant, 1)) * float64(max(p.weights[a.Place], 0))
			}
		}
		if p.work += pace.Work(10 + 2*len(p.game.Touched(t))); gain > 0 {
			helpers = append(helpers, help{t, gain})
		}
	}
	for _, a := range sum {
		p.weights[a.Place] = 0
	}
	return helpers
}

// satisfy works towards a node, and reports whether all went as planned.
func (p *pursuit) satisfy(id predicate.NodeID) bool {
	n, distance := &p.condition.Nodes[id], p.gauge.DistanceOf(id)
	if p.work += 10; distance == 0 {
		return true
	}
	if !n.IsGate() {
		h, c := p.helper(id)
		return c < never && p.attempt(h.transition, int64(math.Ceil(float64(distance)/h.gain)))
	}
	parts := p.cheapest(n)
	first := p.random.below(len(parts))
	for i := range parts {
		if !p.satisfy(parts[(first+i)%len(parts)]) {
			return false
		}
	}
	return true
}
