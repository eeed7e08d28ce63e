package directed

import (
	"context"
	"errors"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/simplex"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// hunt is a series of attempts with one guide, each with other costs and perhaps another box.
// Most searches succeed at once or not for a long time, so most attempts are short.
type hunt struct {
	*scout
	guide    guide
	schedule *schedule
	aim      *aim
	deadEnds *deadEnds
	meter    *memory.Meter

	search       *search // of the current attempt, or nil
	forced       bool    // the box is the whole condition
	pinned       float64 // the part of its rows that must end with one value
	used, budget pace.Work
	allowance    pace.Work // for beginning an attempt
}

func newHunt(x *matrix, s *schedule, g guide, meter *memory.Meter) *hunt {
	r := newRelaxation(x, s.condition, meter)
	return &hunt{
		scout: newScout(newPlan(r)), guide: g, schedule: s, aim: newAim(r, s), deadEnds: &deadEnds{relaxation: r}, meter: meter,
		allowance: 40*pace.Millisecond + pace.Microsecond*pace.Work(x.entries),
	}
}

// costSpread is by how much the costs of columns differ. The search is not sensitive to it, unless it is 0.
const costSpread = 0.5

var errStalled = errors.New("the attempt has used its share of work")

// advance does a little work. An attempt ends with an answer, errStalled or errNoWay.
func (h *hunt) advance(ctx context.Context, spent func() pace.Work) (answer *engine.Answer, err error) {
	before, s := spent(), h.search
	if s == nil {
		answer, err = h.beginInTime(ctx)
		h.used, h.budget = spent()-before, 0
		return answer, err
	}
	err = s.advance(ctx)
	if h.used += spent() - before; h.budget == 0 && !s.diving {
		// Setting out again is worth its price only after a few times as much searching.
		h.budget = (h.used + 100*pace.Microsecond) * (1 + 7*luby(h.schedule.attempts[h.guide]))
	}
	switch exhausted := !s.diving && s.frontier.empty(); {
	case s.found():
		return engine.Reached(s.script()), nil
	case err != nil:
		return nil, err
	case exhausted && h.forced && s.exact:
		return &engine.Answer{}, nil
	case exhausted:
		err = errNoWay
	case !s.diving && h.used > h.budget:
		err = errStalled
	default:
		return nil, nil //nolint:nilnil // the attempt goes on
	}
	s.set.Release()
	h.search = nil
	return nil, err
}

// beginInTime is begin with a limit, which grows each time it is reached. The first solve on a large net can take
// much longer than another guide needs for the whole search.
func (h *hunt) beginInTime(ctx context.Context) (*engine.Answer, error) {
	limited, cancel := pace.Within(ctx, h.allowance)
	defer cancel()
	answer, err := h.begin(limited)
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		h.allowance *= 4
		return nil, errStalled
	}
	return answer, err
}

// begin chooses the costs and the box of an attempt. It has an answer if the condition is plainly out of reach.
func (h *hunt) begin(ctx context.Context) (*engine.Answer, error) {
	h.schedule.attempts[h.guide]++
	h.discard()
	if h.restart(h.schedule.random, costSpread); !h.aim.begin() {
		return &engine.Answer{}, nil
	}
	if h.forced = len(h.aim.open) == 0; !h.forced {
		h.deadEnds.known = nil
	}
	// Sketches need no solve, and so also serve where solving is slow, unless their box is infeasible.
	if h.aim.blind = h.guide == sketches && (h.forced || h.schedule.attempts[h.guide]%2 == 1); !h.aim.blind {
		switch status, err := h.solve(ctx); {
		case err != nil:
			return nil, err
		case status == simplex.Infeasible && h.deadEnds.learn():
			return &engine.Answer{}, nil
		case status != simplex.Optimal:
			return nil, errNoWay
		}
	}
	err := h.aim.complete(ctx)
	if err == nil {
		h.search, h.pinned = newSearch(h), h.pinnedPart()
	}
	return nil, err
}
