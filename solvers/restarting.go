package solvers

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
)

// SolveOnce decides a whole problem, which it must not change or keep.
type SolveOnce func(ctx context.Context, p *cnf.Problem) (*cnf.Answer, error)

// Restarting makes an incremental solver of one that is not, by handing it the whole problem at each
// call with the assumptions as unit clauses. The result is also [PseudoBoolean] and [Arithmetic].
func Restarting(solve SolveOnce) SAT { return &restarting{solve: solve} }

type restarting struct {
	solve       SolveOnce
	problem     cnf.Problem
	answer      *cnf.Answer
	assumptions []cnf.Lit
}

func (r *restarting) Declare(n cnf.Var)    { r.problem.Vars = max(r.problem.Vars, n) }
func (r *restarting) Add(clause []cnf.Lit) { r.problem.Add(clause...) }
func (r *restarting) AddWeighted(c cnf.Weighted) {
	r.problem.Weighted = append(r.problem.Weighted, c)
}

func (r *restarting) DeclareNumber(domain linear.Domain) {
	r.problem.Numbers = append(r.problem.Numbers, domain)
}
func (r *restarting) AddLinear(c cnf.Linear) { r.problem.Linear = append(r.problem.Linear, c) }

func (r *restarting) Solve(ctx context.Context, assumptions ...cnf.Lit) (cnf.Outcome, error) {
	if ctx.Err() != nil {
		return cnf.Unknown, context.Cause(ctx)
	}
	r.assumptions = slices.Clone(assumptions)
	problem := r.problem.Assuming(assumptions)
	answer, err := r.solve(ctx, problem)
	switch {
	case err != nil && ctx.Err() != nil:
		return cnf.Unknown, context.Cause(ctx)
	case err != nil:
		return cnf.Unknown, err
	case answer == nil || answer.Outcome == cnf.Unknown:
		return cnf.Unknown, errNoAnswer
	case answer.Outcome == cnf.Satisfiable:
		if err := problem.Check(answer); err != nil {
			return cnf.Unknown, fmt.Errorf("its model is wrong: %w", err)
		}
	}
	r.answer = answer
	return answer.Outcome, nil
}

func (r *restarting) Value(l cnf.Lit) bool         { return r.answer.Value(l) }
func (r *restarting) Number(v linear.Var) *big.Rat { return r.answer.Number(v) }
func (r *restarting) Core() []cnf.Lit              { return r.assumptions }
func (r *restarting) Close() error                 { return nil }
