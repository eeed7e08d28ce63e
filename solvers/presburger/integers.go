package presburger

import (
	"context"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"
	"github.com/reachsat/reachsat/solvers/presburger/internal/simplex"
)

// effort is what one search has spent on integers, the only part of it that might not end.
type effort struct{ refinements int }

const maxRefinements = 20000

// Refine excludes the present point if it is fractional.
func (t *theory) Refine(ctx context.Context) (split cnf.Lit, err error) {
	v := t.fractional()
	if v == simplex.None {
		return 0, nil
	}
	if t.effort.refinements++; t.effort.refinements > maxRefinements {
		return 0, ErrBudget
	}
	switch n := t.effort.refinements; {
	case n%8 == 3 && t.cut(v):
		return 0, nil
	case n > 8 && n%2 == 0:
		form, err := t.fractionalForm(ctx)
		if err != nil {
			return 0, err
		}
		if form != nil {
			v = t.name(form).v
		}
	}
	return t.branch(v), nil
}

// fractional returns a structural variable that should be an integer and is not, or None.
func (t *theory) fractional() simplex.Var {
	for v := range simplex.Var(t.lp.Len()) {
		if t.lp.Basic(v) && t.integer[v] && t.lp.Form(v) == nil && !t.lp.Value(v).IsInt() {
			return v
		}
	}
	return simplex.None
}

// branch returns a literal that, true or false, excludes the fractional value of a variable.
// It leads towards zero, where there is less room to get lost.
func (t *theory) branch(v simplex.Var) cnf.Lit {
	floor := t.lp.Value(v).Floor()
	down := t.literal(bound{v, simplex.Upper, floor})
	if floor.Real.Cmp(exact.Rat{}) < 0 {
		return down.Not()
	}
	return down
}
