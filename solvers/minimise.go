package solvers

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
)

// Minimise is like Solve, and its model gives the objective its least value. A lone [Minimiser] does that
// by itself, and can tell [ErrNoMinimum]. Other solvers are asked for ever smaller values, which needs an
// objective over integers whose least value fits in an int64. If a bound on the numbers may hide a smaller
// value, the outcome is Satisfiable, with the least value within the bound, and the error wraps [ErrBounded].
func (s *Session) Minimise(ctx context.Context, objective linear.Sum, goals ...logic.Term) (cnf.Outcome, error) {
	if r := s.runners[0]; len(s.runners) == 1 && len(objective) > 0 && r.start() == nil {
		if _, native := r.solver.(Minimiser); native {
			return r.solve(ctx, goals, request{objective: objective})
		}
	}
	g := s.winner.formula.Graph
	if slices.ContainsFunc(objective, func(m linear.Monomial) bool { return !g.Domains()[m.Var].Integer }) {
		return cnf.Unknown, errors.New("this solver can minimise only over integers")
	}
	if outcome, err := s.Solve(ctx, goals...); outcome != cnf.Satisfiable {
		return outcome, err
	}
	// The steps double until a value is out of reach, and then halve the gap.
	best, step := objective.Value(s.Number).Num(), big.NewInt(1)
	var beyond *big.Int
	var doubt error
	for {
		if beyond != nil {
			step.Rsh(step.Sub(best, beyond), 1)
		}
		target := new(big.Int).Sub(best, step)
		if !target.IsInt64() {
			return cnf.Unknown, errors.New("the objective goes beyond 64 bits")
		}
		outcome, err := s.Solve(ctx, append(slices.Clone(goals), g.Compare(objective, linear.LessOrEqual, target.Int64()))...)
		switch {
		case errors.Is(err, ErrBounded) && step.Sign() != 0:
			beyond, doubt = target, err
		case err != nil || step.Sign() == 0:
			return outcome, cmp.Or(err, doubt)
		case outcome == cnf.Satisfiable:
			best = objective.Value(s.Number).Num()
			step.Lsh(step, 1)
		default:
			beyond, doubt = target, nil
		}
	}
}
