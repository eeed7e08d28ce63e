package simplex

import (
	"context"
	"math"
	"slices"

	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"
	"github.com/reachsat/reachsat/solvers/presburger/internal/rough"
)

// deputy is a simplex in floating point, which does the pivoting once exact pivots have become dear. The exact
// basis is then that of all the forms, and the exact point jumps to each point of the deputy that proves right.
type deputy struct {
	*rough.LP           // nil unless it is in charge
	shadow    []float64 // by variable: the exact value, roughly; NaN for a form

	loss     pace.Work // what exact pivots have lately cost beyond what the deputy's would have; negative in a respite
	bar      pace.Work // the loss at which it is put in charge, beyond the cost of that
	failures int
	strict   bool // some bound has had an infinitesimal, which it cannot follow
}

// weigh notes the work of the exact pivot since the last report, and reports whether to hand over.
func (s *Simplex) weigh() bool {
	d := &s.deputy
	d.loss = max(min(d.loss, 0), d.loss+s.unreported()-pace.Work(1500+20*len(s.awake)+4*len(s.vars)))
	return !d.strict && d.loss > d.bar+pace.Microsecond*pace.Work(100+s.terms)
}

// handOver puts the deputy in charge, with the present basis.
func (s *Simplex) handOver() {
	d := &s.deputy
	d.LP, d.shadow, d.loss = &rough.LP{}, d.shadow[:0], 0
	var basis []int32
	for v := range Var(len(s.vars)) {
		if s.introduce(v); s.status[v].basic && !s.status[v].dormant {
			basis = append(basis, int32(v))
		}
	}
	for _, v := range s.awake {
		s.define(v)
	}
	d.SetBasis(basis)
	s.kernel.empty()
	for v := range Var(len(s.vars)) {
		s.status[v].basic = s.vars[v].form != nil
	}
	for v := range Var(len(s.vars)) {
		if !s.status[v].basic {
			s.confine(v)
		}
	}
	s.work += 100 * len(s.vars)
}

// introduce tells the deputy of the next variable.
func (s *Simplex) introduce(v Var) {
	d, value := &s.deputy, s.vars[v].value.Real.Float()
	if d.AddVariable(value); s.vars[v].form != nil {
		value = math.NaN()
	}
	d.shadow = append(d.shadow, value)
	s.shareBound(v, Lower)
	s.shareBound(v, Upper)
}

func (s *Simplex) shareBound(v Var, side Side) {
	if d, b := &s.deputy, &s.vars[v].bounds[side]; d.LP != nil {
		if d.Bounds[v][side] = math.Inf(side.Sign()); b.Set {
			d.Bounds[v][side] = b.Value.Real.Float()
		}
	}
}

func (s *Simplex) define(v Var) {
	if d := &s.deputy; d.LP != nil && !d.Used(int32(v)) {
		d.Define(int32(v), roughly(s.vars[v].form, 1))
	}
}

func roughly(sum Sum, factor float64) []rough.Entry {
	entries := make([]rough.Entry, len(sum), len(sum)+1)
	for i, t := range sum {
		entries[i] = rough.Entry{At: int32(t.Var), Value: factor * t.Coefficient.Float()}
	}
	return entries
}

// confine moves a non-basic variable within its bounds.
func (s *Simplex) confine(v Var) {
	if side, broken := s.broken(v); broken {
		s.moveTo(v, s.vars[v].bounds[side].Value)
	}
	s.noteBlocks(v)
}

func (s *Simplex) moveTo(v Var, value exact.Value) {
	s.loadColumn(v)
	s.move(v, value.Sub(s.vars[v].value))
}

// Delegated reports whether the pivots are made in floating point, so that the basis says nothing of the point.
func (s *Simplex) Delegated() bool { return s.deputy.LP != nil }

// dismiss ends a failure of the deputy. Its basis may be close to an answer, or have needlessly long fractions,
// so it is taken back only now and then.
func (s *Simplex) dismiss(ctx context.Context) error {
	if s.deputy.failures++; s.deputy.failures%4 == 0 {
		return s.TakeBack(ctx, 0)
	}
	s.StartOver()
	return nil
}

// StartOver dismisses the deputy for a while, and moves the point as near to the origin as the bounds of structural
// variables allow. From there the sparsest rule often finds whole numbers, where the deputy found fractions.
func (s *Simplex) StartOver() {
	d := &s.deputy
	s.work += int(d.Work())
	d.LP, d.loss = nil, -3*pace.Microsecond*pace.Work(s.terms)
	for v := range Var(len(s.vars)) {
		if !s.status[v].basic && !s.vars[v].value.Real.IsZero() {
			s.moveTo(v, exact.Value{})
			s.confine(v)
		}
	}
}

// TakeBack makes the basis that of the deputy, as far as that is one, and dismisses it until exact pivots have lost
// a respite, or more. The point may leave the bounds.
func (s *Simplex) TakeBack(ctx context.Context, respite pace.Work) error {
	lp := s.deputy.LP
	ctx, spent := pace.Measure(ctx)
	s.deputy.LP, s.deputy.loss, s.work = nil, -respite, s.work+int(lp.Work())
	for v := range Var(len(s.vars)) {
		if s.vars[v].form != nil && lp.Used(int32(v)) && !lp.Basic(int32(v)) {
			s.wake(v)
		}
	}
	for v := range Var(len(s.vars)) {
		if s.status[v].basic || !lp.Basic(int32(v)) {
			continue
		}
		if err := s.report(ctx); err != nil {
			return err
		}
		structural := s.loadColumn(v)
		if at := slices.IndexFunc(s.column, func(t Term) bool { return !lp.Basic(int32(t.Var)) }); at >= 0 {
			leaving := s.column[at]
			s.Row(leaving.Var)
			s.pivot(leaving.Var, Term{v, leaving.Coefficient}, structural)
			s.confine(leaving.Var)
		}
	}
	for v := range Var(len(s.vars)) {
		for _, side := range [...]Side{Lower, Upper} {
			if !s.status[v].basic && lp.Values[v] == lp.Bounds[v][side] && s.vars[v].bounds[side].Set && !s.At(v, side) {
				s.moveTo(v, s.vars[v].bounds[side].Value)
			}
		}
	}
	s.deputy.bar = min(2*max(s.deputy.bar, 0)+spent(), 1000*pace.Second)
	return nil
}
