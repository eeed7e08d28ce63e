package bmc

import (
	"context"
	"errors"

	"github.com/reachsat/reachsat/check/engine"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/lowering"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
	"github.com/reachsat/reachsat/frontends/trace"
	"github.com/reachsat/reachsat/frontends/vass/unroll"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/presburger"
)

// Search is an unrolling and its solver, which all questions share.
type Search struct {
	net    *petri.Net
	path   *unroll.Path
	solver *solvers.Session
}

// NewSearch returns a search of depth 0.
func NewSearch(net *petri.Net, plan *unroll.Plan, style unroll.Style, resources engine.Resources) *Search {
	f := logic.NewFormula()
	return &Search{net, plan.NewPath(f, style), resources.Solver(f)}
}

// Close ends the solver. The search may be nil.
func (s *Search) Close() error {
	if s == nil {
		return nil
	}
	return s.solver.Close()
}

// Exactly returns a witness that fires something at each depth up to the given one, or nil if there is none.
func (s *Search) Exactly(ctx context.Context, target *predicate.Predicate, depth int) (*engine.Answer, error) {
	lowered, err := s.path.Lower(ctx, target, depth)
	if err != nil {
		return nil, err
	}
	return s.witness(ctx, lowered, s.path.Moves(depth)...)
}

// witness returns nil if there is none.
func (s *Search) witness(ctx context.Context, lowered *lowering.Lowering, goals ...logic.Term) (*engine.Answer, error) {
	if outcome, err := s.solver.Solve(ctx, append(goals, lowered.Goal)...); outcome != cnf.Satisfiable {
		return nil, err
	}
	witness, err := lowered.Decode(ctx, s.net, s.solver)
	if err != nil {
		return nil, err
	}
	// The solver's numbers have no limit, and those of a replay do.
	if _, err := trace.Play(ctx, s.net, nil, witness[0]); errors.Is(err, petri.ErrOverflow) {
		return nil, err
	}
	return &engine.Answer{Witnesses: []engine.Witness{witness}, Solver: s.solver.Solver()}, nil
}

// Patience is the budget for attempts that may be given up for deeper ones. A depth with no witness is often far
// harder than a greater depth with one (Rintanen, 2004), and likewise in induction.
type Patience struct{ spent int }

// Try runs an attempt within the budget, which grows if it is used up. An attempt that ends without an answer
// for that reason, or at a limit of its solver, gives no error.
func (p *Patience) Try(ctx context.Context, attempt func(context.Context) error) error {
	limited, cancel := pace.Within(ctx, 20*pace.Millisecond<<min(2*p.spent, 30))
	defer cancel()
	switch err := attempt(limited); {
	case err == nil || ctx.Err() != nil:
		return err
	case errors.Is(err, pace.ErrSpent):
		p.spent++
	case !inconclusive(err):
		return err
	}
	return nil
}

func inconclusive(err error) bool {
	return errors.Is(err, solvers.ErrBounded) || errors.Is(err, presburger.ErrBudget) || errors.Is(err, petri.ErrOverflow)
}

// defaultDepth ends a search that the user has not bounded. Solvers seldom get that far.
const defaultDepth = 1024

// MaxDepth returns the depth at which to give up.
func MaxDepth(resources engine.Resources) int {
	if resources.Bound > 0 {
		return int(min(resources.Bound, 1<<30))
	}
	return defaultDepth
}

// Deeper returns the next depth that is worth trying where each depth subsumes those below it.
func Deeper(depth, limit int) int { return min(depth+max(1, depth/2), limit) }
