package schedule

import (
	"math/rand/v2"
	"slices"

	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// Limits of the search.
const (
	maxSteps    = 1 << 20
	maxDeadEnds = 1 << 16
	maxSearch   = 500 * pace.Millisecond
)

// choice is a step of the search, whose options are the transitions from one on, in rotation.
type choice struct {
	from  petri.Transition
	taken petri.Transition // or NoTransition
	only  bool             // no other need be tried
}

// search tries all orders of single firings, depth first. Taking the transitions in rotation keeps
// all parts of the net moving.
func (s *scheduler) search() (trace.Steps, error) {
	s.restart()
	// What has fired fixes the marking but for assignments, so a hash identifies a dead end. A collision can only lose a run.
	random, hashes, total := rand.NewPCG(1, 2), make([]uint64, len(s.counts)), int64(0)
	for _, t := range s.support {
		if hashes[t], total = random.Uint64(), total+min(s.counts[t], maxSteps); total >= maxSteps {
			return nil, ErrNoRun
		}
	}
	deadEnds, fired, effort := map[uint64]bool{}, uint64(0), maxSearch
	var path []choice
	for c := (choice{taken: petri.NoTransition}); s.unfinished > 0; {
		key, work := s.key(fired)
		work += pace.Work(100 + s.state.Work())
		if c.only || deadEnds[key] {
			c.taken = petri.NoTransition
		} else {
			work += s.advance(&c)
		}
		if c.taken == petri.NoTransition {
			if deadEnds[key] = true; len(path) == 0 || len(deadEnds) > maxDeadEnds || effort < 0 {
				return nil, ErrNoRun
			}
			path, c = path[:len(path)-1], path[len(path)-1]
			s.state.Undo(c.taken)
			s.count(c.taken, -1)
			fired -= hashes[c.taken]
		} else if s.state.Fire(c.taken) {
			s.count(c.taken, 1)
			fired += hashes[c.taken]
			path, c = append(path, c), choice{from: c.taken + 1, taken: petri.NoTransition}
		}
		if err := pace.Spend(s.ctx, work); err != nil {
			return nil, err
		}
		effort -= work
	}
	steps := make(trace.Steps, len(path))
	for i, c := range path {
		steps[i].Transition = c.taken
	}
	return steps, nil
}

func (s *scheduler) key(fired uint64) (uint64, pace.Work) {
	if !s.net.Assignments {
		return fired, 0
	}
	for _, tokens := range s.state.Marking() {
		fired = (fired ^ fired>>29 ^ uint64(tokens)) * 0x9e3779b97f4a7c15
	}
	return fired, pace.Work(2 * len(s.net.Places))
}

// advance takes the next option of a choice, if there is one.
func (s *scheduler) advance(c *choice) (work pace.Work) {
	rank := func(t petri.Transition) uint32 { return uint32(t - c.from) }
	tried := c.taken
	c.taken = petri.NoTransition
	for _, t := range s.state.Enabled() {
		if work += 30; tried == petri.NoTransition && s.harmless(t) {
			c.taken, c.only = t, true
			break
		}
		if (tried == petri.NoTransition || rank(t) > rank(tried)) && (c.taken == petri.NoTransition || rank(t) < rank(c.taken)) {
			c.taken = t
		}
	}
	return work
}

// harmless reports whether t can disable no other that has firings left. Then, if there is an order, one begins with t.
func (s *scheduler) harmless(t petri.Transition) bool {
	const fewConsumers = 32 // more take too long to ask
	if s.net.Inhibitors || s.net.Assignments {
		return false
	}
	return !slices.ContainsFunc(s.game.Effect(t), func(a petri.Arc) bool {
		rivals := s.net.Places[a.Place].Consumers
		return a.Weight < 0 && (len(rivals) > fewConsumers ||
			slices.ContainsFunc(rivals, func(u petri.Transition) bool { return u != t && s.left[u] > 0 }))
	})
}
