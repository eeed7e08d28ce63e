package regress

import (
	"context"
	"math"
	"slices"

	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

// Targets splits a condition into cubes, and visits those that the facts of a level do not refute, until visit
// returns an error. A visit may keep its cube and may add facts; a cube that they then refute cuts the search short.
// Even in a monotone space, the cubes have the condition's upper bounds on single places.
func (f *Facts) Targets(ctx context.Context, c *predicate.Condition, level Level, visit func(Cube) error) error {
	s := splitter{Facts: f, ctx: ctx, nodes: c.Nodes, at: level, visit: visit}
	s.search(0, s.require(task{c.Root(), 0, c.Nodes[c.Root()].Need, 0}, nil))
	return s.err
}

// splitter is a depth-first search with conflict-directed backjumping. A depth stands for the choice made there.
type splitter struct {
	*Facts
	ctx   context.Context
	nodes []predicate.Node
	at    Level
	visit func(Cube) error
	err   error

	path   Cube    // the literals that were chosen, in that order
	depths []int32 // by literal
	trails []int   // the length of the trail after each literal that is applied to the facts
}

// task is a choice that is still to be made: need parts of a gate, from some position on, or a case of an inequality.
type task struct {
	node       predicate.NodeID
	from, need int
	depth      int32 // that brought it in
}

// culprits is the sorted depths whose choices together leave nothing to visit.
type culprits []int32

func (s *splitter) choose(literals Cube, depth int32) {
	for _, l := range literals {
		s.path, s.depths = append(s.path, l), append(s.depths, depth)
	}
}

func (s *splitter) retract(length int) {
	s.path, s.depths, s.trails = s.path[:length], s.depths[:length], s.trails[:min(length, len(s.trails))]
}

// require chooses what leaves no choice, and adds the rest to the tasks.
func (s *splitter) require(t task, tasks []task) []task {
	n := &s.nodes[t.node]
	switch s.Work += 20; {
	case len(n.Sum) == 1:
		s.choose(Cube{s.literal(n.Inequality)}, t.depth)
	case n.IsGate() && t.need == len(n.Parts)-t.from:
		for _, part := range n.Parts[t.from:] {
			tasks = s.require(task{part, 0, s.nodes[part].Need, t.depth}, tasks)
		}
	case !n.IsGate() || t.need > 0:
		return append(tasks, t)
	}
	return tasks
}

// apply brings the facts in line with the path, literal by literal so that a conflict blames the earliest.
func (s *splitter) apply() (why culprits, consistent bool) {
	if len(s.trails) == 0 || len(s.lower) < len(s.sums) {
		s.begin(s.at)
		s.trails = s.trails[:0]
	} else {
		s.undo(s.trails[len(s.trails)-1])
	}
	for i := len(s.trails); i < len(s.path); i++ {
		if !s.raise(s.path[i], reason{index: s.depths[i]}) || !s.propagate(false) {
			core, _ := s.Explain()
			return slices.Compact(slices.Sorted(slices.Values(core))), false
		}
		s.trails = append(s.trails, len(s.trail))
	}
	return nil, true
}

func (s *splitter) search(depth int32, tasks []task) culprits {
	if s.err = s.Pay(s.ctx); s.err != nil {
		return nil
	}
	if why, consistent := s.apply(); !consistent {
		return why
	}
	if len(tasks) > 0 {
		i := s.mostConstrained(tasks)
		return s.branch(tasks[i], depth+1, slices.Delete(slices.Clone(tasks), i, i+1))
	}
	s.Work += 200
	if s.err, s.trails = s.visit(slices.Clone(s.path).normal()), s.trails[:0]; s.err != nil {
		return nil
	}
	why, consistent := s.apply()
	for d := int32(0); consistent && d <= depth; d++ {
		why = append(why, d)
	}
	return why
}

func (s *splitter) branch(t task, depth int32, tasks []task) culprits {
	all, length := culprits{t.depth}, len(s.path)
	// try reports whether the other options are worth trying.
	try := func(tasks []task) bool {
		why := s.search(depth, tasks)
		if s.retract(length); len(why) == 0 || why[len(why)-1] != depth {
			all = why
			return false
		}
		all = append(all, why[:len(why)-1]...)
		slices.Sort(all)
		all = slices.Compact(all)
		s.Work += 100 + 20*pace.Work(len(all))
		return true
	}
	n := &s.nodes[t.node]
	if !n.IsGate() {
		s.cases(n.Inequality, nil, func(c Cube) bool { s.choose(c, depth); return try(tasks) })
		return all
	}
	options := n.Parts[t.from:max(t.from, len(n.Parts)-t.need+1)]
	first := 0
	if t.need == 1 {
		first = max(0, slices.IndexFunc(options, func(part predicate.NodeID) bool { return s.verdict(part) > 0 }))
	}
	for k := range options {
		i := (first + k) % len(options)
		rest := s.require(task{t.node, t.from + i + 1, t.need - 1, depth}, slices.Clip(tasks))
		if !try(s.require(task{options[i], 0, s.nodes[options[i]].Need, depth}, rest)) {
			break
		}
	}
	return all
}

// verdict is 1 or -1 for a bound on one place that is known to hold or to fail, and otherwise 0.
func (s *splitter) verdict(node predicate.NodeID) int {
	if n := &s.nodes[node]; len(n.Sum) == 1 {
		if l := s.literal(n.Inequality); s.holds(l) {
			return 1
		} else if s.fails(l) {
			return -1
		}
	}
	return 0
}

// mostConstrained returns the task with the fewest options that may work.
func (s *splitter) mostConstrained(tasks []task) (best int) {
	fewest := math.MaxInt
	for i, t := range tasks {
		n := &s.nodes[t.node]
		options := len(n.Sum)
		for _, part := range n.Parts[t.from:] {
			v := s.verdict(part)
			if s.Work += 15; v > 0 && t.need == 1 {
				options = math.MaxInt - 1
				break
			}
			options += min(v+1, 1)
		}
		if options < fewest {
			best, fewest = i, options
		}
		if s.Work += 15; fewest <= 1 {
			break
		}
	}
	return best
}
