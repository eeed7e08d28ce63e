// Package threaded decides the properties of thread programs by brute force, and draws random programs, for tests.
// It shares only the syntax tree with the interpreter and the reductions.
package threaded

import (
	"math/rand/v2"
	"slices"

	"github.com/reachsat/reachsat/frontends/program"
)

// Findings are what brute force knows of a program.
type Findings struct {
	// Witnesses has, by property, a run that violates it, or nil if none was found.
	Witnesses [3]*program.Schedule
	// Exact says that every configuration was seen, so that a property without a witness holds.
	Exact bool
}

// Violated reports whether a property is known to be violated.
func (f Findings) Violated(p program.Property) bool { return f.Witnesses[p] != nil }

// Holds reports whether a property is known to hold.
func (f Findings) Holds(p program.Property) bool { return f.Exact && f.Witnesses[p] == nil }

// Explore looks at so many configurations, the smallest first; a thousand take a few milliseconds. If there are
// more, it also looks for loops in which the pool or a stack grows, among those and along random runs.
func Explore(p *program.Program, k, limit int) Findings {
	g := newGraph(p, k)
	s := &search{graph: g, ends: ends{semantics: &g.semantics, of: map[head]map[int]bool{}}}
	edges := s.explore(limit)
	for _, property := range []program.Property{program.Termination, program.FairTermination} {
		cycle := s.cycleOfTurns(edges, property == program.FairTermination)
		if cycle == nil {
			cycle = s.cycleInTurn(edges, property == program.FairTermination)
		}
		if cycle != nil {
			s.found(property, pathTo(cycle[0].from), cycle)
		}
	}
	if s.Exact {
		return s.Findings
	}
	for _, e := range edges {
		if e.to.parent == e {
			s.lookForLoops(pathTo(e.to))
		}
	}
	for random, walks := rand.New(rand.NewPCG(1, 2)), limit/walkLength; walks > 0; walks-- {
		s.walk(random)
	}
	return s.Findings
}

type search struct {
	*graph
	ends ends
	Findings
}

func (s *search) found(p program.Property, stem, loop []*edge) {
	if s.Witnesses[p] == nil {
		s.Witnesses[p] = s.schedule(stem, loop)
	}
}

func (s *search) isTrapped(n *node) bool {
	return s.ends.trapped(n.shared, s.kinds.items[n.running].stack)
}

// explore returns the edges of the nodes that it expands, but for those that fail.
func (s *search) explore(limit int) (edges []*edge) {
	bySize := [][]*node{s.nodes.items[:1:1]}
	for range limit {
		size := slices.IndexFunc(bySize, func(nodes []*node) bool { return len(nodes) > 0 })
		if s.Exact = size < 0; s.Exact {
			break
		}
		n := bySize[size][0]
		bySize[size] = bySize[size][1:]
		for _, e := range s.expand(n) {
			if e.to == nil {
				s.found(program.Assertions, append(pathTo(n), e), nil)
			} else if edges = append(edges, e); e.to.parent == e {
				size := s.size(e.to)
				bySize = append(bySize, make([][]*node, max(0, size+1-len(bySize)))...)
				bySize[size] = append(bySize[size], e.to)
			}
		}
	}
	return edges
}

const walkLength = 100

// walk follows a random run that seldom preempts, and in which each kind tends to get its turn.
func (s *search) walk(random *rand.Rand) {
	var path []*edge
	lastServed, patience := map[int]int{}, 2+random.IntN(12)
	for n := s.nodes.items[0]; len(path) < walkLength && len(s.expand(n)) > 0; {
		e := n.edges[random.IntN(len(n.edges))]
		for range patience {
			other := n.edges[random.IntN(len(n.edges))]
			if e.outcome == nil || patience%2 == 0 && lastServed[other.resumes] < lastServed[e.resumes] {
				e = other
			}
		}
		if path, n = append(path, e), e.to; n == nil {
			s.found(program.Assertions, path, nil)
			return
		}
		lastServed[e.resumes] = len(path)
		s.lookForLoops(path)
	}
}

// lookForLoops tries each end of a path as a loop.
func (s *search) lookForLoops(path []*edge) {
	end := path[len(path)-1].to
	for i, lowest := len(path)-1, len(path)+1; i >= 0 && !s.Violated(program.FairTermination); i-- {
		from, repeats := path[i].from, false
		switch {
		case end.running == nobody:
			repeats = from.running == nobody && covers(end.pending, from.pending)
		case from.running == nobody:
			return
		default:
			then, now := s.kinds.items[from.running], s.kinds.items[end.running]
			lowest = min(lowest, len(then.stack), len(now.stack))
			repeats = then.top() == now.top() && len(then.stack) == lowest
		}
		if repeats && from.shared == end.shared {
			if s.found(program.Termination, path[:i], path[i:]); s.isFair(path[i:], end) {
				s.found(program.FairTermination, path[:i], path[i:])
			}
		}
	}
}

func (s *search) isFair(loop []*edge, end *node) bool {
	starved := slices.DeleteFunc(slices.Clone(end.pending), func(id int) bool {
		return slices.ContainsFunc(loop, func(e *edge) bool { return e.resumes == id })
	})
	for _, e := range loop {
		if (e.from.running == nobody || end.running != nobody) && len(s.ready(starved, e.from)) > 0 {
			return false
		}
	}
	return end.running == nobody || s.isTrapped(end)
}

// covers compares sorted multisets.
func covers(more, fewer []int) bool {
	for _, id := range more {
		if len(fewer) > 0 && id == fewer[0] {
			fewer = fewer[1:]
		}
	}
	return len(fewer) == 0
}
