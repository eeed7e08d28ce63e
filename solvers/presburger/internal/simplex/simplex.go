// Package simplex decides whether bounds on variables and on linear forms of them have a rational solution.
// It is the general simplex of Dutertre and de Moura (2006) in revised form: the forms stay as they were
// given, and only the inverse of the kernel of the basis is stored. Where that is slow, package rough proposes
// the answers. All decisions are exact. It knows no clauses.
package simplex

import (
	"slices"

	"github.com/reachsat/reachsat/encode/cnf"
	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"
)

// Var is a structural variable, or a form: a name for a sum of structural variables.
type Var int32

// None stands where a variable is optional.
const None Var = -1

// Scatter returns a repeatable pseudo-random word for a variable, to break ties.
func (v Var) Scatter(seed uint64) uint64 {
	mixed := (uint64(v) + seed<<32 + 1) * 0x9e3779b97f4a7c15
	return (mixed ^ mixed>>32) * 0xd6e8feb86659fd93
}

// Side tells the bounds of a variable apart, and the directions that lead to them.
type Side uint8

// The sides.
const (
	Lower Side = iota
	Upper
)

// Opposite returns the other side.
func (s Side) Opposite() Side { return s ^ 1 }

// Sign returns -1 for Lower and 1 for Upper.
func (s Side) Sign() int { return 2*int(s) - 1 }

// Along returns the side that a multiple of a variable moves to when the variable moves to s.
func (s Side) Along(coefficient exact.Rat) Side {
	if coefficient.Sign() < 0 {
		return s.Opposite()
	}
	return s
}

// Bound is an inclusive limit, or none.
type Bound struct {
	Value  exact.Value
	Reason cnf.Lit // 0 if it always holds
	Set    bool
}

type variable struct {
	value  exact.Value
	asOf   uint64 // of a dormant form: one more than the number of moves after which its value was right
	bounds [2]Bound
	form   Sum // nil if the variable is structural
	uses   Sum // of a structural variable: its coefficient in each form that is not dormant
}

// status is the part of a variable that the inner loops read.
type status struct {
	basic   bool
	dormant bool    // a basic form without bounds, which pivots pass over
	suspect bool    // in Simplex.suspects
	blocked [2]bool // of a non-basic variable: it is at its bound on that side
}

type change struct {
	v    Var
	side Side
	old  Bound
}

// Simplex holds a basis and a point that satisfies the definition of every form and the bounds of every
// non-basic variable. The zero value has no variables.
type Simplex struct {
	vars     []variable
	status   []status
	kernel   kernel
	guide    guide
	deputy   deputy
	suspects []Var // includes every variable that is out of bounds
	awake    []Var // the forms that are not dormant
	changes  []change
	conflict []cnf.Lit
	strain   int
	moves    uint64
	terms    int // of all forms
	work     int // not reported yet
	reported pace.Work

	Limit int64 // on Bytes, or 0

	// Scratch space.
	scratch, costs Accumulator
	row, column    Sum
}

// Len returns the number of variables.
func (s *Simplex) Len() int { return len(s.vars) }

// Reserve makes room for n more variables.
func (s *Simplex) Reserve(n int) { s.vars = slices.Grow(s.vars, n) }

// NewVar adds a form, whose sum it keeps, or a structural variable if the sum is nil.
func (s *Simplex) NewVar(form Sum) Var {
	s.vars = append(s.vars, variable{form: form})
	s.status = append(s.status, status{basic: form != nil, dormant: form != nil})
	s.kernel.grow()
	s.guide.grow()
	s.terms += len(form)
	s.work += 250 + 20*len(form)
	v := Var(len(s.vars) - 1)
	if s.Delegated() {
		s.introduce(v)
	}
	return v
}

// Form returns the sum that a form names, or nil for a structural variable. It must not be changed.
func (s *Simplex) Form(v Var) Sum { return s.vars[v].form }

// Bound returns a bound of a variable, to be read at once.
func (s *Simplex) Bound(v Var, side Side) *Bound { return &s.vars[v].bounds[side] }

// Value returns the value of a variable, to be read at once.
func (s *Simplex) Value(v Var) *exact.Value {
	x := &s.vars[v]
	if s.status[v].dormant && x.asOf != s.moves+1 {
		x.value, x.asOf = s.Evaluate(x.form), s.moves+1
	}
	return &x.value
}

// Evaluate returns the value of a sum of structural variables.
func (s *Simplex) Evaluate(sum Sum) (total exact.Value) {
	s.work += 3 * len(sum)
	for i := range sum {
		if value := &s.vars[sum[i].Var].value; !value.Real.IsZero() || !value.Delta.IsZero() {
			total.AddScaled(sum[i].Coefficient, value)
			s.work += total.Real.Cost()
		}
	}
	return total
}

// At reports whether a variable is at its bound on a side.
func (s *Simplex) At(v Var, side Side) bool {
	x := &s.vars[v]
	return x.bounds[side].Set && x.value.Cmp(&x.bounds[side].Value) == 0
}

// Implies reports whether the bound of a variable on a side is at least as tight as a limit.
func (s *Simplex) Implies(v Var, side Side, limit *exact.Value) bool {
	b := &s.vars[v].bounds[side]
	return b.Set && b.Value.Cmp(limit) != side.Sign()
}

// Conflict returns the reasons of bounds that contradict each other, after Assert or Check said so.
func (s *Simplex) Conflict() []cnf.Lit { return s.conflict }

func (s *Simplex) blame(reason cnf.Lit) {
	if reason != 0 {
		s.conflict = append(s.conflict, reason)
	}
}

// Assert tightens a bound. It reports false, and changes nothing, if the other bound is in the way.
func (s *Simplex) Assert(v Var, side Side, limit exact.Value, reason cnf.Lit) bool {
	if s.Implies(v, side, &limit) {
		return true
	}
	x := &s.vars[v]
	if other := &x.bounds[side.Opposite()]; other.Set && other.Value.Cmp(&limit) == side.Sign() {
		s.conflict = s.conflict[:0]
		s.blame(reason)
		s.blame(other.Reason)
		return false
	}
	s.wake(v)
	s.work += 60
	s.changes = append(s.changes, change{v, side, x.bounds[side]})
	x.bounds[side] = Bound{limit, reason, true}
	s.shareBound(v, side)
	s.deputy.strict = s.deputy.strict || !limit.Delta.IsZero()
	switch {
	case s.status[v].basic:
		s.suspect(v)
	case x.value.Cmp(&limit) == side.Sign():
		s.moveTo(v, limit)
	default:
		s.noteBlocks(v)
	}
	return true
}

// Mark is a point in the history of the bounds.
type Mark int32

// Mark returns the present point.
func (s *Simplex) Mark() Mark { return Mark(len(s.changes)) }

// Undo takes back the bounds that were asserted after a mark. The basis and the point stay, as a warm start.
func (s *Simplex) Undo(m Mark) {
	for i := len(s.changes) - 1; i >= int(m); i-- {
		c := &s.changes[i]
		s.vars[c.v].bounds[c.side] = c.old
		s.shareBound(c.v, c.side)
		s.status[c.v].blocked[c.side] = false
	}
	s.changes = s.changes[:m]
}

// Commit makes the present bounds permanent, which voids all marks.
func (s *Simplex) Commit() { s.changes = s.changes[:0] }

func (s *Simplex) noteBlocks(v Var) { s.status[v].blocked = [2]bool{s.At(v, Lower), s.At(v, Upper)} }

func (s *Simplex) suspect(v Var) {
	if !s.status[v].suspect {
		s.status[v].suspect = true
		s.suspects = append(s.suspects, v)
	}
}

func (s *Simplex) wake(v Var) {
	if !s.status[v].dormant {
		return
	}
	s.Value(v)
	s.status[v].dormant = false
	s.awake = append(s.awake, v)
	s.define(v)
	s.work += 30 * len(s.vars[v].form)
	for _, t := range s.vars[v].form {
		s.vars[t.Var].uses = append(s.vars[t.Var].uses, Term{v, t.Coefficient})
	}
}

// Tidy makes the basic forms without bounds dormant, so that those of past questions cost nothing.
func (s *Simplex) Tidy() {
	if s.Delegated() {
		s.deputy.Tidy()
	}
	s.work += 4 * len(s.awake)
	s.awake = slices.DeleteFunc(s.awake, func(v Var) bool {
		x := &s.vars[v]
		if !s.status[v].basic || x.bounds[Lower].Set || x.bounds[Upper].Set {
			return false
		}
		s.status[v].dormant = true
		s.scratch.AddSum(exact.One(), x.form)
		return true
	})
	for _, t := range s.scratch.terms {
		x := &s.vars[t.Var]
		s.work += 10 + 4*len(x.uses)
		x.uses = slices.DeleteFunc(x.uses, func(use Term) bool { return s.status[use.Var].dormant })
	}
	s.row = s.scratch.Drain(s.row[:0])
}
