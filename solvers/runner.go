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

var errWrongModel = errors.New("its model does not satisfy the formula")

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
	stats.Note(ctx, func(s *stats.Stats) { s.SolverCalls++ })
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
		return cnf.Unknown, errors.New("it gave no answer")
	case r.encoder.Restricted():
		return cnf.Unknown, ErrBounded
	}
	return outcome, r.vet(ctx)
}

func (r *runner) start() error {
	if r.solver != nil {
		return nil
	}
	solver, err := r.backend.New()
	if err != nil {
		return err
	} else if solver == nil {
		return errors.New("its New returns neither a solver nor an error")
	}
	_, weighted := solver.(PseudoBoolean)
	_, numbers := solver.(Arithmetic)
	if r.backend.Weighted && !weighted || r.backend.Numbers && !numbers {
		return errors.Join(errors.New("it declares a capability that it has no methods for"), solver.Close())
	}
	if metered, ok := solver.(Metered); ok {
		metered.Limit(r.options.Memory)
	}
	r.solver = solver
	return nil
}

// load encodes what is new and moves it into the solver. If it is interrupted, nothing is lost.
func (r *runner) load(ctx context.Context) error {
	if err := r.encoder.Encode(ctx); err != nil {
		return err
	}
	p, b := &r.encoder.Problem, r.backend
	bytes := int64(p.Len())*b.BytesPerClause + int64(p.Literals())*b.BytesPerLiteral
	if limit := r.options.Memory; limit > 0 && r.formula.Bytes()+r.loaded+bytes+int64(p.Vars)*b.BytesPerVar > limit || !r.meter.Affords(bytes) {
		return memory.ErrLimit
	}
	if err := r.start(); err != nil {
		return err
	}
	r.solver.Declare(p.Vars)
	moved := 0
	for clause := range p.Clauses() {
		if moved%4096 == 0 && ctx.Err() != nil {
			break
		}
		if r.solver.Add(clause); r.options.Observe != nil {
			r.observed.Add(clause...)
		}
		r.loaded += b.BytesPerClause + int64(len(clause))*b.BytesPerLiteral
		moved++
	}
	p.Discard(moved)
	for _, c := range p.Weighted {
		r.solver.(PseudoBoolean).AddWeighted(c)
	}
	for ; r.numbers < len(p.Numbers); r.numbers++ {
		r.solver.(Arithmetic).DeclareNumber(p.Numbers[r.numbers])
	}
	for _, c := range p.Linear {
		r.solver.(Arithmetic).AddLinear(c)
		if c.Guard == 0 {
			r.terms += len(c.Sum)
		}
	}
	if o := &r.observed; r.options.Observe != nil {
		o.Vars, o.Numbers, o.Weighted, o.Linear = p.Vars, p.Numbers, append(o.Weighted, p.Weighted...), append(o.Linear, p.Linear...)
	}
	r.given = stats.FormulaSize{
		Variables: int(p.Vars) + r.numbers, Clauses: r.given.Clauses + moved, Constraints: r.given.Constraints + len(p.Weighted) + len(p.Linear),
	}
	stats.NoteFormula(ctx, r.given)
	p.Weighted, p.Linear = nil, nil
	size := r.formula.Graph.Len() + r.formula.Len()
	work := 300 + 100*pace.Work(size-r.size) + r.owed
	r.size, r.owed = size, 0
	return cmp.Or(r.account(), pace.Spend(ctx, work))
}

// account charges the meter with what the solver holds now, and says if that is too much.
func (r *runner) account() error {
	bytes := r.loaded + int64(r.encoder.Problem.Vars)*r.backend.BytesPerVar
	if metered, ok := r.solver.(Metered); ok {
		bytes = max(bytes, metered.Bytes())
	}
	if r.meter.Charge(bytes - r.meter.Used()); r.meter.Exceeded() {
		return memory.ErrLimit
	}
	return nil
}

func (r *runner) number(v linear.Var) *big.Rat {
	if r.backend.Numbers {
		return r.solver.(Arithmetic).Number(v)
	}
	return r.encoder.DigitsOf(v).Value(r.solver.Value)
}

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
