package unroll

import (
	"context"
	"math/bits"
	"slices"

	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/internal/stats"
)

// LowerInduction returns both cases of k-induction in one formula. It is unsatisfiable only if the target is
// unreachable; a model is a run of at most that depth, or else shows only that the step case fails.
// The state equation is for solvers with numbers: in bits it is hard, and has no limits.
func (p *Plan) LowerInduction(ctx context.Context, target *predicate.Predicate, depth int, equation bool) (*lowering.Lowering, error) {
	defer stats.Enter(ctx, stats.Encode).Leave()
	f := logic.NewFormula()
	base, err := p.NewPath(f, Steps).Lower(ctx, target, depth)
	if err != nil {
		return nil, err
	}
	induction, err := p.NewInduction(ctx, f, equation)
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
		base.Run = g.NewVar().Not() // solvers try false first
		base.Goal = g.And(g.Implies(base.Run, base.Goal), g.Or(base.Run, failed))
	}
	base.Meaning.UnsatProvesUnreachable = true
	return base, nil
}

// maxRangeBits leaves room for weights, and for sums of many numbers, within the 61 bits of an encoding.
const maxRangeBits = 40

// Range returns how far the numbers of an unrolling should go where they are spelled in bits: to 15, or
// with a bit more than the largest number in the net and the plain target has.
func Range(net *petri.Net, target *predicate.Predicate) int64 {
	largest := petri.Tokens(7)
	for _, place := range net.Places {
		largest = max(largest, place.Initial+place.Extra%petri.Unlimited)
	}
	for _, t := range net.Transitions {
		for _, a := range slices.Concat(t.Pre, t.Post, t.Inhibit) {
			largest = max(largest, a.Weight)
		}
		for _, a := range t.Assign {
			largest = max(largest, a.Constant, -a.Constant)
		}
	}
	for _, a := range target.Atoms {
		largest = max(largest, a.Tokens, -a.Tokens)
	}
	return 1<<min(bits.Len64(uint64(largest))+1, maxRangeBits) - 1
}
