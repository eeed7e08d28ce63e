package presburger

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"
	"github.com/reachsat/reachsat/solvers/presburger/internal/simplex"
)

// branchToCube is like branch, but first tries to move to an integer point, and then leads there. A point that
// is the centre of a unit cube within the bounds can be rounded (Bromberger and Weidenbach, 2016). The cube lies
// in the lattice of the equations. It is found at once in the wide regions where branching loses its way.
func (t *theory) branchToCube(ctx context.Context, v simplex.Var) (cnf.Lit, error) {
	split, l := t.branch(v), t.newLattice()
	if fractional, err := l.triangulate(ctx, t.equations()); err != nil || fractional != simplex.None {
		return split, err
	}
	if found, err := l.moveToCentre(ctx); !found {
		return split, err
	}
	l.loadPoint()
	for coordinate, value := range l.values {
		if t.integer[coordinate] {
			l.values[coordinate] = exact.Value{Real: value.Real.Round()}
		}
	}
	for _, s := range slices.Backward(l.shears) {
		l.shearPoint(s, exact.Int(-1))
	}
	defer t.lp.Undo(t.lp.Mark())
	t.fixIntegers(func(v simplex.Var) exact.Rat { return l.values[v].Real })
	_, err := t.lp.Check(ctx)
	if !t.holds(split) {
		split = split.Not()
	}
	return split, err
}

// moveToCentre looks for a point that keeps from each bound as far as rounding the free coordinates can move it.
func (l *lattice) moveToCentre(ctx context.Context) (found bool, err error) {
	defer l.lp.Undo(l.lp.Mark())
	var row simplex.Sum
	for v := range simplex.Var(l.lp.Len()) {
		if err := pace.Spend(ctx, l.Work()); err != nil {
			return false, err
		}
		var reach exact.Rat
		row = l.express(v, row[:0])
		for _, term := range row {
			if l.integer[term.Var] {
				reach = reach.Add(term.Coefficient.Abs())
			}
		}
		for _, side := range [...]simplex.Side{simplex.Lower, simplex.Upper} {
			if b := *l.lp.Bound(v, side); b.Set {
				// Whole steps keep the non-basic integers whole.
				b.Value.Real = b.Value.Real.Add(reach.Div(exact.Int(-2)).Floor().Mul(exact.Int(int64(side.Sign()))))
				if !l.lp.Assert(v, side, b.Value, 0) {
					return false, nil
				}
			}
		}
	}
	return l.lp.Check(ctx)
}

// fixIntegers bounds each structural integer variable to one value.
func (t *theory) fixIntegers(value func(simplex.Var) exact.Rat) {
	for v := range simplex.Var(t.lp.Len()) {
		if t.integer[v] && t.lp.Form(v) == nil {
			t.lp.Assert(v, simplex.Lower, exact.Value{Real: value(v)}, 0)
			t.lp.Assert(v, simplex.Upper, exact.Value{Real: value(v)}, 0)
		}
	}
}
