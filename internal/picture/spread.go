package picture

import (
	"context"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
)

const (
	maxSpread = 250 // nodes; each round of an attempt visits every pair
	rounds    = 40

	// spreadEffort is how many pairs of nodes all attempts together may have.
	spreadEffort = 60_000

	shortestArc = 58.0
)

// pair is two nodes, and how many arcs apart they are.
type pair struct {
	a, b int
	arcs float64
}

// spreadOut places nodes as far apart as they are in the graph, which shows what layers cannot: that processes form a ring.
// The cost is infinite if that does not suit the graph.
func (d Drawing) spreadOut(ctx context.Context, random *rand.Rand) (best Drawing, least float64) {
	if least = math.Inf(1); d.flows || len(d.nodes) > maxSpread {
		return best, least
	}
	pairs, widest := d.pairs(), 0.0
	for _, c := range d.captions {
		widest = max(widest, c.width)
	}
	for attempt := 0; len(pairs) > 0 && attempt < min(maxAttempts, 1+spreadEffort/len(pairs)) && ctx.Err() == nil; attempt++ {
		// The first attempts, which are all that a large graph gets, leave room for long names.
		arcLength := max(shortestArc, widest) * [...]float64{1.4, 1.7, 1.2, 1}[attempt%4]
		if d.centres = relax(len(d.nodes), pairs, random); !d.separate(pairs, arcLength) {
			continue
		}
		d.connect()
		cost := d.cost(func(_, _ point) float64 { return 0 })
		for i, r := range d.routes {
			cost += 3 * crossingCost * float64(d.obstacles(&d.arcs[i], r.outline(), d.half))
		}
		if cost += crossingCost * float64(d.chooseSides()); cost < least {
			best, least = d, cost
		}
	}
	return best, least
}

// pairs returns none unless the graph is connected.
func (g *Graph) pairs() (pairs []pair) {
	neighbours := make([][]int, len(g.nodes))
	for _, a := range g.arcs {
		neighbours[a.from], neighbours[a.to] = append(neighbours[a.from], a.to), append(neighbours[a.to], a.from)
	}
	for from := range g.nodes {
		queue, seen := []pair{{from, from, 0}}, map[int]bool{from: true}
		for i := 0; i < len(queue); i++ {
			for _, next := range neighbours[queue[i].b] {
				if !seen[next] {
					queue, seen[next] = append(queue, pair{from, next, queue[i].arcs + 1}), true
				}
			}
		}
		if len(queue) < len(g.nodes) {
			return nil
		}
		pairs = append(pairs, slices.DeleteFunc(queue, func(p pair) bool { return p.b <= from })...)
	}
	return pairs
}

// relax minimises stress by stochastic gradient descent: pair by pair, in ever smaller steps. An arc is about 1 long.
func relax(nodes int, pairs []pair, random *rand.Rand) []point {
	centres := make([]point, nodes)
	for i := range centres {
		centres[i] = complex(random.Float64(), random.Float64())
	}
	const lastStep = 0.02
	firstStep := float64(nodes)
	for round := range rounds {
		step := firstStep * math.Pow(lastStep/firstStep, float64(round)/(rounds-1))
		random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
		for _, p := range pairs {
			apart := centres[p.a] - centres[p.b]
			move := apart * complex(min(1, step/(p.arcs*p.arcs))*(1-p.arcs/max(cmplx.Abs(apart), 1e-9))/2, 0)
			centres[p.a], centres[p.b] = centres[p.a]-move, centres[p.b]+move
		}
	}
	return centres
}

// separate enlarges the drawing and pushes overlapping nodes apart. It reports whether all are clear of each other then.
func (d *Drawing) separate(pairs []pair, arcLength float64) (apart bool) {
	for n := range d.centres {
		d.centres[n] *= complex(arcLength, 0)
	}
	for round := 0; round < rounds && !apart; round++ {
		apart = true
		for _, p := range pairs {
			room := arcGap
			if p.arcs == 1 {
				room += 2 * headLength
			}
			a, b := &d.centres[p.a], &d.centres[p.b]
			if zone := (rectangle{*a, d.half(p.a) + d.half(p.b)}).grown(room); zone.contains(*b) {
				push := (zone.grown(2).border(*b) - *b) / 2
				*a, *b, apart = *a-push, *b+push, false
			}
		}
	}
	return apart
}

// connect makes every arc straight, but bows those that join the same nodes as an earlier one.
func (d *Drawing) connect() {
	earlier := map[[2]int]int{}
	d.routes = make([]route, len(d.arcs))
	for i, a := range d.arcs {
		from, to, ends := d.centres[a.from], d.centres[a.to], a.ends()
		if d.routes[i] = (route{from, to}); earlier[ends] > 0 {
			bow := complex(0, 0.3*float64(earlier[ends])) * (d.centres[ends[0]] - d.centres[ends[1]])
			d.routes[i] = route{from, (from+to)/2 + bow, to}
		}
		earlier[ends]++
	}
}
