package check_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reachsat/reachsat/check"
	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/solvers"
	"github.com/reachsat/reachsat/solvers/gini"
)

// Each choice doubles the limits that propagation derives, though no transition fires twice.
func TestFarLimitsGiveWayToTheBound(t *testing.T) {
	var arcs strings.Builder
	for i := range 70 {
		fmt.Fprintf(&arcs, "p%[1]d e/%[2]d e/%[3]d;e/%[2]d p%[4]d;e/%[3]d p%[4]d;", i, 2*i, 2*i+1, i+1)
	}
	net := stg(t, ".dummy e;.graph;"+arcs.String()+".marking {p0}")
	options := check.Options{Engine: "state-equation", Solvers: []string{"gini"}, Bound: 1}
	expectVerdict(t, one(t, net, reachText(t, `$P"p1"`), options), check.Violated)
}

// The equation lets the cycle turn without a token, and this solver makes it turn whenever it can.
func TestLeastSolutionWithinTheBoundIsTried(t *testing.T) {
	eager := solvers.Backend{Name: "eager", Trusted: true, New: func() (solvers.SAT, error) {
		solver, err := gini.Backend().New()
		return &preferringTrue{SAT: solver}, err
	}}
	net := stg(t, ".dummy t u v;.graph;a t;t g;u v;v u;.marking {a}")
	options := check.Options{Engine: "state-equation", Solvers: []string{"eager"}, Backends: []solvers.Backend{eager}}
	expectVerdict(t, one(t, net, reachText(t, `$P"g"`), options), check.Violated)
}

type preferringTrue struct {
	solvers.SAT
	vars cnf.Var
}

func (s *preferringTrue) Declare(n cnf.Var) {
	s.vars = n
	s.SAT.Declare(n)
}

func (s *preferringTrue) Solve(ctx context.Context, assumptions ...cnf.Lit) (cnf.Outcome, error) {
	for v := cnf.Var(1); v <= s.vars; v++ {
		more := append(slices.Clone(assumptions), v.Lit())
		if outcome, _ := s.SAT.Solve(ctx, more...); outcome == cnf.Satisfiable {
			assumptions = more
		}
	}
	return s.SAT.Solve(ctx, assumptions...)
}
