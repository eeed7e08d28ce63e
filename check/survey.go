package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/check/internal/portfolio"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
)

// survey asks whether each of many predicates is reachable. One that is not settles it.
type survey struct {
	predicates []*predicate.Predicate
	err        error
	absence    func(i int) string // says that a predicate is unreachable

	// shown returns the predicates that were true at some time of a run, or some of them.
	shown func(*trace.Run) []int
}

func (v *survey) add(net *petri.Net, term func(*predicate.Builder) logic.Term) {
	// A graph each keeps the work on a predicate in proportion to its own size.
	b := predicate.NewBuilder(net)
	v.predicates = append(v.predicates, b.Predicate(term(b), 1))
	v.err = cmp.Or(v.err, b.Err())
}

// surveyFirings asks whether each transition can be enabled.
func surveyFirings(net *petri.Net) *survey {
	v := &survey{
		absence: func(t int) string { return fmt.Sprintf("transition %s never fires", net.Transitions[t].Name) },
		shown: func(run *trace.Run) (fired []int) {
			for t := range run.Steps.Mentioned() {
				fired = append(fired, int(t))
			}
			return fired
		},
	}
	for t := range petri.Transition(len(net.Transitions)) {
		v.add(net, func(b *predicate.Builder) logic.Term { return b.Enabled(predicate.In(0), t) })
	}
	return v
}

// surveyChanges asks whether each place can have another number of tokens than its initial one.
func surveyChanges(net *petri.Net) *survey {
	v := &survey{
		absence: func(p int) string {
			return fmt.Sprintf("the number of tokens on place %s is always %d", net.Places[p].Name, net.Places[p].Initial)
		},
		shown: func(run *trace.Run) (changed []int) {
			for p, tokens := range run.Marking {
				if tokens != net.Places[p].Initial {
					changed = append(changed, p)
				}
			}
			return changed
		},
	}
	for p, info := range net.Places {
		v.add(net, func(b *predicate.Builder) logic.Term {
			place := petri.Sum{{Place: petri.Place(p), Weight: 1}}
			return b.Graph.Or(b.AtLeast(predicate.In(0), place, info.Initial+1), b.AtLeast(predicate.In(0), place, info.Initial).Not())
		})
	}
	return v
}

// maxNamed limits how many things a result or a warning names.
const maxNamed = 20

// settleSurvey names the unreachable predicates that are known when the first one is.
func (s *session) settleSurvey(ctx context.Context, t *task) (Result, error) {
	v, group := t.survey, s.portfolio.NewGroup()
	defer group.Close()
	if v.err != nil {
		return Result{}, &UndecidedError{v.err}
	}
	goals, open := make([]*portfolio.Goal, len(v.predicates)), map[*portfolio.Goal]int{}
	for i, p := range v.predicates {
		goals[i] = group.Ask(engine.Query{Predicate: p, Witnesses: 1, Certify: s.needsProof(&task{predicate: p})})
		open[goals[i]] = i
	}
	result := Result{Reachable: true, Engine: portfolio.Reduction}
	var absent []int
	var doubt error
	for len(open) > 0 {
		goal := group.Next(ctx, func() bool { return !result.Reachable })
		i, wanted := open[goal]
		if delete(open, goal); goal == nil {
			break
		} else if !wanted {
			continue
		}
		err := classify(goal.Err)
		var part Result
		if err == nil && (result.Reachable || len(goal.Answer.Witnesses) == 0) {
			part, err = s.accept(ctx, &task{property: t.property, predicate: v.predicates[i]}, goal)
		}
		switch {
		case isInternal(err):
			return Result{}, err
		case err != nil:
			doubt = cmp.Or(doubt, err)
		case len(goal.Answer.Witnesses) == 0:
			if absent = append(absent, i); result.Reachable {
				result = part
			}
		case result.Reachable:
			result.Engine, result.Solver = part.Engine, part.Solver
			for _, other := range v.shown(part.Witnesses[0].Runs[0]) {
				if _, wanted := open[goals[other]]; wanted {
					delete(open, goals[other])
					group.Withdraw(goals[other])
				}
			}
		}
	}
	if result.Reachable && doubt != nil {
		return Result{}, doubt
	}
	result.Verdict, result.Why = t.property.verdict(result.Reachable), v.name(absent)
	return result, nil
}

func (v *survey) name(absent []int) (why []string) {
	slices.Sort(absent)
	for _, i := range absent[:min(len(absent), maxNamed)] {
		why = append(why, v.absence(i))
	}
	if more := len(absent) - maxNamed; more > 0 {
		why = append(why, fmt.Sprintf("and so on for %d more", more))
	}
	return why
}
