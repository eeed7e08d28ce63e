package presburger

import (
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"
	"github.com/reachsat/reachsat/solvers/presburger/internal/simplex"
)

// bound is an inclusive limit on one side of a variable. On an integer variable the limit is an integer;
// on another, its infinitesimal part is 0 or one step inwards.
type bound struct {
	v     simplex.Var
	side  simplex.Side
	limit exact.Value
}

// meaning ties a Boolean variable to arithmetic. An atom is true exactly where an upper bound holds,
// while a guard only implies atoms.
type meaning struct {
	atom    *bound
	implies [2][]cnf.Lit // by the sign of the guard
}

// rung is an atom in the list of those on one variable, which rises by limit.
type rung struct {
	*bound
	lit cnf.Lit
}

// boundOn turns a bound on x, less its offset, into one on its variable.
func (t *theory) boundOn(x affine, side simplex.Side, limit exact.Rat, strict bool) bound {
	b := bound{x.v, side.Along(x.scale), exact.Value{Real: limit.Div(x.scale)}}
	if strict {
		b.limit.Delta = exact.Int(int64(-b.side.Sign()))
	}
	if t.integer[b.v] && !b.limit.IsInt() {
		if b.limit = b.limit.Floor(); b.side == simplex.Lower {
			b.limit.Real = b.limit.Real.Add(exact.One())
		}
	}
	return b
}

// negation returns the bound that holds exactly where b does not.
func (t *theory) negation(b bound) bound {
	if step := exact.Int(int64(b.side.Sign())); t.integer[b.v] {
		b.limit.Real = b.limit.Real.Add(step)
	} else {
		b.limit.Delta = b.limit.Delta.Add(step)
	}
	b.side = b.side.Opposite()
	return b
}

func (t *theory) meaningOf(v cnf.Var) *meaning {
	t.meanings = extend(t.meanings, int(v)+1)
	return &t.meanings[v]
}

// boundOf returns what the literal of an atom says.
func (t *theory) boundOf(l cnf.Lit) bound {
	b := *t.meanings[l.Var()].atom
	if l.Negated() {
		return t.negation(b)
	}
	return b
}

func (t *theory) findRung(v simplex.Var, limit *exact.Value) (at int, found bool) {
	return slices.BinarySearchFunc(t.ladders[v], limit, func(r rung, limit *exact.Value) int { return r.limit.Cmp(limit) })
}

// literal returns the literal that is true exactly where a bound holds.
func (t *theory) literal(b bound) cnf.Lit {
	if b.side == simplex.Lower {
		return t.literal(t.negation(b)).Not()
	}
	at, found := t.findRung(b.v, &b.limit)
	if !found {
		atom, v := new(b), t.sat.NewVar()
		t.meaningOf(v).atom = atom
		t.ladders[b.v] = slices.Insert(t.ladders[b.v], at, rung{atom, v.Lit()})
	}
	return t.ladders[b.v][at].lit
}

// forbid makes a guard false, or the problem unsatisfiable if that is 0.
func (t *theory) forbid(guard cnf.Lit) {
	if guard == 0 {
		t.sat.Add(nil)
	} else {
		t.sat.Add([]cnf.Lit{guard.Not()})
	}
}

// require makes a bound hold where a guard is true, or everywhere if that is 0. No search is under way.
func (t *theory) require(guard cnf.Lit, b bound) {
	switch opposite := t.negation(b); {
	case t.lp.Implies(b.v, b.side, &b.limit):
	case t.lp.Implies(b.v, opposite.side, &opposite.limit):
		t.forbid(guard)
	case guard == 0:
		t.assert(b, 0)
		t.lp.Commit()
	default:
		l := t.literal(b)
		implied := &t.meaningOf(guard.Var()).implies[guard&1]
		*implied = append(*implied, l)
		t.sat.Add([]cnf.Lit{guard.Not(), l})
	}
}

// holds evaluates the literal of an atom at the present point, for any small enough infinitesimal.
// Between two integers, an atom on an integer variable is neither true nor false.
func (t *theory) holds(l cnf.Lit) bool {
	atom := t.meanings[l.Var()].atom
	value := t.lp.Value(atom.v)
	t.work += 12
	if l.Negated() && t.integer[atom.v] && !value.IsInt() {
		floor := value.Floor()
		value = &floor
	}
	order := value.Real.Cmp(atom.limit.Real)
	return (order < 0 || order == 0 && value.Delta.Sign() <= atom.limit.Delta.Sign()) != l.Negated()
}

func (t *theory) allHold(atoms []cnf.Lit) bool {
	return !slices.ContainsFunc(atoms, func(l cnf.Lit) bool { return !t.holds(l) })
}
