package presburger

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"
	"github.com/reachsat/reachsat/solvers/presburger/internal/simplex"
)

// Minimise takes each model as low as its guards allow, and then asks for a lower one
// (Sebastiani and Tomasi, 2012). Where only integrality held a model up, it first tries to halve the gap.
func (s *solver) Minimise(ctx context.Context, objective linear.Sum, assumptions ...cnf.Lit) (cnf.Outcome, error) {
	if outcome, err := s.Solve(ctx, assumptions...); outcome != cnf.Satisfiable {
		return outcome, err
	}
	t, x := s.theory, s.affineOf(objective)
	if x.v == simplex.None {
		return cnf.Satisfiable, nil
	}
	t.addExpansion(exact.Int(int64(x.scale.Sign())), x.v)
	x = affine{v: t.intern(t.scratch.Drain(nil)), scale: exact.One()}
	assumed := slices.Clone(s.inward(assumptions))
	reaches := func(limit exact.Rat, strict bool) (bool, error) {
		outcome, err := s.search(ctx, append(assumed, t.literal(t.boundOn(x, simplex.Upper, limit, strict))))
		return outcome == cnf.Satisfiable, err
	}
	var refuted *exact.Rat
	for {
		best, relaxed, err := s.descend(ctx, x.v)
		if err != nil {
			return cnf.Unknown, err
		}
		if refuted != nil && refuted.Cmp(relaxed) > 0 {
			relaxed = *refuted
		}
		lower, attained := false, best.Delta.IsZero()
		if relaxed.Cmp(best.Real) < 0 {
			middle := relaxed.Add(best.Real).Div(exact.Int(2))
			if lower, err = reaches(middle, false); !lower {
				refuted = &middle
			}
		}
		if !lower && err == nil {
			lower, err = reaches(best.Real, attained)
		}
		switch {
		case err != nil:
			return cnf.Unknown, err
		case !lower && !attained:
			return cnf.Unknown, solvers.ErrNoMinimum
		case !lower:
			return cnf.Satisfiable, nil
		}
	}
}

// descend lowers the objective from the model just found, keeping the constraints of its true guards.
// It returns the value of the new model, and the least value if integers could be fractional.
func (s *solver) descend(ctx context.Context, objective simplex.Var) (best exact.Value, relaxed exact.Rat, err error) {
	t, lp := s.theory, &s.theory.lp
	defer lp.Undo(lp.Mark())
	for v, m := range t.meanings {
		for sign, atoms := range m.implies {
			for _, l := range atoms {
				if b := t.boundOf(l); s.sat.Value(cnf.Var(v).Lit() | cnf.Lit(sign)) {
					lp.Assert(b.v, b.side, b.limit, 0)
				}
			}
		}
	}
	if err := t.lower(ctx, objective); err != nil {
		return best, relaxed, err
	}
	if relaxed = lp.Value(objective).Real; t.fractional() != simplex.None {
		t.fixIntegers(func(v simplex.Var) exact.Rat { return s.point[v] })
		if err := t.lower(ctx, objective); err != nil {
			return best, relaxed, err
		}
	}
	s.keepPoint()
	return *lp.Value(objective), relaxed, nil
}

// lower minimises over the rationals within bounds that a model satisfies. If that has no end, neither has it
// over the integers, since the data are rational (Meyer, 1974).
func (t *theory) lower(ctx context.Context, objective simplex.Var) error {
	if _, err := t.lp.Check(ctx); err != nil {
		return err
	}
	bounded, err := t.lp.Optimise(ctx, objective, simplex.Lower)
	if err == nil && !bounded {
		return solvers.ErrNoMinimum
	}
	return err
}
