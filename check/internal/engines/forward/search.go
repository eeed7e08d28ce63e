package forward

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/check/internal/stubborn"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// search builds a tree of omega-markings towards an upward-closed goal. A node that another covers is closed, but its
// descendants stay, which keeps the search complete in any order (Valmari and Hansen, "Old and new algorithms for
// minimal coverability sets"). Stubborn sets keep it so: a node that can reach the goal has a successor that is a step
// nearer, and whatever covers that is no farther.
type search struct {
	library *library
	cursor
	tree
	agenda  agenda
	goal    *goal
	chooser *stubborn.Chooser
	random  *rand.Rand

	balance *markings.Balance
	body    trace.Trace
	applied []*pump // since the last node
	steps   []petri.Transition

	spent pace.Work
}

func newSearch(l *library, goal *goal, meter *memory.Meter) *search {
	places := len(l.game.Net.Places)
	s := &search{
		library: l, cursor: newCursor(l.game), goal: goal, chooser: l.dependencies.For(goal.relaxed, goal.gauge),
		random: rand.New(rand.NewPCG(1, 1)), balance: markings.NewBalance(places),
		tree: tree{strata: map[string]*stratum{}, tested: l.tested, index: index{
			meter: meter.Part(), withOmega: make([]column, places), atLevel: make([][]column, places),
		}},
	}
	s.chooser.TreatAsEndless(omega)
	s.work += pace.Work(100*places + 50*len(l.game.Net.Transitions))
	return s
}

var errNoOmega = errors.New("it found no place that is unbounded")

// next returns a new node, with the cursor there, or nil once every node is closed.
func (s *search) next(ctx context.Context) (*node, error) {
	if len(s.nodes) == 0 {
		return s.create(0, petri.NoTransition, s.applyKnown(s.stratumOf(s.omegas))), nil
	}
	for {
		if err := s.poll(ctx); err != nil {
			return nil, err
		}
		id, found := s.agenda.next(s.nodes)
		if !found {
			return nil, nil
		}
		if n, err := s.advance(id); n != nil || err != nil {
			return n, err
		}
	}
}

func (s *search) poll(ctx context.Context) error {
	work := 100 + s.work + s.index.work + s.chooser.Work() + pace.Work(s.goal.gauge.Work())
	s.work, s.index.work, s.spent = 0, 0, s.spent+work
	switch {
	case s.meter.Exceeded():
		return memory.ErrLimit
	case s.spent > s.library.patience && len(s.strata) == 1 && len(s.nodes[0].stratum.places) == 0:
		return errNoOmega
	}
	return pace.Spend(ctx, work)
}

// create makes a node of the cursor.
func (s *search) create(parent markings.ID, step petri.Transition, at *stratum) *node {
	n := &node{stratum: at, finite: slices.Clone(s.finite()), parent: parent, step: step, pumps: s.applied}
	if s.applied = nil; len(s.nodes) > 0 {
		n.depth = s.nodes[parent].depth + 1
	}
	n.distance = s.goal.measure(&s.cursor)
	s.agenda.add(s.meter, s.add(n), n, s.rarity(n.finite))
	s.work += 400
	return n
}

// triesInARow limits the successors of one node that are tried without a report of work.
const triesInARow = 64

// advance works on an open node until it has a new child.
func (s *search) advance(id markings.ID) (*node, error) {
	n := s.nodes[id]
	if s.covered(n.stratum, n.finite, n.compared) {
		s.retire(id)
		return nil, nil
	}
	n.compared = s.len()
	s.moveTo(n.stratum.omegas, n.finite)
	if s.applyKnown(n.stratum) == n.stratum && n.untried == nil {
		if err := s.open(n); err != nil {
			return nil, err
		}
	}
	if len(s.applied) > 0 {
		s.retire(id)
		if at := s.applyKnown(s.stratumOf(s.omegas)); !s.covered(at, s.finite(), 0) {
			return s.create(id, petri.NoTransition, at), nil
		}
		s.applied = nil
		return nil, nil
	}
	for range min(len(n.untried), triesInARow) {
		t := n.untried[len(n.untried)-1]
		n.untried = n.untried[:len(n.untried)-1]
		if err := s.fire(s.library.game, t); err != nil {
			return nil, err
		}
		if !s.covered(n.stratum, s.finite(), 0) {
			return s.accelerate(id, t)
		}
		s.undo()
	}
	if len(n.untried) == 0 {
		s.close(n)
	}
	return nil, nil
}

// accelerate makes a node of the cursor, which has just left a node by a step, with all the omegas that it can find.
func (s *search) accelerate(from markings.ID, step petri.Transition) (*node, error) {
	for at := s.nodes[from].stratum; ; at = s.stratumOf(s.omegas) {
		at = s.applyKnown(at)
		if found, err := s.discover(from, step); err != nil {
			return nil, err
		} else if !found {
			return s.create(from, step, at), nil
		}
	}
}

// open applies the pumps of a single step at the cursor. If there are none, it chooses the steps to try.
func (s *search) open(n *node) error {
	s.steps = s.steps[:0]
	for _, t := range s.enabled() {
		switch gains, costs := s.weigh(t); {
		case gains && !costs:
			if err := s.learn(trace.Trace{t}); err != nil {
				return err
			}
		case gains:
			s.steps = append(s.steps, t)
		}
	}
	if len(s.applied) > 0 {
		return nil
	}
	s.random.Shuffle(len(s.steps), func(i, j int) { s.steps[i], s.steps[j] = s.steps[j], s.steps[i] })
	chosen := s.steps
	if s.goal.measure(&s.cursor) > 0 {
		chosen = s.chooser.Choose(s.tokens, s.steps)
	}
	n.untried = append(memory.Reserve(s.meter, []petri.Transition{}, len(chosen)), chosen...)
	slices.Reverse(n.untried)
	s.work += pace.Work(100 + 10*len(s.steps))
	return nil
}

// weigh reports whether a step leads to something that the cursor does not cover, and whether not to cover that.
func (s *search) weigh(t petri.Transition) (gains, costs bool) {
	g := s.library.game
	if g.Net.Assignments && len(g.Net.Transitions[t].Assign) > 0 {
		return true, true
	}
	for _, a := range g.Effect(t) {
		if s.work += 3; s.tokens[a.Place] != omega {
			gains, costs = gains || a.Weight > 0 || s.tested[a.Place], costs || a.Weight < 0 || s.tested[a.Place]
		}
	}
	return gains, costs
}

func (s *search) close(n *node) {
	s.meter.Charge(-4 * int64(cap(n.untried)))
	n.closed, n.untried = true, nil
}

// retire closes a node that is covered.
func (s *search) retire(id markings.ID) {
	s.close(s.nodes[id])
	s.retired.add(s.meter, id)
}
