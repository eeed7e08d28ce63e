package presburger

import (
	"context"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers/presburger/internal/cdcl"
	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"
	"github.com/reachsat/reachsat/solvers/presburger/internal/simplex"
)

// theory keeps the bounds of a simplex in step with the trail of the Boolean search.
type theory struct {
	sat *cdcl.Solver
	lp  simplex.Simplex

	integer  []bool                   // by variable of the simplex
	ladders  [][]rung                 // likewise
	forms    map[uint64][]simplex.Var // by hash
	meanings []meaning                // by Boolean variable, as far as any has one
	marks    []simplex.Mark           // before each literal of the trail that was taken in
	effort   effort
	wish     wish
	work     pace.Work // not reported yet

	structural int // how many variables of the simplex are

	// Scratch space.
	scratch simplex.Accumulator
	single  [1]simplex.Term
}

func newTheory(sat *cdcl.Solver) *theory {
	return &theory{sat: sat, forms: map[uint64][]simplex.Var{}, wish: noWish()}
}

// begin prepares for a search.
func (t *theory) begin() {
	t.lp.Tidy()
	t.effort = t.newEffort()
}

func (t *theory) Work() pace.Work {
	work := t.work + t.lp.Work() + t.scratch.Work()
	t.work = 0
	return work
}

func (t *theory) Bytes() int64 { return t.lp.Bytes() + 100*int64(len(t.meanings)) }

func (t *theory) Propagate(ctx context.Context) (conflict []cnf.Lit, consistent bool, err error) {
	trail := t.sat.Trail()
	t.work += 20 * pace.Work(len(trail)-len(t.marks))
	for _, l := range trail[len(t.marks):] {
		mark := t.lp.Mark()
		if int(l.Var()) < len(t.meanings) && t.meanings[l.Var()].atom != nil && !t.assert(t.boundOf(l), l) {
			return t.lp.Conflict(), false, nil
		}
		t.marks = append(t.marks, mark)
	}
	if len(t.sat.Trail()) > len(trail) {
		return nil, true, nil // the clauses are cheaper to consult than the simplex
	}
	consistent, err = t.lp.Check(ctx)
	return t.lp.Conflict(), consistent, err
}

// assert tightens a bound, and assigns the atoms that this decides. It reports false on a conflict.
func (t *theory) assert(b bound, reason cnf.Lit) bool {
	if t.lp.Implies(b.v, b.side, &b.limit) {
		return true
	}
	if !t.lp.Assert(b.v, b.side, b.limit, reason) {
		return false
	}
	premises, sign := []cnf.Lit{reason}, cnf.Lit(0)
	if reason == 0 {
		premises = nil
	}
	at, _ := t.findRung(b.v, &b.limit)
	if b.side == simplex.Lower {
		at, sign = at-1, 1
	}
	// Beyond another atom that is assigned, an earlier bound has done this.
	for ladder := t.ladders[b.v]; 0 <= at && at < len(ladder); at += b.side.Sign() {
		if l := ladder[at].lit ^ sign; !t.sat.Assigned(l) {
			t.sat.Imply(l, premises...)
		} else if l != reason {
			break
		}
	}
	return true
}

func (t *theory) Retract(n int) {
	if n < len(t.marks) {
		t.lp.Undo(t.marks[n])
		t.marks = t.marks[:n]
	}
}

func (t *theory) Suggest(v cnf.Var) cnf.Lit {
	if int(v) >= len(t.meanings) {
		return 0
	}
	var positive bool
	switch m := &t.meanings[v]; {
	case m.atom != nil:
		if positive = t.holds(v.Lit()); !positive && !t.holds(v.Lit().Not()) {
			return cdcl.Neither
		}
	case m.implies[0] != nil:
		positive = t.allHold(m.implies[0])
	case m.implies[1] != nil:
		positive = !t.allHold(m.implies[1])
	default:
		return 0
	}
	if positive {
		return v.Lit()
	}
	return v.Lit().Not()
}

// concretePoint returns the values of the structural variables, with a number for the infinitesimal
// that takes no variable to or across the limit of a bound or an atom. It reuses the space.
func (t *theory) concretePoint(space []exact.Rat) []exact.Rat {
	point, exactAlready := extend(space, t.lp.Len()), true
	t.work += 6 * pace.Work(len(point))
	for v := range simplex.Var(t.lp.Len()) {
		if t.lp.Form(v) == nil {
			value := t.lp.Value(v)
			point[v], exactAlready = value.Real, exactAlready && value.Delta.IsZero()
		}
	}
	if exactAlready {
		return point
	}
	delta := exact.One()
	for v := range simplex.Var(t.lp.Len()) {
		value := t.lp.Value(v)
		stayClearOf := func(limit exact.Rat) {
			if room := value.Real.Sub(limit).Abs().Div(value.Delta.Abs().Add(exact.One())); !room.IsZero() && room.Cmp(delta) < 0 {
				delta = room
			}
		}
		stayClearOf(t.lp.Bound(v, simplex.Lower).Value.Real)
		stayClearOf(t.lp.Bound(v, simplex.Upper).Value.Real)
		for _, r := range t.ladders[v] {
			stayClearOf(r.limit.Real)
		}
	}
	for v := range simplex.Var(t.lp.Len()) {
		point[v] = point[v].AddMul(delta, t.lp.Value(v).Delta)
	}
	return point
}
