package check_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"testing"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/solvertest"
)

// A program adds a solver with one function, from clauses to an answer.
func Example_ownSolver() {
	model, err := load.File("../examples/vme.g", "")
	if err != nil {
		log.Fatal(err)
	}
	properties, _ := check.Named("csc")
	options := check.Options{Solvers: []string{"dpll"}, Backends: []solvers.Backend{dpll()}, Threads: 1}
	results, err := check.Model(context.Background(), model, properties, options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results[0].Verdict, "by", results[0].Solver)
	// Output: violated by dpll
}

func dpll() solvers.Backend {
	return solvers.Backend{
		Name: "dpll",
		New:  func() (solvers.SAT, error) { return solvers.Restarting(solveByDPLL), nil },
	}
}

func TestDPLL(t *testing.T) { solvertest.Run(t, dpll()) }

func solveByDPLL(ctx context.Context, p *cnf.Problem) (*cnf.Answer, error) {
	holds := extend(ctx, p, make([]bool, 2*p.Vars+2))
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	} else if holds == nil {
		return &cnf.Answer{Outcome: cnf.Unsatisfiable}, nil
	}
	answer := &cnf.Answer{Outcome: cnf.Satisfiable, Values: make([]bool, p.Vars+1)}
	for v := range p.Vars + 1 {
		answer.Values[v] = holds[v.Lit()]
	}
	return answer, nil
}

// extend completes a set of true literals to one that meets every clause, or returns nil.
func extend(ctx context.Context, p *cnf.Problem, holds []bool) []bool {
	var branch cnf.Lit
	for forced := true; forced; {
		forced, branch = false, 0
		for clause := range p.Clauses() {
			open := func(l cnf.Lit) bool { return !holds[l.Not()] }
			switch first := slices.IndexFunc(clause, open); {
			case first < 0:
				return nil
			case slices.ContainsFunc(clause, func(l cnf.Lit) bool { return holds[l] }):
			case slices.ContainsFunc(clause[first+1:], open):
				branch = clause[first]
			default:
				holds[clause[first]], forced = true, true
			}
		}
	}
	if branch == 0 {
		return holds
	}
	for _, guess := range []cnf.Lit{branch, branch.Not()} {
		with := slices.Clone(holds)
		with[guess] = true
		if model := extend(ctx, p, with); model != nil || ctx.Err() != nil {
			return model
		}
	}
	return nil
}
