package presburger

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"
	"github.com/reachsat/reachsat/solvers/presburger/internal/simplex"
)

// load hands the new numbers and constraints to the theory. If it is interrupted, nothing is lost.
func (s *solver) load(ctx context.Context) error {
	if len(s.numbers) < len(s.domains) {
		s.sat.Attach(s.theory)
		s.introduceNumbers()
	}
	for ; s.bounded < len(s.domains) && pace.Spend(ctx, 200+s.theory.Work()) == nil; s.bounded++ {
		d, x := s.domains[s.bounded], s.numbers[s.bounded]
		if d.Lower.Set {
			s.require(0, x, linear.GreaterOrEqual, d.Lower.Value)
		}
		if d.Upper.Set {
			s.require(0, x, linear.LessOrEqual, d.Upper.Value)
		}
	}
	for ; len(s.pending) > 0 && pace.Spend(ctx, 400+s.theory.Work()) == nil; s.pending = s.pending[1:] {
		c := s.pending[0]
		s.require(rename(c.Guard, s.inner), s.affineOf(c.Sum), c.Relation, c.Bound)
	}
	return context.Cause(ctx)
}

func isEquation(c cnf.Linear) bool { return c.Guard == 0 && c.Relation == linear.Equal }

// introduceNumbers makes each new number a structural variable, unless an equation defines it. A number
// that only one equation mentions, like a marking in a state equation, becomes a name for the rest of it.
func (s *solver) introduceNumbers() {
	first := linear.Var(len(s.numbers))
	mentions := make([]int, len(s.domains)-int(first))
	for _, c := range s.pending {
		for _, m := range c.Sum {
			if isEquation(c) && m.Var >= first {
				mentions[m.Var-first]++
			}
		}
	}
	type definition struct {
		linear.Constraint
		at int
	}
	var definitions []definition
	defined := make([]bool, len(mentions))
	s.pending = slices.DeleteFunc(s.pending, func(c cnf.Linear) bool {
		if !isEquation(c) {
			return false
		}
		whole := !slices.ContainsFunc(c.Sum, func(m linear.Monomial) bool { return !s.domains[m.Var].Integer })
		at := slices.IndexFunc(c.Sum, func(m linear.Monomial) bool {
			return m.Var >= first && mentions[m.Var-first] == 1 && m.Coefficient != 0 &&
				(!s.domains[m.Var].Integer || whole && exact.Int(m.Coefficient).IsUnit())
		})
		if at >= 0 {
			definitions, defined[c.Sum[at].Var-first] = append(definitions, definition{c.Constraint, at}), true
		}
		return at >= 0
	})
	s.theory.lp.Reserve(len(defined) + len(s.pending))
	for i, isDefined := range defined {
		x := affine{v: simplex.None}
		if !isDefined {
			x = affine{v: s.theory.newVar(nil, s.domains[int(first)+i].Integer), scale: exact.One()}
		}
		s.numbers = append(s.numbers, x)
	}
	for _, d := range definitions {
		m := d.Sum[d.at]
		rest, factor := s.affineOf(d.Sum), exact.Int(m.Coefficient).Inv() // m.Var still counts as 0
		s.numbers[m.Var] = affine{rest.v, rest.scale.Mul(factor).Neg(), exact.Int(d.Bound).Sub(rest.offset).Mul(factor)}
	}
}

func (s *solver) affineOf(sum linear.Sum) affine {
	if len(sum) == 1 && sum[0].Coefficient != 0 {
		x, c := s.numbers[sum[0].Var], exact.Int(sum[0].Coefficient)
		return affine{x.v, x.scale.Mul(c), x.offset.Mul(c)}
	}
	var offset exact.Rat
	for _, m := range sum {
		x, c := s.numbers[m.Var], exact.Int(m.Coefficient)
		s.theory.addExpansion(x.scale.Mul(c), x.v)
		offset = offset.AddMul(x.offset, c)
	}
	total := s.theory.name(s.theory.scratch.Drain(nil))
	total.offset = offset
	return total
}

// require makes a comparison hold where a guard is true, or everywhere if that is 0.
func (s *solver) require(guard cnf.Lit, x affine, relation linear.Relation, bound int64) {
	limit := exact.Int(bound).Sub(x.offset)
	if x.v == simplex.None {
		if !relation.Admits(-limit.Sign()) {
			s.theory.forbid(guard)
		}
		return
	}
	for _, side := range [...]simplex.Side{simplex.Lower, simplex.Upper} {
		if !relation.Admits(side.Sign()) {
			s.theory.require(guard, s.theory.boundOn(x, side, limit, !relation.Admits(0)))
		}
	}
}
