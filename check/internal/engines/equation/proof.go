package equation

import (
	"context"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/certificate"
	"github.com/reachsat/reachsat/internal/pace"
)

// proof returns the invariant that excludes a goal which has been refuted.
func (r *relaxation) proof(ctx context.Context, goal logic.Term) *certificate.Proof {
	g := r.formula.Graph
	return &certificate.Proof{Graph: g, Invariant: g.And(r.Invariant, g.And(r.needed(ctx, goal)...)), Marking: r.Marking, Ghosts: r.Ghosts}
}

// needed returns the facts that a fresh solver uses to refute a goal, and those that they rest on.
// If that takes long, it returns them all.
func (r *relaxation) needed(ctx context.Context, goal logic.Term) (facts []logic.Term) {
	if len(r.facts) == 0 {
		return nil
	}
	alone := &logic.Formula{Graph: r.formula.Graph}
	alone.Add(logic.AtLeastOne, r.Invariant)
	solver := r.resources.Solver(alone)
	defer solver.Close()
	ctx, cancel := pace.Within(ctx, 10*pace.Millisecond+5*pace.Microsecond*pace.Work(r.arcs))
	defer cancel()
	if outcome, _ := solver.Solve(ctx, append([]logic.Term{goal}, r.facts...)...); outcome != cnf.Unsatisfiable {
		return r.facts
	}
	used := map[logic.Term]bool{}
	for _, fact := range solver.Core() {
		used[fact] = true
	}
	for i, fact := range slices.Backward(r.facts) {
		if used[fact] && r.derived[fact] {
			return append(facts, r.facts[:i+1]...)
		} else if used[fact] {
			facts = append(facts, fact)
		}
	}
	return facts
}
