package solvers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
)

// ErrBounded says that a solver without numbers found no model within the bounds that it was given.
var ErrBounded = errors.New("there is no solution within the bound, which proves nothing")

var errNoAnswer = errors.New("it gave no answer")

// runner is one back end's part in a session.
type runner struct {
	formula *logic.Formula
	backend Backend
	options Options
	encoder *cnf.Encoder
	solver  SAT
	vetted  bool
	meter   *memory.Meter

	loaded   int64     // bytes of the clauses in the solver
	numbers  int       // declared to the solver
	size     int       // of the formula that was loaded, in nodes and constraints
	terms    int       // of the linear constraints without a guard
	owed     pace.Work // for checking the last model
	observed cnf.Problem
	given    stats.FormulaSize

	// Of the last call.
	goals       []logic.Term
	assumptions []cnf.Lit
	model       *logic.Evaluator
}

func newRunner(f *logic.Formula, backend Backend, options Options) *runner {
	r := &runner{formula: f, backend: backend, options: options, vetted: backend.Trusted}
	r.meter = cmp.Or(options.Meter, memory.NewMeter(0)).Part()
	r.encoder = cnf.NewEncoder(f, cnf.Options{
		Choices: options.Choices.Clauses, Weighted: backend.Weighted, Numbers: backend.Numbers, Bound: options.Bound, Memory: options.Memory / 2,
	})
	r.model = logic.NewEvaluator(f.Graph, func(v logic.Var) bool {
		l, mentioned := r.encoder.LitOf(f.Graph.VarTerm(v))
		return mentioned && r.solver.Value(l)
	})
	r.model.Number = r.number
	return r
}

// request says what a call wants of its model.
type request struct {
	objective linear.Sum // to be minimised, which needs a [Minimiser]; or nil
	aim       Aim
}

func (r *runner) solve(ctx context.Context, goals []logic.Term, wanted request) (cnf.Outcome, error) {
	outcome, err := r.ask(ctx, goals, wanted)
	_ = r.account() // an answer in hand counts
	switch {
	case err == nil:
		return outcome, nil
	case ctx.Err() != nil:
		return cnf.Unknown, context.Cause(ctx)
	case errors.Is(err, memory.ErrLimit):
		return cnf.Unknown, err
	}
	return cnf.Unknown, fmt.Errorf("solver %s: %w", r.backend.Name, err)
}

func (r *runner) ask(ctx context.Context, goals []logic.Term, wanted request) (outcome cnf.Outcome, err error) {
	if slices.Contains(goals, logic.False) {
		r.goals, r.assumptions = []logic.Term{logic.False}, nil
		return cnf.Unsatisfiable, nil
	}
	defer stats.Enter(ctx, stats.Encode).Leave()
	r.goals, r.assumptions = append(r.goals[:0], goals...), r.assumptions[:0]
	for _, goal := range goals {
		r.assumptions = append(r.assumptions, r.encoder.Implying(goal))
	}
	if err := r.load(ctx); err != nil {
		return cnf.Unknown, err
	}
	if r.options.Observe != nil {
		if err := r.options.Observe(Query{r.backend, r.observed.Assuming(r.assumptions), wanted.objective}); err != nil {
			return cnf.Unknown, err
		}
	}
	stats.Enter(ctx, stats.Solve)
	stats.Note(ctx, func(s *stats.Stats) { s.SolverCalls, s.LastSolver = s.SolverCalls+1, r.backend.Name })
	approacher, aims := r.solver.(Approacher)
	call := func(ctx context.Context) {
		switch {
		case wanted.objective != nil:
			outcome, err = r.solver.(Minimiser).Minimise(ctx, wanted.objective, r.assumptions...)
		case aims && (wanted.aim.Relaxed || wanted.aim.Low != nil):
			outcome, err = approacher.Approach(ctx, wanted.aim, r.assumptions...)
		default:
			outcome, err = r.solver.Solve(ctx, r.assumptions...)
		}
	}
	if r.backend.Paced {
		// Other sessions have their turns during a call.
		watched, stop := pace.Watch(ctx, r.account)
		call(watched)
		stop()
	} else {
		pace.Blind(ctx, call)
	}
	switch {
	case err != nil:
		return cnf.Unknown, err
	case outcome == cnf.Satisfiable && aims && wanted.aim.Relaxed:
		r.model.Reset()
		return outcome, nil
	case outcome == cnf.Satisfiable:
		stats.Enter(ctx, stats.Decode)
		return outcome, r.checkModel()
	case outcome != cnf.Unsatisfiable:
		return cnf.Unknown, errNoAnswer
	case r.encoder.Restricted():
		return cnf.Unknown, ErrBounded
	}
	return outcome, r.vet(ctx)
}

func (r *runner) number(v linear.Var) *big.Rat {
	if r.backend.Numbers {
		return r.solver.(Arithmetic).Number(v)
	}
	return r.encoder.DigitsOf(v).Value(r.solver.Value)
}

func (r *runner) core() []logic.Term {
	if len(r.assumptions) == 0 {
		return slices.Clone(r.goals)
	}
	needed := map[cnf.Lit]bool{}
	for _, l := range r.solver.Core() {
		needed[l] = true
	}
	var core []logic.Term
	for i, goal := range r.goals {
		if needed[r.assumptions[i]] {
			core = append(core, goal)
		}
	}
	return core
}
