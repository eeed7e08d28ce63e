package pushdown

import (
	"slices"

	"github.com/reachsat/reachsat/frontends/program"
	"github.com/reachsat/reachsat/internal/digraph"
)

// Repeating returns those of some heads that the thread can come back to without returning from their frame.
// Every endless turn visits such a head again and again (Bouajjani, Esparza and Maler, 1997).
func (s *Solo) Repeating(heads []Head) (repeating []Head) {
	for _, h := range heads {
		s.explore(h)
	}
	successors := make([][]int32, len(s.vertices))
	for v := range successors {
		s.system.budget.Use(100, 0)
		for _, l := range s.vertices[v].links {
			successors[v] = append(successors[v], l.to)
		}
	}
	component := digraph.Components(successors)
	for _, h := range heads {
		v := s.index[h]
		if slices.ContainsFunc(successors[v], func(to int32) bool { return component[to] == component[v] }) {
			repeating = append(repeating, h)
		}
	}
	return repeating
}

// Cycle returns the moves from a repeating head back to it, with the fewest links.
func (s *Solo) Cycle(h Head) []program.Move {
	root := s.index[h]
	reachedBy := map[int32]link{}
	for open := []int32{root}; reachedBy[root].step == nil; open = open[1:] {
		for _, l := range s.vertices[open[0]].links {
			if reachedBy[l.to].step == nil {
				reachedBy[l.to], open = l, append(open, l.to)
			}
		}
	}
	path := []link{reachedBy[root]}
	for v := path[0].from; v != root; v = reachedBy[v].from {
		path = append(path, reachedBy[v])
	}
	slices.Reverse(path)
	return s.moves(path, map[exit][]program.Move{})
}

// moves spells out a path. It shares the moves of equal calls, since there can be exponentially many.
func (s *Solo) moves(path []link, calls map[exit][]program.Move) (moves []program.Move) {
	for _, l := range path {
		if moves = append(moves, l.step.Move()); l.callee == nil {
			continue
		}
		if calls[*l.callee] == nil {
			var body []link
			for e := *l.callee; e.vertex != returned; e.vertex = s.returns[e].to {
				body = append(body, s.returns[e])
			}
			calls[*l.callee] = s.moves(body, calls)
		}
		moves = append(moves, program.Move{Repeat: &program.Repeat[program.Move]{Times: 1, Body: calls[*l.callee]}})
	}
	return moves
}
