package check

import (
	"maps"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// thresholds are the goals that ask whether a sum reaches a value.
type thresholds struct {
	*span
	group *portfolio.Group
	goals map[petri.Tokens]*portfolio.Goal // by value; nil once it has ended
}

func (th *thresholds) open() bool {
	for _, goal := range th.goals {
		if goal != nil {
			return true
		}
	}
	return false
}

// renew drops the thresholds that are settled. It keeps asking for the next value, which alone can close the range
// from above, for the ceiling, which often is the answer, and for one value between them, or else for the double.
func (th *thresholds) renew() error {
	reached, ceiling := th.Limits()
	between := false
	for _, value := range slices.Sorted(maps.Keys(th.goals)) {
		if value > reached && value <= ceiling {
			between = between || value > reached+1 && value < ceiling && th.goals[value] != nil
			continue
		}
		if goal := th.goals[value]; goal != nil {
			th.group.Withdraw(goal)
		}
		delete(th.goals, value)
	}
	wanted := []petri.Tokens{reached + 1, ceiling}
	if !between && ceiling == petri.Unlimited {
		wanted = append(wanted, 2*reached+1)
	} else if !between {
		wanted = append(wanted, reached+(ceiling-reached+1)/2)
	}
	for _, value := range wanted {
		if _, asked := th.goals[value]; !asked && value <= petri.MaxTokens {
			b := predicate.NewBuilder(th.session.net)
			p := b.Predicate(b.AtLeast(predicate.In(0), th.sum, value), 1)
			th.goals[value] = th.group.Ask(engine.Query{Predicate: p, Witnesses: 1})
		}
	}
	if reached == petri.MaxTokens {
		return petri.ErrOverflow
	}
	return nil
}

// take moves an end of the range by the answer to a goal, or returns why that stays open.
func (th *thresholds) take(goal *portfolio.Goal) error {
	for value, asked := range th.goals {
		if asked != goal {
			continue
		}
		if th.goals[value] = nil; goal.Err != nil {
			return goal.Err
		} else if len(goal.Answer.Witnesses) == 0 {
			th.Cap(value-1, goal.Engine)
			return nil
		}
		th.Reach(goal.Answer.Witnesses[0][0], goal.Engine)
		if reached, _ := th.Limits(); reached < value {
			return petri.ErrOverflow
		}
	}
	return nil
}
