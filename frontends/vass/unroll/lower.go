package unroll

import (
	"context"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// LowerInduction returns both cases of k-induction in one formula. It is unsatisfiable only if the target is
// unreachable; a model is a run of at most that depth, or else shows only that the step case fails.
// Without numbers, a net whose places are all Boolean does without the state equation.
func (p *Plan) LowerInduction(ctx context.Context, target *predicate.Predicate, depth int, numbers bool) (*lowering.Lowering, error) {
	f := logic.NewFormula()
	base, err := p.NewPath(f, Steps).Lower(ctx, target, depth)
	if err != nil {
		return nil, err
	}
	induction, err := p.NewInduction(ctx, f, numbers || p.Booleans() < len(p.boolean))
	if err != nil {
		return nil, err
	}
	induction.Assume(nil)
	step, err := induction.Goals(ctx, target, depth, true)
	if err != nil {
		return nil, err
	}
	g := f.Graph
	if failed := g.And(step...); failed != logic.False && base.Goal != logic.True {
		base.Run = g.NewVar()
		base.Goal = g.IfThenElse(base.Run, base.Goal, failed)
	}
	base.Meaning.UnsatProvesUnreachable = true
	return base, nil
}
