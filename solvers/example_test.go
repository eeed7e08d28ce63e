package solvers_test

import (
	"context"
	"fmt"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/solvers"
)

// A back end needs only a function that decides a whole problem. This one tries every assignment.
func ExampleRestarting() {
	enumerate := func(ctx context.Context, p *cnf.Problem) (*cnf.Answer, error) {
		answer := &cnf.Answer{Outcome: cnf.Satisfiable, Values: make([]bool, p.Vars+1)}
		for p.Check(answer) != nil && ctx.Err() == nil {
			last := slices.Index(answer.Values[1:], false) + 1 // counting in binary
			if last == 0 {
				return &cnf.Answer{Outcome: cnf.Unsatisfiable}, nil
			}
			clear(answer.Values[:last])
			answer.Values[last] = true
		}
		return answer, ctx.Err()
	}
	mine := solvers.Backend{Name: "mine", New: func() (solvers.SAT, error) { return solvers.Restarting(enumerate), nil }}

	f := logic.NewFormula()
	tea, coffee := f.Graph.NewVar(), f.Graph.NewVar()
	f.Add(logic.AtLeastOne, tea, coffee)
	session := solvers.Open(f, solvers.Options{}, mine)
	defer session.Close()

	outcome, err := session.Solve(context.Background(), tea.Not())
	fmt.Println(outcome, err, session.Value(coffee))
	fmt.Println(session.Solve(context.Background(), tea.Not(), coffee.Not()))
	// Output:
	// satisfiable <nil> true
	// unsatisfiable <nil>
}
