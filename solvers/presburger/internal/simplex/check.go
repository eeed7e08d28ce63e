package simplex

import (
	"context"
	"math"
)

// patience returns the number of pivots after which Bland's rule, which is slow but cannot cycle, takes over.
func (s *Simplex) patience() int { return 200 + 10*len(s.awake) }

// Check moves the point within all bounds, or reports false and leaves a conflict.
func (s *Simplex) Check(ctx context.Context) (feasible bool, err error) {
	s.guide.reset()
	for pivots := 0; ; pivots++ {
		bland := pivots > s.patience()
		leaving, side := s.chooseLeaving(bland)
		if leaving == None {
			return true, nil
		}
		if ctx.Err() != nil {
			return false, context.Cause(ctx)
		}
		row := s.Row(leaving)
		entering := s.chooseEntering(row, side.Opposite(), bland)
		if entering.Var == None {
			s.explain(leaving, side)
			return false, nil
		}
		structural := s.loadColumn(entering.Var)
		s.updateGuide(leaving, side.Opposite(), entering)
		x := &s.vars[leaving]
		s.move(entering.Var, x.bounds[side].Value.Sub(x.value).Scale(entering.Coefficient.Inv()))
		s.pivot(leaving, entering, structural)
	}
}

// broken returns the side on which a variable is out of bounds.
func (s *Simplex) broken(v Var) (Side, bool) {
	x := &s.vars[v]
	if b := &x.bounds[Lower]; b.Set && x.value.Cmp(&b.Value) < 0 {
		return Lower, true
	}
	return Upper, x.bounds[Upper].Set && x.value.Cmp(&x.bounds[Upper].Value) > 0
}

// chooseLeaving returns a variable that is out of bounds, and forgets the suspects that are not.
func (s *Simplex) chooseLeaving(bland bool) (leaving Var, leavingSide Side) {
	leaving = None
	best, kept := math.Inf(-1), s.suspects[:0]
	for _, v := range s.suspects {
		side, broken := s.broken(v)
		if !broken {
			s.status[v].suspect = false
			continue
		}
		kept = append(kept, v)
		score := -float64(v)
		if !bland {
			distance := s.vars[v].value.Real.Float() - s.vars[v].bounds[side].Value.Real.Float()
			score = distance * distance / s.hint(v).norm
		}
		if score > best || leaving == None {
			leaving, leavingSide, best = v, side, score
		}
	}
	s.suspects = kept
	return leaving, leavingSide
}

// chooseEntering returns a term that can move a row in a direction: the cheapest, as in the dual ratio test.
func (s *Simplex) chooseEntering(row Sum, direction Side, bland bool) Term {
	entering, best := Term{Var: None}, math.Inf(1)
	for _, t := range row {
		if s.status[t.Var].blocked[direction.Along(t.Coefficient)] {
			continue
		}
		score := float64(t.Var)
		if !bland {
			score = s.hint(t.Var).cost / math.Abs(t.Coefficient.Float())
		}
		if score < best || entering.Var == None {
			entering, best = t, score
		}
	}
	return entering
}

// explain blames a broken bound and those that hold its loaded row back.
func (s *Simplex) explain(v Var, side Side) {
	s.conflict = s.conflict[:0]
	s.blame(s.vars[v].bounds[side].Reason)
	for _, t := range s.row {
		s.blame(s.vars[t.Var].bounds[side.Opposite().Along(t.Coefficient)].Reason)
	}
}
