package walk

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// Guided looks for a witness near a solution of the state equation, until the context ends. Its walks begin at start,
// or at the initial marking for nil, fire each transition t about counts[t] times, and make detours where that fails.
func (e *Engine) Guided(ctx context.Context, query engine.Query, start petri.Marking, counts []int64) (*engine.Answer, error) {
	g, err := e.goal(query)
	if err != nil {
		return nil, err
	}
	var board single
	q := quarry{goal: g}
	w := e.begin(ctx, slices.Clone(start), &hunt{board: &board, open: []quarry{q}})
	var support []petri.Transition
	for t, count := range counts {
		if count > 0 {
			support = append(support, petri.Transition(t))
		}
	}
	left := make([]int64, len(counts))
	for n := uint(1); w.restart(); n++ {
		for _, t := range support {
			left[t] = counts[t]
		}
		began, effort := w.work, pace.Work(scale(n))*(10*pace.Microsecond+pace.Microsecond*pace.Work(len(support)))
		w.follow(q, slices.Clone(support), left, effort)
		if !w.stopped {
			w.newClimb(q.condition, (w.work-began)/2).pursue()
		}
	}
	if board.answer == nil {
		return nil, w.err
	}
	return board.answer, nil
}

// follow counts down the firings that are left of some transitions, until it has got nowhere for some work.
func (w *walker) follow(q quarry, due []petri.Transition, left []int64, patience pace.Work) {
	var p *pursuit
	g, plans, parts := w.newGait(uniform), w.random.oneIn(2), choose[int64](&w.random, 1, 2, 16, math.MaxInt64)
	for began, lastAt := w.work, w.work; len(due) > 0 && w.going() && w.work < min(lastAt+patience, began+64*patience); {
		moves := len(w.trail.moves)
		switch {
		case w.fireDue(due, left, parts):
			lastAt = w.work
		case plans && !w.random.oneIn(4):
			if p == nil {
				p = w.newClimb(q.condition, 64*patience).newPursuit()
			}
			p.estimate()
			p.attempt(slices.MinFunc(due, func(t, u petri.Transition) int { return cmp.Compare(w.planner.costOf(t), w.planner.costOf(u)) }), 1)
			p.forgive()
		case !w.step(g):
			return
		}
		for _, m := range w.trail.moves[moves:] {
			if m.transition >= 0 {
				left[m.transition] = max(left[m.transition]-m.times, 0)
			}
		}
		due = slices.DeleteFunc(due, func(t petri.Transition) bool { return left[t] == 0 })
	}
}

// fireDue fires a part of what is left of each transition that it finds enabled, and reports whether there was one.
// Those with few firings left may pass, for they are often the ways out of cycles.
func (w *walker) fireDue(due []petri.Transition, left []int64, parts int64) (enabled bool) {
	w.work += pace.Work(20 + 12*len(due))
	var most int64
	for i, t := range due {
		j := w.random.below(i + 1)
		if due[i], due[j] = due[j], t; w.state.IsEnabled(t) {
			most = max(most, left[t])
		}
	}
	for _, t := range due {
		if w.state.IsEnabled(t) && w.going() && w.random.upTo(most)/2 < left[t] {
			enabled = w.fire(t, 1+(left[t]-1)/parts) || enabled
		}
	}
	return enabled
}
