package simplex

import (
	"context"
	"math"

	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"

	"github.com/reachsat/reachsat/internal/pace"
)

// Optimise takes a variable as far in a direction as the bounds allow, by the primal simplex method.
// It reports false if they set no limit. The point is within all bounds, before and after.
func (s *Simplex) Optimise(ctx context.Context, objective Var, direction Side) (bounded bool, err error) {
	s.wake(objective)
	for pivots := 0; !s.At(objective, direction); pivots++ {
		if err := pace.Spend(ctx, 5*pace.Microsecond); err != nil {
			return false, err
		}
		improving := s.chooseImproving(s.Row(objective), direction, s.ruleAfter(pivots) == bland)
		if improving.Var == None {
			break
		}
		structural := s.loadColumn(improving.Var)
		blocking, step := s.ratioTest(improving.Var, direction.Along(improving.Coefficient))
		if blocking.Var == None {
			return false, nil
		}
		if s.move(improving.Var, step); blocking.Var != improving.Var {
			s.Row(blocking.Var)
			s.pivot(blocking.Var, Term{improving.Var, blocking.Coefficient}, structural)
		}
	}
	return true, nil
}

func (s *Simplex) chooseImproving(row Sum, direction Side, least bool) Term {
	improving, best := Term{Var: None}, math.Inf(-1)
	for _, t := range row {
		score := math.Abs(t.Coefficient.Float())
		if least {
			score = -float64(t.Var)
		}
		if score > best && !s.status[t.Var].blocked[direction.Along(t.Coefficient)] {
			improving, best = t, score
		}
	}
	return improving
}

// ratioTest returns the first variable to meet a bound as v, whose column is loaded, moves in a direction,
// and the step of v that takes it there. Ties go to the least variable, as Bland's rule needs.
func (s *Simplex) ratioTest(v Var, direction Side) (blocking Term, step exact.Value) {
	blocking.Var = None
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
