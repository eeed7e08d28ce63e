package cdcl

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"

	"github.com/reachsat/reachsat/internal/pace"
)

// Solve decides the clauses and the theory under assumptions that last for this call.
func (s *Solver) Solve(ctx context.Context, assumptions ...cnf.Lit) (cnf.Outcome, error) {
	defer s.backtrack(0)
	s.core = nil
	s.schedule.callStart, s.schedule.lastRestart = s.schedule.conflicts, s.schedule.conflicts
	for !s.refuted {
		if err := pace.Spend(ctx, pace.Microsecond); err != nil {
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
	if s.theory == nil || s.schedule.byActivity() {
		next = s.mostActive()
	} else {
		next = s.needed()
	}
	if next == 0 && s.theory != nil {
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
	return true, nil
}

// candidate returns the literal of a variable that would be true if the search ended here.
func (s *Solver) candidate(v cnf.Var) cnf.Lit {
	switch l := v.Lit(); s.truths[l] {
	case isTrue:
		return l
	case isFalse:
		return l.Not()
	}
	if s.theory != nil {
		if l := s.theory.Suggest(v); l != 0 {
			return l
		}
	}
	return s.phases[v]
}

func (s *Solver) mostActive() cnf.Lit {
	for v := s.order.pop(); v != 0; v = s.order.pop() {
		if !s.Assigned(v.Lit()) {
			return s.candidate(v)
		}
	}
	return 0
}

// needed returns a literal that mends a clause which the candidates leave false, or 0 if there is no such clause.
// The theory is thus asked for no more than the clauses need.
func (s *Solver) needed() cnf.Lit {
	for read := 0; read < len(s.required); {
		if s.cursor == len(s.required) {
			s.cursor = 0
		}
		clause := s.required[s.cursor:]
		clause = clause[:slices.Index(clause, 0)]
		s.cursor, read = s.cursor+len(clause)+1, read+len(clause)+1
		if !slices.ContainsFunc(clause, s.True) && !slices.ContainsFunc(clause, func(l cnf.Lit) bool { return s.candidate(l.Var()) == l }) {
			return s.mend(clause)
		}
	}
	return 0
}

// mend picks the most active unassigned literal of a clause, but first those that the theory does not oppose.
func (s *Solver) mend(clause []cnf.Lit) (best cnf.Lit) {
	bestFree := false
	for _, l := range clause {
		if s.Assigned(l) {
			continue
		}
		free := s.theory.Suggest(l.Var()) == 0
		if best == 0 || free && !bestFree || free == bestFree && s.order.activity[l.Var()] > s.order.activity[best.Var()] {
			best, bestFree = l, free
		}
	}
	return best
}
