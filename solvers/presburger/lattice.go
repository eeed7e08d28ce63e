package presburger

import (
	"cmp"
	"context"
	"slices"

	"github.com/reachsat/reachsat/internal/pace"
	"github.com/reachsat/reachsat/solvers/presburger/internal/exact"
	"github.com/reachsat/reachsat/solvers/presburger/internal/simplex"
)

// lattice changes the coordinates, keeping the integer points, until the constraints are triangular as in a
// Hermite normal form. Each constraint then settles one more coordinate. If equations have no integer solution
// they settle one at a fraction, and both branches on it fail at once; if they have, the remaining coordinates
// are the parameters of their solutions. Branching on those ends where branching on variables may go on for
// ever (Dillig, Dillig and Aiken, 2009; Griggio, 2012).
type lattice struct {
	*theory
	values  []exact.Value // of the point, by coordinate
	settled []bool
	shears  []shear
}

// shear replaces a coordinate by itself plus a sum of others.
type shear struct {
	coordinate simplex.Var
	by         simplex.Sum
}

func (t *theory) newLattice() *lattice {
	t.work += 80 * pace.Work(t.lp.Len())
	return &lattice{theory: t, settled: make([]bool, t.lp.Len())}
}

// loadPoint expresses the present point in the present coordinates.
func (l *lattice) loadPoint() {
	l.values = make([]exact.Value, len(l.settled))
	for v := range simplex.Var(len(l.values)) {
		if l.lp.Form(v) == nil {
			l.values[v] = *l.lp.Value(v)
		}
	}
	for _, s := range l.shears {
		l.shearPoint(s, exact.One())
	}
}

// shearPoint applies a shear to the point if the sign is 1, and undoes it if that is -1.
func (l *lattice) shearPoint(s shear, sign exact.Rat) {
	for _, term := range s.by {
		l.values[s.coordinate].AddScaled(term.Coefficient.Mul(sign), &l.values[term.Var])
	}
}

// triangulate settles a coordinate for each variable that needs one, until one is fractional. It returns that, or None.
func (l *lattice) triangulate(ctx context.Context, constrained []simplex.Var) (simplex.Var, error) {
	l.loadPoint()
	var row simplex.Sum
	for _, v := range constrained {
		if err := pace.Spend(ctx, l.Work()); err != nil {
			return simplex.None, err
		}
		if row = l.express(v, row[:0]); len(row) > 0 {
			if coordinate := l.settle(row); l.isFractional(coordinate) {
				return coordinate, nil
			}
		}
	}
	return simplex.None, nil
}

// fractionalForm returns a variable for the first coordinate that some constraints settle at a fraction, or None.
func (t *theory) fractionalForm(ctx context.Context, constrained []simplex.Var) (simplex.Var, error) {
	l := t.newLattice()
	coordinate, err := l.triangulate(ctx, constrained)
	if coordinate == simplex.None {
		return simplex.None, err
	}
	return t.name(l.original(coordinate)).v, nil
}

// byNarrowness returns the variables with two bounds, the narrowest first, and then those that are at their only one.
func (t *theory) byNarrowness() []simplex.Var {
	type candidate struct {
		v     simplex.Var
		width float64
	}
	var boxed []candidate
	var tight, order []simplex.Var
	for v := range simplex.Var(t.lp.Len()) {
		if lower, upper := t.lp.Bound(v, simplex.Lower), t.lp.Bound(v, simplex.Upper); lower.Set && upper.Set {
			boxed = append(boxed, candidate{v, upper.Value.Real.Sub(lower.Value.Real).Float()})
		} else if t.lp.At(v, simplex.Lower) || t.lp.At(v, simplex.Upper) {
			tight = append(tight, v)
		}
	}
	slices.SortStableFunc(boxed, func(a, b candidate) int { return cmp.Compare(a.width, b.width) })
	for _, c := range boxed {
		order = append(order, c.v)
	}
	return append(order, tight...)
}

// equations returns the variables that their bounds fix.
func (t *theory) equations() []simplex.Var {
	return slices.DeleteFunc(t.byNarrowness(), func(v simplex.Var) bool { return !t.lp.At(v, simplex.Lower) || !t.lp.At(v, simplex.Upper) })
}

func (l *lattice) isFractional(coordinate simplex.Var) bool {
	return l.integer[coordinate] && !l.values[coordinate].IsInt()
}

// express appends the part of a variable that is in coordinates which are not settled.
func (l *lattice) express(v simplex.Var, to simplex.Sum) simplex.Sum {
	l.addExpansion(exact.One(), v)
	l.work += 60 + 4*pace.Work(len(l.shears))
	for _, s := range l.shears {
		if c := l.scratch.Coefficient(s.coordinate); !c.IsZero() {
			l.scratch.AddSum(c.Neg(), s.by)
		}
	}
	return slices.DeleteFunc(l.scratch.Drain(to), func(term simplex.Term) bool { return l.settled[term.Var] })
}

// settle shears until a row has one coordinate left, and returns that. A rational coordinate absorbs the row at
// once, and integer ones follow Euclid's algorithm.
func (l *lattice) settle(row simplex.Sum) simplex.Var {
	for len(row) > 1 {
		l.work += pace.Work(len(row) * (60 + 5*row[0].Coefficient.Cost()))
		pivot := slices.MinFunc(row, func(a, b simplex.Term) int { return a.Coefficient.Abs().Cmp(b.Coefficient.Abs()) })
		if at := slices.IndexFunc(row, func(term simplex.Term) bool { return !l.integer[term.Var] }); at >= 0 {
			pivot = row[at]
		}
		s, rest := shear{coordinate: pivot.Var}, row[:0]
		for _, term := range row {
			if term.Var != pivot.Var {
				quotient := term.Coefficient.Div(pivot.Coefficient)
				if l.integer[pivot.Var] {
					quotient = quotient.Round()
				}
				s.by = append(s.by, simplex.Term{Var: term.Var, Coefficient: quotient})
				term.Coefficient = term.Coefficient.AddMul(quotient.Neg(), pivot.Coefficient)
			}
			if !term.Coefficient.IsZero() {
				rest = append(rest, term)
			}
		}
		l.shearPoint(s, exact.One())
		l.shears, row = append(l.shears, s), rest
	}
	l.settled[row[0].Var] = true
	return row[0].Var
}

// original undoes the shears on a coordinate.
func (l *lattice) original(coordinate simplex.Var) simplex.Sum {
	l.scratch.Add(coordinate, exact.One(), exact.One())
	for _, s := range slices.Backward(l.shears) {
		if c := l.scratch.Coefficient(s.coordinate); !c.IsZero() {
			l.scratch.AddSum(c, s.by)
		}
	}
	return l.scratch.Drain(nil)
}
