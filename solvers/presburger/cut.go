package presburger

import (
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"
	"github.com/reachsat/reachsat/solvers/presburger/internal/simplex"
)

// Limits on the length of a cut's coefficients. Long ones slow every later pivot, and cut little off.
const (
	smallCutBits = 3
	largeCutBits = 12
)

// cut implies Gomory's mixed-integer cut from the row of a fractional variable, if there is a useful one.
// The cut says that the distances of the row's variables from their bounds, weighted, add up to at least 1.
func (t *theory) cut(v simplex.Var, maxBits int) bool {
	if !t.lp.Value(v).Delta.IsZero() {
		return false
	}
	below := t.lp.Value(v).Real.Fraction()
	above, limit, usable := exact.One().Sub(below), exact.One(), true
	var premises []cnf.Lit
	for _, term := range t.lp.Row(v) {
		x, side := term.Var, simplex.Lower
		if t.integer[x] && term.Coefficient.IsInt() {
			continue
		}
		if !t.lp.At(x, side) {
			side = simplex.Upper
		}
		b := t.lp.Bound(x, side)
		if usable = t.lp.At(x, side) && b.Value.Delta.IsZero(); !usable {
			break
		}
		premises = append(premises, b.Reason)
		if t.lp.At(x, side.Opposite()) {
			premises = append(premises, t.lp.Bound(x, side.Opposite()).Reason)
			continue
		}
		inwards := exact.Int(int64(-side.Sign()))
		rise := term.Coefficient.Mul(inwards) // of v, as x leaves its bound
		if t.integer[x] {
			if rise = rise.Fraction(); rise.Cmp(above) > 0 {
				rise = rise.Sub(exact.One())
			}
		}
		weight := rise.Div(above)
		if rise.Sign() < 0 {
			weight = rise.Neg().Div(below)
		}
		weight = weight.Mul(inwards)
		t.addExpansion(weight, x)
		limit = limit.AddMul(weight, b.Value.Real)
	}
	sum := t.scratch.Drain(nil)
	factor := normalise(sum)
	if !usable || len(sum) == 0 || slices.ContainsFunc(sum, func(term simplex.Term) bool { return term.Coefficient.Bits() > maxBits }) {
		return false
	}
	l := t.literal(t.boundOn(affine{v: t.name(sum).v, scale: factor}, simplex.Lower, limit, false))
	if t.sat.Assigned(l) {
		return false
	}
	t.sat.Imply(l, slices.DeleteFunc(premises, func(p cnf.Lit) bool { return p == 0 })...)
	return true
}
