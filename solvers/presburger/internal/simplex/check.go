package simplex

import (
	"context"
	"errors"
	"math"

	"github.com/reachsat/reachsat/solvers/presburger/internal/rough"
)

// rule is a way to choose pivots. Each takes over when the one before has not got there.
type rule uint8

const (
	sparsest rule = iota // keeps the kernel small and whole, but may wander
	dual                 // follows the guide
	bland                // is slow, but cannot cycle
)

func (s *Simplex) ruleAfter(pivots int) rule {
	switch patience := 50 + len(s.awake); {
	case pivots < 2*patience:
		return sparsest
	case pivots < 20*patience:
		return dual
	}
	return bland
}

// Check moves the point within all bounds, or reports false and leaves a conflict.
func (s *Simplex) Check(ctx context.Context) (feasible bool, err error) {
	s.guide.reset()
	for pivots := 0; ; pivots++ {
		rule := s.ruleAfter(pivots)
		leaving, side := s.chooseLeaving(rule)
		if leaving == None {
			return true, nil
		}
		if err := s.report(ctx); err != nil {
			return false, err
		}
		if s.Delegated() {
			if feasible, err = s.delegateCheck(ctx); !errors.Is(err, rough.ErrLost) {
				return feasible, err
			}
			if err := s.dismiss(ctx); err != nil {
				return false, err
			}
			continue
		}
		row := s.Row(leaving)
		entering := s.chooseEntering(row, side.Opposite(), rule)
		if entering.Var == None {
			s.explain(leaving, side)
			return false, nil
		}
		structural := s.loadColumn(entering.Var)
		if s.hint(leaving).exits++; rule == dual {
			s.updateGuide(leaving, side.Opposite(), entering)
		}
		x := &s.vars[leaving]
		s.move(entering.Var, x.bounds[side].Value.Sub(x.value).Scale(entering.Coefficient.Inv()))
		if s.pivot(leaving, entering, structural); s.weigh() {
			s.handOver()
		}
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
func (s *Simplex) chooseLeaving(rule rule) (leaving Var, leavingSide Side) {
	leaving = None
	best, kept := math.Inf(-1), s.suspects[:0]
	s.work += 15 * len(s.suspects)
	for _, v := range s.suspects {
		side, broken := s.broken(v)
		if !broken {
			s.status[v].suspect = false
			continue
		}
		kept = append(kept, v)
		score := -float64(v)
		switch rule {
		case sparsest:
			score = -float64(len(s.vars[v].form)+len(s.kernel.rows[v])) * s.hint(v).reluctance()
		case dual:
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

// chooseEntering returns a term that can move a row in a direction.
func (s *Simplex) chooseEntering(row Sum, direction Side, rule rule) Term {
	entering, best := Term{Var: None}, math.Inf(1)
	s.work += 15 * len(row)
	for _, t := range row {
		if s.status[t.Var].blocked[direction.Along(t.Coefficient)] {
			continue
		}
		score := float64(t.Var)
		switch rule {
		case sparsest:
			score = s.fill(t, best) * s.hint(t.Var).reluctance()
		case dual:
			score = s.hint(t.Var).cost / math.Abs(t.Coefficient.Float())
		}
		if score < best || entering.Var == None {
			entering, best = t, score
		}
	}
	return entering
}

// fill estimates the harm of a pivot on a term from the length of its column. It stops counting at a limit.
func (s *Simplex) fill(t Term, limit float64) float64 {
	weight := 1.0
	if !t.Coefficient.IsUnit() {
		weight = 4 // it brings in fractions
	}
	length := 1 + len(s.kernel.columns[t.Var]) + len(s.vars[t.Var].uses)
	for _, use := range s.vars[t.Var].uses {
		if float64(length) > limit {
			break
		}
		length += len(s.kernel.columns[use.Var])
	}
	return weight * float64(length)
}

// explain blames a broken bound and those that hold its loaded row back.
func (s *Simplex) explain(v Var, side Side) {
	s.conflict = s.conflict[:0]
	s.blame(s.vars[v].bounds[side].Reason)
	for _, t := range s.row {
		s.blame(s.vars[t.Var].bounds[side.Opposite().Along(t.Coefficient)].Reason)
	}
}
