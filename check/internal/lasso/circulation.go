package lasso

import (
	"context"
	"math/big"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers"
)

// maxLoop limits the firings of a loop that is written out.
const maxLoop = 1 << 18

// maxDemands is how often a circulation is asked to serve the duties that it has raised, before it must serve all.
// A chain of duties, each raised by serving the one before, would take a round for each.
const maxDemands = 8

// circulate returns a short cycle of the candidate that lowers no place and serves the duties that it raises,
// or all that the candidate serves if it is to be thorough. It returns nil if it finds none.
func (s *search) circulate(ctx context.Context, v *view, thorough bool) ([]edgeID, error) {
	formula := logic.NewFormula()
	length := v.conserve(formula)
	use := func(some linear.Sum) {
		formula.Add(logic.AtLeastOne, formula.Graph.Compare(some, linear.GreaterOrEqual, 1))
	}
	service := map[duty]linear.Sum{}
	for i, e := range v.candidate.edges {
		for _, d := range v.serves[v.edges[e].transition] {
			service[d] = append(service[d], length[i])
		}
	}
	use(length)
	solver := s.resources.Solver(formula)
	defer solver.Close()
	for demands := 0; ; {
		if err := pace.Spend(ctx, 500*pace.Work(len(length))); err != nil {
			return nil, err
		}
		if outcome, err := solver.Approach(ctx, solvers.Aim{Low: length, Relaxed: true}); outcome != cnf.Satisfiable {
			return nil, err
		}
		s.solver = solver.Solver()
		var support []edgeID
		counts := map[edgeID]petri.Tokens{}
		for i, count := range whole(solver, len(length)) {
			if e := v.candidate.edges[i]; count > 0 {
				support, counts[e] = append(support, e), count
			}
		}
		if support == nil {
			return nil, nil
		}
		v.record(s.ledger, support)
		if thorough || demands >= maxDemands {
			for _, d := range v.served.members {
				s.ledger.raised.add(d)
			}
		}
		if _, unfair := s.ledger.debt(); unfair {
			for _, d := range s.ledger.raised.members {
				if s.ledger.neglects(d) {
					use(service[d])
				}
			}
			demands++
			continue
		}
		cycle := v.euler(support, counts)
		apart := slices.IndexFunc(support, func(e edgeID) bool { return counts[e] > 0 })
		if apart < 0 {
			return cycle, nil
		}
		// Keeping all and adding a bridge ends after few rounds, which cuts between the pieces do not.
		far := v.edges[support[apart]].from
		bridge := v.shortest(v.leaving(v.candidate.edges), v.edges[cycle[0]].from, func(e edge) bool { return e.to == far })
		for _, e := range append(bridge, support...) {
			i, _ := slices.BinarySearch(v.candidate.edges, e)
			use(length[i : i+1])
		}
	}
}

// conserve gives a fresh formula a variable for each edge, and says that they count a circulation that lowers no place.
// It returns their sum.
func (v *view) conserve(formula *logic.Formula) (length linear.Sum) {
	flows, effects := make([]linear.Sum, len(v.members.members)), map[petri.Place]linear.Sum{}
	for _, id := range v.candidate.edges {
		e, x := v.edges[id], formula.Graph.NewNumber(linear.Naturals())
		from, to := v.members.position(e.from), v.members.position(e.to)
		length = append(length, linear.Monomial{Coefficient: 1, Var: x})
		flows[from] = append(flows[from], linear.Monomial{Coefficient: -1, Var: x})
		flows[to] = append(flows[to], linear.Monomial{Coefficient: 1, Var: x})
		for _, a := range v.effects[e.transition] {
			effects[a.Place] = append(effects[a.Place], linear.Monomial{Coefficient: int64(a.Weight), Var: x})
		}
	}
	for _, flow := range flows {
		formula.Add(logic.AtLeastOne, formula.Graph.Compare(flow, linear.Equal, 0))
	}
	for _, p := range v.lowered().members {
		formula.Add(logic.AtLeastOne, formula.Graph.Compare(effects[p], linear.GreaterOrEqual, 0))
	}
	return length
}

// whole clears the denominators of a solution. It returns nil unless the numbers are natural and add up to at most maxLoop.
func whole(solver *solvers.Session, variables int) []petri.Tokens {
	scale, total := big.NewRat(1, 1), new(big.Rat)
	var product big.Rat
	for x := range linear.Var(variables) {
		if value := solver.Number(x); value.Sign() < 0 {
			return nil
		} else if value.Sign() > 0 {
			total.Add(total, value)
			scale.Mul(scale, new(big.Rat).SetInt(product.Mul(value, scale).Denom()))
		}
	}
	if total.Mul(total, scale).Cmp(big.NewRat(maxLoop, 1)) > 0 {
		return nil
	}
	numbers := make([]petri.Tokens, variables)
	for x := range numbers {
		if value := solver.Number(linear.Var(x)); value.Sign() > 0 {
			numbers[x] = petri.Tokens(product.Mul(value, scale).Num().Int64())
		}
	}
	return numbers
}
