package presburger

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/presburger/internal/simplex"
)

// wish is what a search looks for, apart from a model.
type wish struct {
	relaxed   bool        // integers may be fractional
	objective simplex.Var // or None
	direction simplex.Side

	improved uint64 // one more than the moves of the simplex when the objective was last improved
	rounds   int
}

func noWish() wish { return wish{objective: simplex.None} }

// maxImprovements keeps a long search from spending its time on the objective.
const maxImprovements = 32

func (t *theory) Improve(ctx context.Context) (moved bool, err error) {
	if t.lp.Delegated() {
		if moved, err = t.leaveFloatingPoint(ctx); moved || err != nil {
			return moved, err
		}
	}
	w, before := &t.wish, t.lp.Moves()
	if w.objective == simplex.None || w.improved == before+1 || w.rounds == maxImprovements {
		return false, nil
	}
	err = t.lp.Improve(ctx, w.objective, w.direction)
	w.improved, w.rounds = t.lp.Moves()+1, w.rounds+1
	return t.lp.Moves() != before, err
}

// objective is the last one that was asked for, which tends to be long and to come again.
type objective struct {
	sum linear.Sum
	affine
}

func (s *solver) Approach(ctx context.Context, aim solvers.Aim, assumptions ...cnf.Lit) (cnf.Outcome, error) {
	if err := s.load(ctx); err != nil {
		return cnf.Unknown, err
	}
	if s.objective.sum == nil || !slices.Equal(s.objective.sum, aim.Low) {
		s.objective = objective{slices.Clone(aim.Low), s.affineOf(aim.Low)}
		s.theory.lp.Forget()
	}
	s.theory.wish = wish{relaxed: aim.Relaxed, objective: s.objective.v, direction: simplex.Lower.Along(s.objective.scale)}
	defer func() { s.theory.wish = noWish() }()
	return s.search(ctx, s.inward(assumptions))
}
