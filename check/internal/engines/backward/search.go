package backward

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/heap"
	"github.com/reachsat/reachsat/check/internal/regress"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/memory"
)

// node is a marking, as the cube of all above it, from which a transition covers that of the next node.
type node struct {
	cube  regress.Cube
	next  *node // nil in the target
	step  petri.Transition
	depth int64
}

type search struct {
	*regress.Learner
	query engine.Query
	meter *memory.Meter

	basis    basis
	open     heap.Heap[int64, int32]
	nodes    []*node
	expanded []regress.Cube // for the proof
	found    *node          // that an initial marking covers
	scratch  regress.Cube
}

var errFound = errors.New("an initial marking was found")

// batch is how many cubes of the target are searched from at once. There may be too many to list them all first.
const batch = 1 << 14

func (s *search) run(ctx context.Context, condition *predicate.Condition) (*engine.Answer, error) {
	patience := math.MaxInt
	if !condition.UpwardClosed() {
		// An over-approximation is worth only a short try.
		patience = 4*len(condition.Nodes) + 1000
	}
	err := s.Targets(ctx, condition, regress.Always, patience, func(c regress.Cube) error {
		c = slices.DeleteFunc(c, func(l regress.Literal) bool { return l.Form.Negative() })
		if s.add(c, nil, petri.NoTransition); s.found != nil || s.open.Len() >= batch && !s.query.Shortest {
			return s.saturate(ctx)
		}
		return nil
	})
	if err == nil {
		err = s.saturate(ctx)
	}
	switch {
	case err == nil:
		return s.Unreachable(s.query, s.expanded), nil
	case !errors.Is(err, errFound):
		return nil, err
	}
	var steps trace.Trace
	for n := s.found; n.next != nil; n = n.next {
		steps = append(steps, n.step)
	}
	return s.Witness(ctx, s.query.Predicate, s.found.cube, steps.Steps())
}

func (s *search) saturate(ctx context.Context) error {
	for s.found == nil {
		if err := s.Pay(ctx); err != nil || s.open.Len() == 0 {
			return err
		}
		n := s.nodes[s.open.Pop()]
		// A smaller marking that came later may be further from the target.
		if s.Work += 150; !s.query.Shortest && s.basis.below(n.cube, true, &s.Work) {
			continue
		}
		excluded, err := s.Excludes(ctx, n.cube, regress.Always)
		if err == nil && !excluded {
			err = s.expand(ctx, n)
		}
		if err != nil {
			return err
		}
	}
	return errFound
}

func (s *search) expand(ctx context.Context, n *node) (err error) {
	if s.query.Certify {
		s.expanded = append(s.expanded, n.cube)
	}
	for _, l := range n.cube {
		for _, t := range s.Raisers(l.Form) {
			if !s.Preimages(n.cube, t, &s.scratch, func(before regress.Cube) bool {
				if s.Assigns(t) {
					err = s.Pay(ctx)
				}
				if err == nil && !before.Within(n.cube) && !s.Rejects(before) {
					s.add(before, n, t)
				}
				return err == nil && s.found == nil
			}) {
				return err
			}
		}
	}
	return nil
}

// add opens a node unless one below it is known.
func (s *search) add(c regress.Cube, next *node, step petri.Transition) {
	if s.basis.below(c, false, &s.Work) {
		return
	}
	n := &node{cube: slices.Clone(c), next: next, step: step}
	if next != nil {
		n.depth = next.depth + 1
	}
	s.meter.Charge(96 + n.cube.Bytes() + s.basis.add(c))
	if s.Work += 600; s.MeetsStart(c) {
		s.found = n
	}
	s.open.PushCharged(s.meter, s.priority(n), int32(len(s.nodes)))
	s.nodes = append(s.nodes, n)
}

// priority prefers few tokens, since such markings subsume most, and tokens that are near the start.
func (s *search) priority(n *node) int64 {
	if s.query.Shortest {
		return n.depth
	}
	var distance int64
	for _, l := range n.cube {
		missing := max(0, l.Bound-s.AtStart(l.Form))
		distance += int64(min(missing, 1<<20)) * int64(s.Depths[l.Form.Place()]+tokenCost)
	}
	return distance
}

// tokenCost is what a token counts for, beyond the steps that it takes to make one.
const tokenCost = 4
