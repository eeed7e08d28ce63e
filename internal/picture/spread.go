package picture

import (
	"context"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
)

const (
	rounds = 30 // each of which visits every pair of nodes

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
// The layouts of gonum would do for small nets, but tangle many that have over a hundred nodes.
// The cost is infinite for a single node, or if the context has ended.
func (d Drawing) spreadOut(ctx context.Context, random *rand.Rand) (best Drawing, least float64) {
	if least = math.Inf(1); len(d.nodes) < 2 {
		return best, least
	}
	pairs, arcLength := d.pairs(), shortestArc
	for _, c := range d.captions {
		arcLength = max(arcLength, c.width)
	}
	// A dense or a large graph needs more room.
	arcLength *= min(max(1, 0.8*float64(len(d.arcs))/float64(len(d.nodes)), math.Cbrt(float64(len(d.nodes))/50)), 3)
	for attempt := 0; attempt < min(maxAttempts, 1+spreadEffort/len(pairs)) && ctx.Err() == nil; attempt++ {
		d.centres = relax(len(d.nodes), pairs, random)
		d.separate(pairs, arcLength*[...]float64{1.25, 1.6}[attempt%2])
		flaws := d.connect() + d.chooseSides()
		if cost := d.cost() + crossingCost*float64(flaws); cost < least {
			best, least = d, cost
		}
	}
	return best, least
}

func (g *Graph) pairs() (pairs []pair) {
	neighbours := make([][]int, len(g.nodes))
	for _, a := range g.arcs {
		neighbours[a.from], neighbours[a.to] = append(neighbours[a.from], a.to), append(neighbours[a.to], a.from)
	}
	for from := range g.nodes {
		queue, seen := []pair{{from, from, 0}}, make([]bool, len(g.nodes))
		seen[from] = true
		for i := 0; i < len(queue); i++ {
			for _, next := range neighbours[queue[i].b] {
				if !seen[next] {
					queue, seen[next] = append(queue, pair{from, next, queue[i].arcs + 1}), true
				}
			}
		}
		for other := range g.nodes {
			if !seen[other] { // it is about as far away as the drawing is wide
				queue = append(queue, pair{from, other, 1 + math.Sqrt(float64(len(g.nodes)))})
			}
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
		if round%10 == 0 { // which takes longer than the round
			random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
		}
		for _, p := range pairs {
			apart := centres[p.a] - centres[p.b]
			move := apart * complex(min(1, step/(p.arcs*p.arcs))*(1-p.arcs/max(cmplx.Abs(apart), 1e-9))/2, 0)
			centres[p.a], centres[p.b] = centres[p.a]-move, centres[p.b]+move
		}
	}
	return centres
}

// separate scales the drawing, and pushes overlapping nodes apart until there are none. Where that takes long, it makes more room.
func (d *Drawing) separate(pairs []pair, scale float64) {
	const patience, growth = 5, 1.12
	halves := make([]point, len(d.nodes))
	for n := range halves {
		halves[n] = d.half(n)
	}
	for round, crowded := 0, true; crowded; round++ {
		if crowded = false; round%patience == 0 {
			for n := range d.centres {
				d.centres[n] *= complex(scale, 0)
			}
			scale = growth
		}
		for _, p := range pairs {
			room := arcGap
			if p.arcs == 1 {
				room += 2 * headLength
			}
			a, b := &d.centres[p.a], &d.centres[p.b]
			if zone := (rectangle{*a, halves[p.a] + halves[p.b]}).grown(room); zone.contains(*b) {
				push := (zone.grown(arcGap/2).border(*b) - *b) / 2
				*a, *b, crowded = *a-push, *b+push, true
			}
		}
	}
}

// connect makes each arc straight, or bows it around nodes and clear of other arcs between its ends.
// It returns the flaws: one for each bow, and more for each node that is in the way even so.
func (d *Drawing) connect() (flaws int) {
	taken := map[[2]int][]float64{}
	d.routes = make([]route, len(d.arcs))
	for i := range d.arcs {
		a := &d.arcs[i]
		ends := a.ends()
		from, to := d.centres[ends[0]], d.centres[ends[1]]
		least, chosen := math.MaxInt, 0.0
		for _, bow := range []float64{0, 40, -40, 80, -80, 130, -130} {
			if least == 0 || slices.Contains(taken[ends], bow) {
				continue
			}
			r := d.route(a)
			if bow != 0 {
				r = d.route(a, (from+to)/2+1i*cmplx.Rect(bow, cmplx.Phase(to-from)))
			}
			if count := d.obstacles(a, r.outline(), d.half); count < least {
				least, chosen, d.routes[i] = count, bow, r
			}
		}
		taken[ends], flaws = append(taken[ends], chosen), flaws+len(d.routes[i])-2+3*least
	}
	return flaws
}
