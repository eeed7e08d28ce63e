package explicit

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/reachsat/reachsat/check/internal/markings"
	"github.com/reachsat/reachsat/check/internal/stubborn"
	"github.com/reachsat/reachsat/frontends/game"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/pace"
)

// hunt searches for one goal, and fires only stubborn sets. It takes the states in any order that it likes:
// if the goal is reachable, each state that can reach it has a successor that is a step nearer.
type hunt struct {
	*explorer
	chooser *stubborn.Chooser
	gauge   *game.Gauge // nil for a deadlock, whose distance is the number of enabled transitions
	visible []bool      // by transition: can it change the distance?
	changed markings.Changes
	agenda  agenda

	nearest  markings.ID
	distance int64 // of nearest
	steps    []petri.Transition
}

// newHunt starts a search for a condition, or for a deadlock if that is nil.
func (e *Engine) newHunt(condition *predicate.Condition, shortest bool) *hunt {
	g := e.game()
	h := &hunt{explorer: newExplorer(g, e.net.InitialMarking(), e.meter), changed: markings.NewChanges(len(e.net.Places))}
	if e.index == nil {
		e.index = stubborn.NewIndex(g)
		h.work += pace.Work(150 * len(e.net.Transitions))
	}
	if condition == nil {
		h.chooser = e.index.ForDeadlock()
	} else {
		h.watcher, h.gauge, h.visible = &h.changed, game.NewGauge(condition, h.tokens()), visibleTransitions(g, condition)
		h.chooser = e.index.For(condition, h.gauge)
	}
	h.agenda = agenda{meter: h.Meter(), inOrder: shortest, random: rand.New(rand.NewPCG(1, 1))}
	h.distance = h.measure()
	h.agenda.add(0, h.distance)
	return h
}

func visibleTransitions(g *game.Game, condition *predicate.Condition) []bool {
	mentioned, visible := make([]bool, len(g.Net.Places)), make([]bool, len(g.Net.Transitions))
	for _, n := range condition.Nodes {
		for _, a := range n.Sum {
			mentioned[a.Place] = true
		}
	}
	for t := range visible {
		visible[t] = slices.ContainsFunc(g.Touched(petri.Transition(t)), func(p petri.Place) bool { return mentioned[p] })
	}
	return visible
}

// run searches until the distance is 0, or all states are expanded, or it has expanded so many more.
// It reports whether the search is over.
func (h *hunt) run(ctx context.Context, states int) (over bool, err error) {
	for ; states > 0 && h.distance > 0 && err == nil; states-- {
		id, found := h.agenda.next()
		if !found {
			return true, nil
		}
		if err = h.expand(id); err == nil {
			err = h.poll(ctx)
		}
	}
	if h.distance == 0 {
		return true, nil
	}
	return false, err
}

// measure returns the distance of the current state.
func (h *hunt) measure() int64 {
	if h.gauge == nil {
		return int64(len(h.enabled()))
	}
	h.gauge.Update(h.tokens(), h.changed.Take())
	return h.gauge.Distance()
}

func (h *hunt) expand(id markings.ID) error {
	h.visit(id)
	h.steps = append(h.steps[:0], h.enabled()...)
	here := h.measure()
	if h.note(id, here); here == 0 {
		return nil
	}
	if len(h.steps) > 1 {
		// Where nothing else tells transitions apart, no one of them should always be the first.
		other := h.agenda.random.IntN(len(h.steps))
		h.steps[0], h.steps[other] = h.steps[other], h.steps[0]
	}
	// The agenda prefers the newest of equals, and the chooser puts the most promising first.
	for _, t := range slices.Backward(h.chooser.Choose(h.tokens(), h.steps)) {
		if err := h.Stage(h.game, t); err != nil {
			return err
		}
	}
	found, err := h.Commit()
	for _, next := range found {
		if !next.Fresh {
			continue
		}
		distance := here
		if h.looksAhead() && (h.gauge == nil || h.visible[next.Step]) {
			distance = h.measureAfter(next.Step)
			h.note(next.ID, distance)
		}
		h.agenda.add(next.ID, distance)
		h.work += 60
	}
	if h.work += h.chooser.Work(); h.gauge != nil {
		h.work += pace.Work(h.gauge.Work())
	}
	return err
}

func (h *hunt) note(id markings.ID, distance int64) {
	if distance < h.distance {
		h.nearest, h.distance = id, distance
	}
}

// looksAhead reports whether a new state is measured at once, rather than taken to be as far as its parent.
// That is dear, so a search that has long come no nearer, and so is likely to end by exhaustion, mostly does without.
func (h *hunt) looksAhead() bool {
	const patience = 1 << 13
	return h.agenda.inOrder || h.Len()/4 < h.nearest+patience || h.Len()/patience%4 == 0
}

// measureAfter returns the distance after a step that does not overflow.
func (h *hunt) measureAfter(t petri.Transition) int64 {
	h.state.Fire(t)
	defer h.state.Undo(t)
	if h.gauge == nil {
		return int64(len(h.state.Enabled()))
	}
	h.gauge.Update(h.state.Marking(), h.changed.Take())
	h.gauge.Update(h.state.Marking(), h.game.Touched(t))
	for _, p := range h.game.Touched(t) {
		h.changed.Add(p)
	}
	return h.gauge.Distance()
}
