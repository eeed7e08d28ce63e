package equation

import (
	"context"
	"errors"
	"math/bits"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/schedule"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers"
)

// hunt is how far the search for a witness of one goal has got.
type hunt struct {
	detours  []logic.Term // lead away from solutions that failed, and may exclude runs
	failures uint         // solutions that were neither scheduled nor refined away
	restarts int          // how often the detours have left no solution
}

// When to give up a goal.
const (
	maxFailures = 128
	maxRestarts = 4
)

// decide returns a witness of a plain predicate, or nil if there is none.
func (e *Engine) decide(ctx context.Context, query engine.Query) (*trace.Script, error) {
	r := e.relaxation
	goal := r.holds(query.Predicate)
	if query.Shortest || query.Witnesses > 1 {
		return e.decideShortest(ctx, query, goal)
	}
	h := e.hunts[goal]
	if h == nil {
		h = &hunt{}
		e.hunts[goal] = h
	}
	for {
		var low linear.Sum // a refutation has no use for it
		if h.failures > 0 {
			low = r.size
		}
		s, err := r.solveWhole(ctx, low, append([]logic.Term{goal}, h.detours...)...)
		switch {
		case s == nil && len(h.detours) == 0:
			return nil, err
		case s == nil && ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case s == nil:
			h.detours = nil
			h.restarts++
			continue
		case h.failures >= maxFailures || h.restarts >= maxRestarts:
			delete(e.hunts, goal)
			return nil, schedule.ErrNoRun
		}
		a := e.attempt(s)
		// Most failures get little effort, and every 2^n-th gets 2^n times as much.
		effort := (100*pace.Microsecond + 50*pace.Work(r.arcs)) << bits.TrailingZeros(h.failures+1)
		if script, err := e.realise(ctx, query, a, effort); script != nil || err != nil {
			return script, err
		}
		if refined, err := r.testBeginnings(ctx, a); err != nil {
			return nil, err
		} else if !refined {
			h.detours = append(h.detours, r.detour(a))
			h.failures++
		}
	}
}

// decideShortest schedules a least solution. That is a shortest run, since every run is a solution.
func (e *Engine) decideShortest(ctx context.Context, query engine.Query, goal logic.Term) (*trace.Script, error) {
	r := e.relaxation
	s, err := r.solveWhole(ctx, nil, goal)
	if s != nil && query.Witnesses > 1 {
		return nil, errListing
	}
	if s != nil {
		s, err = r.solve(ctx, search{Aim: solvers.Aim{Low: r.steps}, least: true}, goal)
	}
	if s == nil {
		return nil, err
	}
	script, err := e.order(ctx, query, e.attempt(s), pace.Second)
	if script == nil && err == nil {
		err = schedule.ErrNoRun
	}
	return script, err
}

// longEffort is for counts that are too large to fire one by one.
const longEffort = 50 * pace.Millisecond

// realise looks for a witness with the counts of an attempt, and then for one near them. It returns nil if it fails.
func (e *Engine) realise(ctx context.Context, query engine.Query, a *attempt, effort pace.Work) (*trace.Script, error) {
	ordering := effort
	if a.cutShort {
		ordering += longEffort
	}
	if script, err := e.order(ctx, query, a, ordering); script != nil || err != nil {
		return script, err
	}
	within, cancel := pace.Within(ctx, effort)
	defer cancel()
	if answer, err := e.walker.Guided(within, query, a.start, a.counts); err == nil && len(answer.Witnesses) > 0 {
		return &answer.Witnesses[0][0], nil
	}
	return nil, context.Cause(ctx)
}

// order returns a witness with just the counts of an attempt, or nil.
func (e *Engine) order(ctx context.Context, query engine.Query, a *attempt, effort pace.Work) (*trace.Script, error) {
	script := trace.Script{Steps: a.steps}
	if e.net.OpenStart {
		script.Start = a.start
	}
	if !a.complete {
		within, cancel := pace.Within(ctx, effort)
		defer cancel()
		var err error
		if script.Steps, err = schedule.Find(within, e.net, a.start, a.counts); err != nil {
			return nil, context.Cause(ctx)
		}
	}
	end := a.end
	if e.net.Assignments { // their effect depends on the order
		run, err := trace.Play(ctx, e.net, nil, script)
		if errors.Is(err, petri.ErrOverflow) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		end = run.Marking
	}
	if !query.Predicate.HoldsIn(end) {
		return nil, nil
	}
	return &script, nil
}
