package simplex

import (
	"context"
	"errors"
	"math"

	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"
	"github.com/reachsat/reachsat/solvers/presburger/internal/rough"
)

// delegateCheck is Check by the deputy. It fails with rough.ErrLost unless exact arithmetic confirms the answer.
func (s *Simplex) delegateCheck(ctx context.Context) (feasible bool, err error) {
	refutation, err := s.deputy.Check(ctx)
	switch {
	case err != nil:
		return false, err
	case refutation == nil && s.jump():
		return true, nil
	case refutation != nil && s.refutes(refutation):
		return false, nil
	}
	return false, rough.ErrLost
}

// delegateImprove is Improve by the deputy. If that goes wrong, the point stays where it is.
func (s *Simplex) delegateImprove(ctx context.Context, objective Var, direction Side, patience int) error {
	sum := s.vars[objective].form
	if sum == nil {
		sum = Sum{{objective, exact.One()}}
	}
	s.work += 5 * len(sum)
	refutation, err := s.deputy.Check(ctx)
	if err == nil && refutation == nil {
		if _, err = s.deputy.Improve(ctx, roughly(sum, -float64(direction.Sign())), patience); err == nil {
			s.jump()
		}
	}
	if errors.Is(err, rough.ErrLost) {
		return nil
	}
	return err
}

// jump moves to the simple fractions nearest to the deputy's point, if they are within all bounds.
func (s *Simplex) jump() bool {
	type place struct {
		v     Var
		value exact.Value
	}
	var before []place
	d := &s.deputy
	s.work += 2 * len(d.Values)
	for v, value := range d.Values {
		if math.Abs(value-d.shadow[v]) > 1e-9 {
			before = append(before, place{Var(v), s.vars[v].value})
			s.moveTo(Var(v), exact.Value{Real: exact.Near(value)})
			s.suspect(Var(v))
		}
	}
	if broken, _ := s.chooseLeaving(bland); broken == None {
		return true
	}
	for _, p := range before {
		s.moveTo(p.v, p.value)
	}
	return false
}

// refutes reports whether the simple fractions nearest to some multiples of "sum less form", which are all 0,
// have a total that the bounds keep negative. If so, it blames those bounds.
func (s *Simplex) refutes(multiples []rough.Entry) bool {
	for _, m := range multiples {
		factor := exact.Near(m.Value)
		s.scratch.AddSum(factor, s.vars[m.At].form)
		s.scratch.Add(Var(m.At), factor.Neg(), exact.One())
	}
	s.row, s.conflict = s.scratch.Drain(s.row[:0]), s.conflict[:0]
	s.work += 15 * len(s.row)
	var greatest exact.Value
	for _, t := range s.row {
		b := &s.vars[t.Var].bounds[Upper.Along(t.Coefficient)]
		if !b.Set {
			return false
		}
		greatest.AddScaled(t.Coefficient, &b.Value)
		s.blame(b.Reason)
	}
	return greatest.Real.Sign() < 0
}
