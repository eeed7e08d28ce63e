package cdcl

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
)

// Solve decides the clauses and the theory under assumptions that last for this call.
func (s *Solver) Solve(ctx context.Context, assumptions ...cnf.Lit) (cnf.Outcome, error) {
	defer s.backtrack(0)
	s.core = nil
	s.attachAdded()
	s.dropSatisfied()
	s.schedule.callStart, s.schedule.lastRestart = s.schedule.conflicts, s.schedule.conflicts
	for !s.refuted {
		if err := s.report(ctx); err != nil {
			return cnf.Unknown, err
		}
		conflict, consistent, err := s.deduce(ctx)
		switch c := &s.schedule; {
		case err != nil:
			return cnf.Unknown, err
		case !consistent:
			s.learn(conflict)
		case s.level() == 0 && c.reductionDue():
			s.reduce()
			c.lastReduction = c.conflicts
			c.reductions++
		case c.reductionDue():
			s.backtrack(0)
		case c.restartDue():
			s.backtrack(int32(len(assumptions)))
			c.lastRestart = c.conflicts
		case len(s.levels) < len(assumptions):
			if !s.assume(assumptions) {
				return cnf.Unsatisfiable, nil
			}
		default:
			if done, err := s.advance(ctx); err != nil {
				return cnf.Unknown, err
			} else if done {
				return cnf.Satisfiable, nil
			}
		}
	}
	return cnf.Unsatisfiable, nil
}

// What the steps of the search take.
const (
	turnWork    pace.Work = 60
	assignWork  pace.Work = 25
	binaryWork  pace.Work = 3
	watchWork   pace.Work = 10
	bumpWork    pace.Work = 40
	resolveWork pace.Work = 15
	readWork    pace.Work = 5
	newWork     pace.Work = 100
)

// report passes on the work since the last report.
func (s *Solver) report(ctx context.Context) error {
	work := s.work + turnWork
	if s.work = 0; s.theory != nil {
		work += s.theory.Work()
	}
	if s.Limit > 0 && s.Bytes() > s.Limit {
		return memory.ErrLimit
	}
	return pace.Spend(ctx, work)
}

// deduce propagates clauses and the theory until neither has more to say, or returns a false clause.
func (s *Solver) deduce(ctx context.Context) (conflict []cnf.Lit, consistent bool, err error) {
	for {
		if conflict = s.propagate(); conflict != nil || s.theory == nil {
			return conflict, conflict == nil, nil
		}
		if conflict, consistent, err = s.theory.Propagate(ctx); !consistent {
			s.added = s.added[:0]
			for _, l := range conflict {
				s.added = append(s.added, l.Not())
			}
			return s.added, false, err
		}
		if s.propagated == len(s.trail) {
			return nil, true, nil
		}
	}
}

// assume gives the next assumption a level. If that is false, it finds the core instead.
func (s *Solver) assume(assumptions []cnf.Lit) bool {
	l := assumptions[s.level()]
	if s.True(l.Not()) {
		s.findCore(l)
		return false
	}
	s.decide(l)
	return true
}

func (s *Solver) decide(l cnf.Lit) {
	if s.levels = append(s.levels, len(s.trail)); !s.True(l) {
		s.assign(l, noReason)
	}
}

// advance extends the trail, or saves a model.
func (s *Solver) advance(ctx context.Context) (done bool, err error) {
	var next cnf.Lit
	s.round++
	if s.theory == nil || s.schedule.byRecency() {
		next = s.mostRecent()
	} else {
		next = s.needed()
	}
	if next == 0 && s.theory != nil {
		if moved, err := s.theory.Improve(ctx); moved || err != nil {
			return false, err
		}
		if next, err = s.theory.Refine(ctx); err != nil || s.propagated < len(s.trail) {
			return false, err
		}
	}
	if next != 0 {
		s.decide(next)
		return false, nil
	}
	s.model = slices.Grow(s.model[:0], len(s.vars))[:len(s.vars)]
	for v := 1; v < len(s.model); v++ {
		s.model[v] = s.candidate(cnf.Var(v))
	}
	s.work += readWork * pace.Work(len(s.model))
	return true, nil
}

func (s *Solver) mostRecent() cnf.Lit {
	v, passed := s.order.next(s.truths)
	if s.work += readWork * pace.Work(passed); v == 0 {
		return 0
	} else if l := s.suggestion(v); l.Var() == v {
		return l
	}
	return s.phases[v]
}
