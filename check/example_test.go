package check_test

import (
	"context"
	"fmt"

	"github.com/reachsat/reachsat/bench/generate"
	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/frontends/load"
	"github.com/reachsat/reachsat/solvers"
)

func Example() {
	model, err := load.File("../examples/philosophers.ll_net", "")
	if err != nil {
		panic(err)
	}
	properties, _ := check.Named("deadlock-freeness")
	results, err := check.All(context.Background(), model.Net, properties, check.Options{Shortest: true, Threads: 1})
	if err != nil {
		panic(err)
	}
	fmt.Println(results[0].Verdict, results[0].Witnesses[0].Runs[0].Steps.Names(model.Net))
	// Output: violated [left1 left2 left3 left4 left5]
}

// A program adds a solver with one function, from clauses to an answer. This one tries every assignment.
func Example_ownSolver() {
	exhaust := func(ctx context.Context, p *cnf.Problem) (*cnf.Answer, error) {
		a := &cnf.Answer{Outcome: cnf.Satisfiable, Values: make([]bool, p.Vars+1)}
		for bits := 0; bits < 1<<p.Vars && ctx.Err() == nil; bits++ {
			for v := range p.Vars {
				a.Values[v+1] = bits>>v&1 != 0
			}
			if p.Check(a) == nil {
				return a, nil
			}
		}
		return &cnf.Answer{Outcome: cnf.Unsatisfiable}, ctx.Err()
	}
	mine := solvers.Backend{Name: "mine", New: func() (solvers.SAT, error) { return solvers.Restarting(exhaust), nil }}

	properties, _ := check.Named("deadlock-freeness")
	options := check.Options{Engine: "prefix", Solvers: []string{"mine"}, Backends: []solvers.Backend{mine}}
	results, _ := check.All(context.Background(), generate.Philosophers(2), properties, options)
	fmt.Println(results[0].Verdict, "by", results[0].Solver)
	// Output: violated by mine
}
