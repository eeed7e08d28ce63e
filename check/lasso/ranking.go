package lasso

import (
	"context"
	"errors"
	"math/big"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers"
)

// natural is the domain of the linear programs. They are cones, so a fractional solution is as good.
func natural() linear.Domain { return linear.Domain{Integer: true, Lower: linear.At(0)} }

// rank looks for weights of the open places and of the nodes, none negative, whose total no edge raises and some
// lower. A run takes those only finitely often, and the result is without them. If there are no such weights, some
// combination of all edges is a circulation that lowers no place (Tucker, 1956), and the result is balanced.
func (s *search) rank(ctx context.Context, v *view) (candidate, error) {
	c, formula := v.candidate, logic.NewFormula()
	rows := v.changes(formula.Graph)
	if rows == nil {
		c.balanced = true
		return c, nil
	}
	if err := pace.Spend(ctx, 2000*pace.Work(len(rows))); err != nil {
		return c, err
	}
	var total linear.Sum
	for _, row := range rows {
		formula.Add(logic.AtLeastOne, formula.Graph.Compare(row, linear.LessOrEqual, 0))
		total = append(total, row...)
	}
	formula.Add(logic.AtLeastOne, formula.Graph.Compare(total, linear.LessOrEqual, -1))
	solver := s.resources.Solver(formula)
	defer solver.Close()
	outcome, err := solver.Approach(ctx, solvers.Aim{Relaxed: true})
	if err != nil {
		return c, err
	}
	if s.solver = solver.Solver(); outcome == cnf.Unsatisfiable {
		c.balanced = true
		return c, nil
	}
	var kept []edgeID
	sound := true
	weight := func(x linear.Var) *big.Rat {
		sound = sound && solver.Number(x).Sign() >= 0
		return solver.Number(x)
	}
	for i, row := range rows {
		sign := row.Value(weight).Sign()
		if sound = sound && sign <= 0; sign == 0 {
			kept = append(kept, c.edges[i])
		}
	}
	if !sound {
		return c, errors.New("the solver's weights are no ranking")
	}
	return c.with(kept), pace.Spend(ctx, 500*pace.Work(len(rows)))
}

// changes returns by how much each edge changes the total, or nil if none lowers an open place.
func (v *view) changes(g *logic.Graph) []linear.Sum {
	weights := map[petri.Place]linear.Var{}
	for _, p := range v.lowered() {
		weights[p] = g.NewNumber(natural())
	}
	if len(weights) == 0 {
		return nil
	}
	potentials := make([]linear.Var, len(v.members.members))
	for i := range potentials {
		potentials[i] = g.NewNumber(natural())
	}
	rows := make([]linear.Sum, len(v.candidate.edges))
	for i, id := range v.candidate.edges {
		e := v.edges[id]
		if e.from != e.to {
			rows[i] = linear.Sum{{Coefficient: -1, Var: potentials[v.members.position(e.from)]}, {Coefficient: 1, Var: potentials[v.members.position(e.to)]}}
		}
		for _, a := range v.effects[e.transition] {
			if weight, ok := weights[a.Place]; ok {
				rows[i] = append(rows[i], linear.Monomial{Coefficient: int64(a.Weight), Var: weight})
			}
		}
	}
	return rows
}

// lowered returns the open places that the candidate can lower.
func (v *view) lowered() (places []petri.Place) {
	seen := map[petri.Place]bool{}
	for _, t := range v.transitions.members {
		for _, a := range v.effects[t] {
			if a.Weight < 0 && v.opened.has(a.Place) && !seen[a.Place] {
				seen[a.Place], places = true, append(places, a.Place)
			}
		}
	}
	return places
}
