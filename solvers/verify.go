package solvers

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/internal/pace"
)

var errWrongModel = errors.New("its model does not satisfy the formula")

// checkModel evaluates the formula, not its clauses, and so checks the encoding along with the solver.
func (r *runner) checkModel() error {
	r.owed = pace.Work(20*r.size + 40*r.numbers + 12*r.terms)
	for v, domain := range r.formula.Graph.Domains() {
		if !domain.Contains(r.number(linear.Var(v))) {
			return errWrongModel
		}
	}
	r.model.Reset()
	for i := range r.formula.Len() {
		kind, terms := r.formula.Constraint(i)
		first := slices.IndexFunc(terms, r.model.Holds)
		if kind == logic.AtLeastOne && first < 0 || kind == logic.AtMostOne && first >= 0 && slices.ContainsFunc(terms[first+1:], r.model.Holds) {
			return errWrongModel
		}
	}
	if slices.ContainsFunc(r.goals, func(goal logic.Term) bool { return !r.model.Holds(goal) }) {
		return errWrongModel
	}
	return nil
}

// vet has a fresh solver find the one model of a small problem. A refutation cannot be checked, but this
// catches the command that refutes everything, such as a wrapper that mistakes a failure for an answer.
func (r *runner) vet(ctx context.Context) error {
	if r.vetted {
		return nil
	}
	solver, err := r.backend.New()
	if err != nil {
		return err
	}
	defer solver.Close()
	a, b := cnf.Var(1).Lit(), cnf.Var(2).Lit()
	solver.Declare(2)
	for _, clause := range [][]cnf.Lit{{a, b}, {a, b.Not()}, {a.Not(), b.Not()}} {
		solver.Add(clause)
	}
	outcome, err := solver.Solve(ctx)
	if err != nil {
		return fmt.Errorf("on a problem with a known answer: %w", err)
	}
	if r.vetted = outcome == cnf.Satisfiable && solver.Value(a) && !solver.Value(b); !r.vetted {
		return errors.New("it is wrong about a problem with a known answer")
	}
	return nil
}
