package solvers

import (
	"cmp"
	"context"
	"errors"

	"github.com/reachsat/reachsat/internal/memory"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/internal/stats"
)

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
