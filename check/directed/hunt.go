package directed

import (
	"context"
	"errors"

	"github.com/reachsat/reachsat/check/directed/simplex"
	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// hunt is a series of searches for one condition, each with other costs, and perhaps another guide and another box.
type hunt struct {
	*scout
	condition *predicate.Condition
	schedule  *schedule
	aim       *aim
	deadEnds  *deadEnds
	meter     *memory.Meter
}

func newHunt(x *matrix, condition *predicate.Condition, s *schedule, meter *memory.Meter) *hunt {
	r := newRelaxation(x, condition)
	meter.Charge(r.program.Bytes() + int64(50*len(x.columns)+200*len(x.rows)+100*len(condition.Nodes)))
	return &hunt{newScout(newPlan(r)), condition, s, newAim(r, condition, s), &deadEnds{relaxation: r}, meter}
}

var errStalled = errors.New("the attempt has used its share of work")

// hopeless is the number of attempts in a row that may end with nothing left to search.
const hopeless = 32

func (h *hunt) run(ctx context.Context) (*engine.Answer, error) {
	for failures := 0; failures < hopeless; failures++ {
		g, length := h.schedule.next()
		measured, spent := pace.Measure(ctx)
		answer, err := h.attempt(measured, g, length, spent)
		h.schedule.record(g, spent(), h.pinned())
		if errors.Is(err, errStalled) {
			failures = -1
		} else if !errors.Is(err, errNoWay) {
			return answer, err
		}
	}
	return nil, errNoWay
}

func (h *hunt) attempt(ctx context.Context, g guide, length pace.Work, spent func() pace.Work) (*engine.Answer, error) {
	// Costs that differ break the ties of the simplex method, and lead each attempt to other optima.
	for j := range h.costs {
		h.costs[j] = 1 + h.schedule.random.Float64()/2
	}
	h.discard()
	if h.restart(); !h.aim.begin() {
		return &engine.Answer{}, nil
	}
	forced := len(h.aim.open) == 0
	if !forced {
		h.deadEnds.known = nil
	}
	if !forced || g != sketches {
		switch status, err := h.solve(ctx); {
		case err != nil:
			return nil, err
		case status == simplex.Infeasible && h.deadEnds.learn():
			return &engine.Answer{}, nil
		case status != simplex.Optimal:
			return nil, errNoWay
		}
	}
	if err := h.aim.complete(ctx); err != nil {
		return nil, err
	}

	s := newSearch(h, g)
	defer s.set.Release()
	err := s.dive(ctx, 0)
	// Setting out again is worth its price only after a few times as much searching.
	budget := (spent() + 100*pace.Microsecond) * (1 + 4*length)
	for ; err == nil && !s.found() && s.frontier.left > 0; err = s.advance(ctx) {
		if spent() > budget {
			return nil, errStalled
		}
	}
	switch {
	case s.found():
		return engine.Reached(s.script()), nil
	case err != nil:
		return nil, err
	case forced && s.exact:
		return &engine.Answer{}, nil
	}
	return nil, errNoWay
}
