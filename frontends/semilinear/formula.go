package semilinear

import (
	"slices"

	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
)

// Sums is a vector of unknowns: a sum of a formula's variables on each axis. Axes beyond its length are 0.
type Sums []linear.Sum

// Add adds a variable multiple of a vector.
func (s *Sums) Add(times linear.Var, v Vector) {
	for _, e := range v {
		for len(*s) <= e.Axis {
			*s = append(*s, nil)
		}
		(*s)[e.Axis] = append((*s)[e.Axis], linear.Monomial{Coefficient: e.Count, Var: times})
	}
}

// At returns the sum on an axis.
func (s Sums) At(axis int) linear.Sum {
	if axis >= len(s) {
		return nil
	}
	return slices.Clip(s[axis])
}

// Natural returns a fresh variable for a natural number.
func Natural(f *logic.Formula) linear.Var {
	return f.Graph.NewNumber(linear.Naturals())
}

// Positive returns the term for "the natural number is not 0".
func Positive(f *logic.Formula, n linear.Var) logic.Term {
	return f.Graph.Compare(linear.Sum{{Coefficient: 1, Var: n}}, linear.GreaterOrEqual, 1)
}

// Lower adds existential Presburger constraints to a formula, under which the sums that it returns
// take exactly the values of the members.
func (s Set) Lower(f *logic.Formula) (member Sums) {
	var one linear.Sum
	for _, l := range s {
		chosen := Natural(f)
		one = append(one, linear.Monomial{Coefficient: 1, Var: chosen})
		l.AddTo(f, &member, chosen)
	}
	f.Add(logic.AtLeastOne, f.Graph.Compare(one, linear.Equal, 1))
	return member
}

// AddTo adds any n members to a total: n times the base, and any periods unless n is 0.
func (l Linear) AddTo(f *logic.Formula, total *Sums, n linear.Var) {
	total.Add(n, l.Base)
	for _, p := range l.Periods {
		times := Natural(f)
		total.Add(times, p)
		f.Add(logic.AtLeastOne, Positive(f, times).Not(), Positive(f, n))
	}
}

// Lower adds constraints of linear size to a formula, under which the sums that it returns take exactly the values
// of the Parikh image of a symbol. It also returns how often a derivation uses each rule.
//
// Each symbol is rewritten as often as it is made, and one that is used is made by a rule whose head is nearer
// to the start (Verma, Seidl and Schwentick).
func (g *Grammar) Lower(f *logic.Formula, start int) (yield Sums, uses []linear.Var) {
	balance := make([]linear.Sum, g.Symbols)
	rewritten := make([]linear.Sum, g.Symbols)
	reached := make([][]logic.Term, g.Symbols)
	distance := make([]linear.Var, g.Symbols)
	for symbol := range distance {
		distance[symbol] = f.Graph.NewNumber(linear.Domain{Integer: true, Lower: linear.At(0), Upper: linear.At(int64(g.Symbols))})
	}
	for _, rule := range g.Rules {
		n := Natural(f)
		uses = append(uses, n)
		yield.Add(n, rule.Yield)
		once := linear.Monomial{Coefficient: 1, Var: n}
		balance[rule.Head], rewritten[rule.Head] = append(balance[rule.Head], once), append(rewritten[rule.Head], once)
		for _, symbol := range rule.Body {
			balance[symbol] = append(balance[symbol], linear.Monomial{Coefficient: -1, Var: n})
			if symbol != rule.Head && symbol != start {
				gap := linear.Sum{{Coefficient: 1, Var: distance[symbol]}, {Coefficient: -1, Var: distance[rule.Head]}}
				reached[symbol] = append(reached[symbol], f.Graph.And(Positive(f, n), f.Graph.Compare(gap, linear.GreaterOrEqual, 1)))
			}
		}
	}
	for symbol := range g.Symbols {
		if symbol == start {
			f.Add(logic.AtLeastOne, f.Graph.Compare(balance[symbol], linear.Equal, 1))
			continue
		}
		f.Add(logic.AtLeastOne, f.Graph.Compare(balance[symbol], linear.Equal, 0))
		f.Add(logic.AtLeastOne, append(reached[symbol], f.Graph.Compare(rewritten[symbol], linear.LessOrEqual, 0))...)
	}
	return yield, uses
}
