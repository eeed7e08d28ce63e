package simplex

import (
	"context"
	"math"

	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"
)

// Optimise takes a variable as far in a direction as the bounds allow, by the primal simplex method.
// It reports false if they set no limit. The point is within all bounds, before and after.
func (s *Simplex) Optimise(ctx context.Context, objective Var, direction Side) (bounded bool, err error) {
	if s.Delegated() {
		if err := s.TakeBack(ctx, 0); err != nil {
			return false, err
		}
	}
	// The point must be within the bounds again, by exact pivots.
	defer func(bar pace.Work) { s.deputy.bar = bar }(s.deputy.bar)
	s.deputy.bar = math.MaxInt64 / 2
	if _, err := s.Check(ctx); err != nil {
		return false, err
	}
	return s.optimise(ctx, objective, direction, math.MaxInt, false)
}

// Improve is like Optimise, but stops short if many pivots in a row gain nothing.
func (s *Simplex) Improve(ctx context.Context, objective Var, direction Side) error {
	patience := 50 + len(s.awake)/2
	if !s.Delegated() {
		if _, err := s.optimise(ctx, objective, direction, patience, true); err != nil || !s.Delegated() {
			return err
		}
	}
	return s.delegateImprove(ctx, objective, direction, 2*patience)
}

// Forget says that the objective of Improve is of no more interest.
func (s *Simplex) Forget() {
	if s.Delegated() {
		s.deputy.Forget()
	}
}

func (s *Simplex) optimise(ctx context.Context, objective Var, direction Side, patience int, mayHandOver bool) (bounded bool, err error) {
	if s.vars[objective].bounds[direction].Set {
		s.wake(objective)
	}
	s.costs.AddSum(exact.One(), s.Row(objective))
	defer func() { s.row = s.costs.Drain(s.row[:0]) }()
	for stalled := 0; stalled < patience && !s.At(objective, direction); stalled++ {
		if err := s.report(ctx); err != nil {
			return false, err
		}
		improving := s.chooseImproving(s.costs.terms, direction, s.ruleAfter(stalled) == bland)
		if improving.Var == None {
			break
		}
		structural := s.loadColumn(improving.Var)
		blocking, step := s.ratioTest(improving.Var, direction.Along(improving.Coefficient))
		if blocking.Var == None {
			return false, nil
		}
		before := s.moves
		if s.move(improving.Var, step); s.moves != before {
			stalled = 0
		}
		if blocking.Var != improving.Var {
			// The row of the blocking variable replaces the improving one in the objective.
			factor := improving.Coefficient.Div(blocking.Coefficient)
			s.costs.AddSum(factor.Neg(), s.Row(blocking.Var))
			s.costs.Add(blocking.Var, factor, exact.One())
			s.pivot(blocking.Var, Term{improving.Var, blocking.Coefficient}, structural)
			if mayHandOver && s.weigh() {
				s.handOver()
				break
			}
		}
	}
	return true, nil
}

func (s *Simplex) chooseImproving(row Sum, direction Side, least bool) Term {
	improving, best := Term{Var: None}, math.Inf(-1)
	s.work += 3 * len(row)
	for _, t := range row {
		score := math.Abs(t.Coefficient.Float())
		if least {
			score = -float64(t.Var)
		}
		if score > best && !t.Coefficient.IsZero() && !s.status[t.Var].blocked[direction.Along(t.Coefficient)] {
			improving, best = t, score
		}
	}
	return improving
}

// ratioTest returns the first variable to meet a bound as v, whose column is loaded, moves in a direction,
// and the step of v that takes it there. Ties go to the least variable, as Bland's rule needs.
func (s *Simplex) ratioTest(v Var, direction Side) (blocking Term, step exact.Value) {
	blocking.Var = None
	s.work += 50 * len(s.column)
	consider := func(t Term) {
		x := &s.vars[t.Var]
		if b := &x.bounds[direction.Along(t.Coefficient)]; b.Set {
			room := b.Value.Sub(x.value).Scale(t.Coefficient.Inv())
			if order := room.Cmp(&step) * direction.Sign(); blocking.Var == None || order < 0 || order == 0 && t.Var < blocking.Var {
				blocking, step = t, room
			}
		}
	}
	consider(Term{v, exact.One()})
	for _, t := range s.column {
		consider(t)
	}
	return blocking, step
}
