package explicit

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// sweep tests the states of a space, in order, against many queries at once.
type sweep struct {
	*space
	board      engine.Board
	conditions []*predicate.Condition
	queries    []int // by condition
	deadlocks  []int // queries that need no condition
	settled    []bool
	left       int   // how many are not known to be settled
	holding    []int // in the current state
	monitor    *game.Monitor
	changed    markings.Changes
}

const (
	// sweptUnbounded is how many states of an unbounded net a sweep tests, as it can never refute a query there.
	sweptUnbounded = 1 << 14

	// reviewStates is how often a sweep asks which queries are still open.
	reviewStates = 1 << 12
)

// Sweep implements [engine.Sweeper].
func (e *Engine) Sweep(ctx context.Context, queries []engine.Query, board engine.Board) error {
	if e.net.OpenStart {
		return engine.ErrOpenStart
	}
	return e.sweep(ctx, queries, board, math.MaxInt32)
}

// sweep tests at most so many states, unless all are known.
func (e *Engine) sweep(ctx context.Context, queries []engine.Query, board engine.Board, most markings.ID) error {
	if e.tooLarge != nil {
		return e.tooLarge
	}
	s := &sweep{space: e.space(false), board: board, settled: make([]bool, len(queries)), changed: markings.NewChanges(len(e.net.Places))}
	next := markings.ID(math.MaxInt32)
	for i, query := range queries {
		if err := s.poll(ctx); err != nil {
			return err
		}
		if s.take(i, query) {
			next = min(next, e.swept[query.Predicate])
		}
	}
	if next == math.MaxInt32 {
		return nil
	}
	next, err := s.run(ctx, next, most)
	for _, i := range s.open() {
		e.swept[queries[i].Predicate] = max(e.swept[queries[i].Predicate], next)
	}
	return e.dropIfFull(err)
}

// dropIfFull gives up the space of all states if that has filled the memory, so that other searches can go on.
func (e *Engine) dropIfFull(err error) error {
	if errors.Is(err, memory.ErrLimit) {
		e.spaces[false].Release()
		delete(e.spaces, false)
		e.tooLarge = err
	}
	return err
}

func (s *sweep) take(i int, query engine.Query) bool {
	if !s.board.Open(i) || query.Witnesses > 1 {
		return false
	}
	if s.work += pace.Microsecond; query.Deadlock && query.Predicate.Plain() {
		s.deadlocks = append(s.deadlocks, i)
		return true
	}
	condition, err := query.Condition()
	if err == nil {
		s.conditions, s.queries = append(s.conditions, condition), append(s.queries, i)
		s.work += pace.Work(100 * len(condition.Nodes))
	}
	return err == nil
}

func (s *sweep) isOpen(query int) bool {
	s.settled[query] = s.settled[query] || !s.board.Open(query)
	return !s.settled[query]
}

func (s *sweep) open() (queries []int) {
	for _, query := range slices.Concat(s.queries, s.deadlocks) {
		if s.work += 20; s.isOpen(query) {
			queries = append(queries, query)
		}
	}
	return queries
}

// run tests the states from one on, and returns the first that it has not tested.
func (s *sweep) run(ctx context.Context, id, most markings.ID) (markings.ID, error) {
	s.watcher = &s.changed
	defer func() { s.watcher = nil }()
	for ; id < most || s.exhausted(); id++ {
		if exists, err := s.reach(ctx, id); err != nil {
			return id, err
		} else if !exists {
			for _, query := range s.open() {
				s.board.Settle(query, &engine.Answer{})
			}
			return id, nil
		}
		s.visit(id)
		if s.test(id); s.left == 0 {
			return id + 1, nil
		}
		err := s.poll(ctx)
		if err == nil && id >= sweptUnbounded {
			err = s.hopeless(sweptUnbounded)
		}
		// Expanding the state now, while it is current, saves a second visit.
		if err == nil && id == s.expanded && s.Len() < most {
			err = s.step(ctx)
		}
		if err != nil {
			return id + 1, err
		}
	}
	return id, nil
}

func (s *sweep) test(id markings.ID) {
	s.holding = s.holding[:0]
	if s.monitor == nil || id%reviewStates == 0 {
		s.review()
	}
	for _, i := range s.monitor.Update(s.tokens(), s.changed.Take()) {
		s.holding = append(s.holding, s.queries[i])
	}
	if len(s.deadlocks) > 0 && len(s.enabled()) == 0 {
		s.holding = append(s.holding, s.deadlocks...)
	}
	s.work += pace.Work(s.monitor.Work())
	for _, query := range s.holding {
		if s.settled[query] {
			continue
		}
		if s.board.Open(query) {
			s.board.Settle(query, engine.Reached(s.TraceTo(id).Script()))
		}
		s.settled[query] = true
		s.left--
	}
}

// review stops watching closed queries, once they are enough to pay for a new monitor.
func (s *sweep) review() {
	if s.left = len(s.open()); s.monitor != nil && 8*s.left > 7*(len(s.queries)+len(s.deadlocks)) {
		return
	}
	kept := 0
	for i, query := range s.queries {
		if !s.settled[query] {
			s.queries[kept], s.conditions[kept] = query, s.conditions[i]
			kept++
		}
	}
	s.queries, s.conditions = s.queries[:kept], s.conditions[:kept]
	s.deadlocks = slices.DeleteFunc(s.deadlocks, func(query int) bool { return s.settled[query] })
	s.monitor = game.NewMonitor(s.conditions, s.tokens())
	for i, query := range s.queries {
		if s.monitor.Holds(i) {
			s.holding = append(s.holding, query)
		}
	}
}
