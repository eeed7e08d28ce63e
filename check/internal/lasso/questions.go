package lasso

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/petri/lasso"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/internal/pace"
)

// question describes a marking.
type question struct {
	*predicate.Builder
	terms []logic.Term
}

func (m *model) newQuestion() *question { return &question{Builder: predicate.NewBuilder(m.Net)} }

func (q *question) finish(ctx context.Context) (*predicate.Predicate, error) {
	return q.Predicate(q.Graph.And(q.terms...), 1), errors.Join(q.Err(), pace.Spend(ctx, 2000+500*pace.Work(q.Graph.Len())))
}

func (q *question) require(t logic.Term) { q.terms = append(q.terms, t) }

// holding returns the term for "the places hold at least so many tokens between them".
func (q *question) holding(places []petri.Place, tokens petri.Tokens) logic.Term {
	return q.AtLeast(predicate.In(0), unitSum(places), tokens)
}

// maxKnown limits the runs that are kept to answer later questions.
const maxKnown = 32

// reach returns a run to such a marking, or nil if there is none. If that stays open, the error is [pace.ErrSpent].
func (s *search) reach(ctx context.Context, q *question, effort pace.Work) (*trace.Run, error) {
	p, err := q.finish(ctx)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(s.known, func(run *trace.Run) bool { return p.HoldsIn(run.Marking) }); i >= 0 {
		return s.known[i], nil
	}
	finding, err := s.workshop.Reach(ctx, s.Net, p, effort)
	if finding.Run != nil {
		s.known = append(s.known[max(len(s.known)-maxKnown, 0):], finding.Run)
	}
	return finding.Run, err
}

// inside describes the markings that the runs of the candidate keep to in the end.
func (v *view) inside() *question {
	q := v.newQuestion()
	q.require(q.holding(v.empty.members, 1).Not())
	for _, siphon := range v.candidate.marked {
		q.require(q.holding(siphon, 1))
	}
	if v.coarse {
		var control []petri.Place
		for _, n := range v.members.members {
			for _, a := range v.nodes[n].label {
				control = append(control, a.Place)
			}
		}
		q.require(q.holding(control, petri.Tokens(min(len(control), 1))))
		return q
	}
	// The runs need not visit every node, so a finer graph gives the range of each place.
	low, high := map[petri.Place]petri.Tokens{}, map[petri.Place]petri.Tokens{}
	for _, a := range v.nodes[v.members.members[0]].label {
		low[a.Place] = a.Weight
	}
	for _, n := range v.members.members {
		for p, least := range low {
			low[p] = min(least, petri.Weight(v.nodes[n].label, p))
		}
		for _, a := range v.nodes[n].label {
			high[a.Place] = max(high[a.Place], a.Weight)
		}
	}
	var unused []petri.Place
	for p := range petri.Place(len(v.Net.Places)) {
		if high[p] == 0 {
			unused = append(unused, p)
		} else if high[p] < petri.MaxTokens {
			q.require(q.Graph.And(q.holding([]petri.Place{p}, low[p]), q.holding([]petri.Place{p}, high[p]+1).Not()))
		}
	}
	q.require(q.holding(unused, 1).Not())
	return q
}

// enabling describes the markings inside the candidate that enable one of its transitions that was not seen enabled.
func (v *view) enabling() *question {
	q := v.inside()
	var unseen []logic.Term
	for _, t := range v.transitions.members {
		if !v.candidate.enabled[t] {
			unseen = append(unseen, q.Enabled(predicate.In(0), t))
		}
	}
	q.require(q.Graph.Or(unseen...))
	return q
}

// stemFor completes a cycle to a lasso, if it lowers no place and some run leads to where it can fire and is fair.
func (s *search) stemFor(ctx context.Context, v *view, cycle []edgeID, effort pace.Work) (*lasso.Lasso, error) {
	loop, balance, hurdle := v.firings(cycle), map[petri.Place]petri.Tokens{}, map[petri.Place]petri.Tokens{}
	if len(v.Control) > 0 {
		hurdle[v.Control[v.nodes[v.edges[cycle[0]].from].state]] = 1
	}
	for _, t := range loop {
		for _, a := range v.Net.Transitions[t].Pre {
			hurdle[a.Place] = max(hurdle[a.Place], a.Weight-balance[a.Place])
		}
		for _, a := range v.effects[t] {
			var fits bool
			if balance[a.Place], fits = petri.MulAdd(1, a.Weight, balance[a.Place]); !fits {
				return nil, nil
			}
		}
	}
	q := v.newQuestion()
	for _, p := range slices.Sorted(maps.Keys(hurdle)) {
		if balance[p] < 0 || hurdle[p] > petri.MaxTokens {
			return nil, nil
		}
		q.require(q.holding([]petri.Place{p}, hurdle[p]))
	}
	v.record(s.ledger, cycle)
	var idle []petri.Place
	for p, duties := range v.raises {
		if slices.ContainsFunc(duties, s.ledger.neglects) {
			idle = append(idle, petri.Place(p))
		}
	}
	q.require(q.holding(idle, 1).Not())
	run, err := s.reach(ctx, q, effort)
	if run == nil {
		return nil, err
	}
	return &lasso.Lasso{Stem: trace.Script{Steps: run.Steps}, Loop: loop.Steps()}, nil
}

// reduce decides exactly whether there is a fair run in which, in the end, only some transitions fire
// and some places stay empty.
func (s *search) reduce(ctx context.Context, recurring []petri.Transition, empty []petri.Place, effort pace.Work) (*lasso.Lasso, error) {
	problem := s.Problem
	problem.Duties = append(slices.Clip(problem.Duties), lasso.Duty{Pending: empty})
	reduction, err := lasso.Reduce(problem, recurring)
	if err = errors.Join(err, pace.Spend(ctx, 500*s.size)); err != nil {
		return nil, err
	}
	finding, err := s.workshop.Reach(ctx, reduction.Net, reduction.Target, effort)
	if finding.Run == nil {
		return nil, err
	}
	found := reduction.Lift(finding.Run.Steps)
	return &found, nil
}
