package balloons

import (
	"context"
	"fmt"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/frontends/vassb/shift"
)

// equationEngine is the name under which the typed state equation answers.
const equationEngine = "typed-equation"

// equation solves the typed state equation of the pooled net, of which every run of the system gives a solution.
func (c *checker) equation(ctx context.Context) (Answer, error) {
	t, release, err := c.translate(ctx, shift.Options{Method: shift.Pooled})
	defer release()
	if err != nil {
		return Answer{}, err
	}
	lowered, err := t.Equation(ctx, false)
	if err != nil {
		return Answer{}, err
	}
	session := c.workshop.Resources(equationEngine).Solver(lowered.Formula)
	defer session.Close()
	switch outcome, err := session.Solve(ctx, lowered.Goal); {
	case err != nil:
		return Answer{}, fmt.Errorf("%s: %w", equationEngine, err)
	case outcome == cnf.Satisfiable || !lowered.Meaning.UnsatProvesUnreachable:
		return Answer{}, errCoarse
	}
	return Answer{Engine: equationEngine, Solver: session.Solver()}, nil
}
