// Package vassbtest draws random systems and explores them by brute force, for tests. It shares nothing
// with the reductions or the interpreter.
package vassbtest

import (
	"maps"
	"slices"

	"github.com/reachsat/reachsat/frontends/semilinear"
	"github.com/reachsat/reachsat/frontends/vassb"
)

// The largest systems that can be explored, and how far.
const (
	maxAxes     = 3
	maxPeriods  = 3 // in one balloon
	maxTokens   = 12
	maxBalloons = 4
)

type contents [maxAxes]int64

func (c contents) plus(v semilinear.Vector) contents {
	for _, e := range v {
		c[e.Axis] += e.Count
	}
	return c
}

type balloon struct {
	state vassb.BalloonState
	holds contents
}

// configuration has its balloons as positions from 1 in the graph's kinds, in decreasing order, and then zeros.
type configuration struct {
	state    vassb.State
	counters contents
	balloons [maxBalloons + 1]int
}

// stocks counts what fairness speaks of: counter c as -1-c, and each kind of balloon.
func (c configuration) stocks() map[int]int64 {
	stocks := map[int]int64{}
	for i, n := range c.counters {
		if n > 0 {
			stocks[-1-i] = n
		}
	}
	for _, kind := range c.balloons {
		if kind > 0 {
			stocks[kind]++
		}
	}
	return stocks
}

type arc struct {
	from, to int
	serves   []int // stocks
}

// Graph is some of the configurations of a system, and the steps between them.
type Graph struct {
	Complete bool // nothing was left out

	system *vassb.System
	kinds  []balloon
	nodes  []configuration
	known  map[configuration]int
	out    [][]arc
	parent []arc
}

// Explore visits so many configurations at most, breadth first. There are at most three counters of each sort.
func Explore(s *vassb.System, limit int) *Graph {
	g := &Graph{Complete: true, system: s, kinds: []balloon{{state: -1}}, known: map[configuration]int{}}
	start := configuration{state: s.Start, counters: contents{}.plus(s.Initial)}
	g.nodes, g.known[start], g.out, g.parent = []configuration{start}, 0, [][]arc{nil}, []arc{{}}
	for from := 0; from < len(g.nodes); from++ {
		g.successors(g.nodes[from], func(next configuration, serves ...int) {
			slices.SortFunc(next.balloons[:], func(a, b int) int { return b - a })
			to, known := g.known[next]
			if !known && (len(g.nodes) == limit || next.balloons[maxBalloons] > 0 || slices.Max(next.counters[:]) > maxTokens) {
				g.Complete = false
				return
			}
			if !known {
				to, g.known[next] = len(g.nodes), len(g.nodes)
				g.nodes, g.out, g.parent = append(g.nodes, next), append(g.out, nil), append(g.parent, arc{from, to, serves})
			}
			g.out[from] = append(g.out[from], arc{from, to, serves})
		})
	}
	return g
}

func (g *Graph) kind(b balloon) int {
	if !slices.Contains(g.kinds, b) {
		g.kinds = append(g.kinds, b)
	}
	return slices.Index(g.kinds, b)
}

func (g *Graph) successors(c configuration, visit func(next configuration, serves ...int)) {
	for _, e := range g.system.Edges {
		if e.From != c.state {
			continue
		}
		next := c
		switch next.state = e.To; e.Action {
		case vassb.Add:
			var serves []int
			for _, change := range e.Change {
				if change.Count < 0 {
					serves = append(serves, -1-change.Axis)
				}
			}
			if next.counters = c.counters.plus(e.Change); slices.Min(next.counters[:]) >= 0 {
				visit(next, serves...)
			}
		case vassb.Inflate:
			for _, l := range e.Contents {
				g.Complete = g.Complete && len(l.Periods) == 0
				members(contents{}.plus(l.Base), l.Periods, maxPeriods, func(holds contents) {
					next.balloons[maxBalloons] = g.kind(balloon{e.After, holds})
					visit(next)
				})
			}
		default:
			for i, kind := range c.balloons {
				if b, next := g.kinds[kind], next; b.state == e.Before {
					if next.balloons[i] = 0; e.Action == vassb.Deflate {
						next.counters[e.Into] += b.holds[e.Source]
						b.state, b.holds[e.Source] = e.After, 0
						next.balloons[i] = g.kind(b)
					}
					visit(next, kind)
				}
			}
		}
	}
}

func members(sum contents, periods []semilinear.Vector, left int, visit func(contents)) {
	visit(sum)
	for i := 0; i < len(periods) && left > 0; i++ {
		members(sum.plus(periods[i]), periods[i:], left-1, visit)
	}
}

// Violates reports whether the graph shows a violation. If it does not and is complete, the property holds.
func (g *Graph) Violates(p vassb.Property) bool {
	if p == vassb.Reachability {
		return slices.ContainsFunc(g.nodes, func(c configuration) bool {
			return c.balloons[0] == 0 && slices.ContainsFunc(g.system.Targets, func(t vassb.Target) bool {
				return t.State == c.state && t.Where.Holds(c.counters[:])
			})
		})
	}
	all := map[int]bool{}
	for n := range g.nodes {
		all[n] = true
	}
	return g.cycles(all, p == vassb.FairTermination) || g.grows(p == vassb.FairTermination)
}

// served reports whether some steps serve all that a configuration has.
func (g *Graph) served(n int, arcs map[int]bool) bool {
	return !slices.ContainsFunc(slices.Collect(maps.Keys(g.nodes[n].stocks())), func(stock int) bool { return !arcs[stock] })
}
