package regress

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

// ErrTangled says that a condition has led into too many dead ends.
var ErrTangled = errors.New("the target has too many cases")

// Targets splits a condition into cubes, and visits those that the facts of a level do not refute, until visit
// returns an error. A visit may keep its cube and may add facts; a cube that they then refute cuts the search short.
// Patience is how many dead ends it accepts.
// Even in a monotone space, the cubes have the condition's upper bounds on single places.
func (f *Facts) Targets(ctx context.Context, c *predicate.Condition, level Level, patience int, visit func(Cube) error) error {
	s := splitter{Facts: f, ctx: ctx, nodes: c.Nodes, at: level, patience: patience, visit: visit, failures: make([]float64, len(c.Nodes))}
	s.require(s.whole(c.Root(), 0))
	s.search(0)
	return s.err
}

// splitter is a depth-first search with conflict-directed backjumping. A depth stands for the choice made there.
type splitter struct {
	*Facts
	ctx      context.Context
	nodes    []predicate.Node
	patience int
	at       Level
	Level
	visit func(Cube) error
	err   error

	tasks    []task
	failures []float64 // by node: how many of its options have led nowhere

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

func (s *splitter) whole(node predicate.NodeID, depth int32) task {
	return task{node, 0, s.nodes[node].Need, depth}
}

func (s *splitter) choose(literals Cube, depth int32) {
	for _, l := range literals {
		s.path, s.depths = append(s.path, l), append(s.depths, depth)
	}
}

func (s *splitter) retract(length int) {
	s.path, s.depths, s.trails = s.path[:length], s.depths[:length], s.trails[:min(length, len(s.trails))]
}

// require chooses what leaves no choice, and adds the rest to the tasks.
func (s *splitter) require(t task) {
	n := &s.nodes[t.node]
	switch s.Work += 20; {
	case len(n.Sum) == 1:
		s.choose(Cube{s.literal(n.Inequality)}, t.depth)
	case n.IsGate() && t.need == len(n.Parts)-t.from:
		for _, part := range n.Parts[t.from:] {
			s.require(s.whole(part, t.depth))
		}
	case !n.IsGate() || t.need > 0:
		s.tasks = append(s.tasks, t)
	}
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

func (s *splitter) search(depth int32) culprits {
	if s.err = s.Pay(s.ctx); s.err != nil {
		return nil
	}
	if why, consistent := s.apply(); !consistent {
		if s.patience--; s.patience < 0 {
			s.err = ErrTangled
			return nil
		}
		return why
	}
	if last := len(s.tasks) - 1; last >= 0 {
		i := s.mostConstrained()
		t := s.tasks[i]
		s.tasks[i], s.tasks = s.tasks[last], s.tasks[:last]
		why := s.branch(t, depth+1)
		s.tasks = append(s.tasks, t)
		s.tasks[i], s.tasks[last] = t, s.tasks[i]
		return why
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

func (s *splitter) branch(t task, depth int32) culprits {
	all, length, pending := culprits{t.depth}, len(s.path), len(s.tasks)
	// try reports whether the other options are worth trying.
	try := func() bool {
		why := s.search(depth)
		s.tasks = s.tasks[:pending]
		if s.retract(length); len(why) == 0 || why[len(why)-1] != depth {
			all = why
			return false
		}
		s.failures[t.node]++
		all = append(all, why[:len(why)-1]...)
		slices.Sort(all)
		all = slices.Compact(all)
		s.Work += 100 + 20*pace.Work(len(all))
		return true
	}
	n := &s.nodes[t.node]
	if !n.IsGate() {
		s.cases(n.Inequality, nil, nil, func(c Cube) bool { s.choose(c, depth); return try() })
		return all
	}
	options := n.Parts[t.from:max(t.from, len(n.Parts)-t.need+1)]
	first := 0
	if t.need == 1 {
		first = max(0, slices.IndexFunc(options, func(part predicate.NodeID) bool { return s.verdict(part, 1) > 0 }))
	}
	for k := range options {
		i := (first + k) % len(options)
		s.require(task{t.node, t.from + i + 1, t.need - 1, depth})
		if s.require(s.whole(options[i], depth)); !try() {
			break
		}
	}
	return all
}

// verdict is 1 or -1 for a node that is known to hold or to fail, and otherwise 0. It looks only at bounds on
// single places, and at gates down to some depth.
func (s *splitter) verdict(node predicate.NodeID, depth int) int {
	n := &s.nodes[node]
	if s.Work += 30; len(n.Sum) == 1 {
		if l := s.literal(n.Inequality); s.holds(l) {
			return 1
		} else if s.fails(l) {
			return -1
		}
	}
	if !n.IsGate() || depth == 0 {
		return 0
	}
	switch holding, possible := s.count(n.Parts, depth-1); {
	case holding >= n.Need:
		return 1
	case possible < n.Need:
		return -1
	}
	return 0
}

func (s *splitter) count(parts []predicate.NodeID, depth int) (holding, possible int) {
	for _, part := range parts {
		v := s.verdict(part, depth)
		holding, possible = holding+max(v, 0), possible+min(v+1, 1)
	}
	return holding, possible
}

// mostConstrained returns the task with the fewest options for its failures (Boussemart and others, 2004).
func (s *splitter) mostConstrained() (best int) {
	least := math.Inf(1)
	for i, t := range slices.Backward(s.tasks) {
		n := &s.nodes[t.node]
		holding, options := s.count(n.Parts[t.from:], 1)
		if n.IsGate() && (options <= t.need || holding >= t.need) {
			return i
		}
		if score := float64(options+len(n.Sum)) / (1 + s.failures[t.node]); score < least {
			best, least = i, score
		}
	}
	return best
}
