package presburger

import (
	"cmp"
	"slices"

	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"
	"github.com/reachsat/reachsat/solvers/presburger/internal/simplex"
)

// affine is scale*v + offset. Its scale is 0 exactly if v is None.
type affine struct {
	v             simplex.Var
	scale, offset exact.Rat
}

func (t *theory) newVar(form simplex.Sum, integer bool) simplex.Var {
	t.integer, t.ladders = append(t.integer, integer), append(t.ladders, nil)
	if form == nil {
		t.structural++
	}
	return t.lp.NewVar(form)
}

// expansion returns a variable, or None for zero, as a sum of structural ones.
func (t *theory) expansion(v simplex.Var) simplex.Sum {
	if v == simplex.None {
		return nil
	}
	if form := t.lp.Form(v); form != nil {
		return form
	}
	t.single[0] = simplex.Term{Var: v, Coefficient: exact.One()}
	return t.single[:]
}

func (t *theory) addExpansion(factor exact.Rat, v simplex.Var) {
	t.scratch.AddSum(factor, t.expansion(v))
}

// normalise sorts a sum and scales it to coprime integers, the first positive. It returns the factor taken out.
// Rounding a bound on such a sum of integers is the gcd test.
func normalise(sum simplex.Sum) (factor exact.Rat) {
	slices.SortFunc(sum, func(a, b simplex.Term) int { return cmp.Compare(a.Var, b.Var) })
	for _, term := range sum {
		factor = exact.GCD(factor, term.Coefficient)
	}
	if len(sum) > 0 && sum[0].Coefficient.Sign() < 0 {
		factor = factor.Neg()
	}
	for i := range sum {
		sum[i].Coefficient = sum[i].Coefficient.Div(factor)
	}
	return factor
}

// name finds the variable that a sum of structural ones is a multiple of. It takes over the sum.
func (t *theory) name(sum simplex.Sum) affine {
	switch factor := normalise(sum); len(sum) {
	case 0:
		return affine{v: simplex.None}
	case 1:
		return affine{v: sum[0].Var, scale: factor}
	default:
		return affine{v: t.intern(sum), scale: factor}
	}
}

// intern returns the one form for a sorted sum with integer coefficients, so that its bounds meet.
func (t *theory) intern(sum simplex.Sum) simplex.Var {
	hash, integer := uint64(0), true
	t.work += 150 + 60*pace.Work(len(sum))
	for _, term := range sum {
		const prime = 0x100000001b3
		hash = ((hash^uint64(term.Var))*prime ^ term.Coefficient.Hash()) * prime
		integer = integer && t.integer[term.Var]
	}
	same := func(a, b simplex.Term) bool { return a.Var == b.Var && a.Coefficient.Cmp(b.Coefficient) == 0 }
	for _, v := range t.forms[hash] {
		if slices.EqualFunc(t.lp.Form(v), sum, same) {
			return v
		}
	}
	v := t.newVar(sum, integer)
	t.forms[hash] = append(t.forms[hash], v)
	return v
}
