package check

import (
	"context"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
)

// liveTransitions says exactly which transitions can fire. The prefix tells, if it is complete before the engines do.
func (s *session) liveTransitions(ctx context.Context) ([]bool, error) {
	s.prefix.start()
	due := s.scheduler.Clock() + longHeadStart
	if err := pace.Await(ctx, func() bool { return s.prefix.done.Load() || s.scheduler.Clock() > due }); err != nil {
		return nil, classify(err)
	} else if !s.prefix.complete() {
		if live, err := s.searchLive(ctx); live != nil || isInternal(err) {
			return live, err
		}
	}
	prefix, err := s.awaitPrefix(ctx)
	if err != nil {
		return nil, err
	}
	live := make([]bool, len(s.net.Transitions))
	for t := range live {
		live[t] = len(prefix.Occurrences(petri.Transition(t))) > 0
	}
	return live, nil
}

// searchLive returns nil if the engines give up, or the prefix is complete first.
func (s *session) searchLive(ctx context.Context) ([]bool, error) {
	v, group := surveyFirings(s.net), s.portfolio.NewGroup()
	defer group.Close()
	live, goals, open := make([]bool, len(v.predicates)), make([]*portfolio.Goal, len(v.predicates)), map[*portfolio.Goal]int{}
	for t, dead := range unsupplied(s.net) {
		if !dead {
			goals[t] = group.Ask(engine.Query{Predicate: v.predicates[t], Witnesses: 1})
			open[goals[t]] = t
		}
	}
	for len(open) > 0 {
		goal := group.Next(ctx, s.prefix.complete)
		t, wanted := open[goal]
		if delete(open, goal); goal == nil {
			return nil, nil
		} else if !wanted {
			continue
		} else if goal.Err != nil {
			return nil, classify(goal.Err)
		}
		result, err := s.accept(ctx, &task{predicate: v.predicates[t]}, goal)
		if err != nil {
			return nil, err
		} else if live[t] = result.Reachable; !live[t] {
			continue
		}
		for _, fired := range v.shown(result.Witnesses[0].Runs[0]) {
			if _, wanted := open[goals[fired]]; wanted {
				live[fired] = true
				delete(open, goals[fired])
				group.Withdraw(goals[fired])
			}
		}
	}
	return live, nil
}
