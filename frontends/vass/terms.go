package vass

import (
	"github.com/reachsat/reachsat/encode/linear"
	"github.com/reachsat/reachsat/encode/logic"
	"github.com/reachsat/reachsat/frontends/petri"
	"github.com/reachsat/reachsat/frontends/predicate"
)

// StartDomain returns the counts of tokens that a place can start with.
func StartDomain(place *petri.PlaceInfo) linear.Domain {
	domain := linear.Domain{Integer: true, Lower: linear.At(int64(place.Initial))}
	if place.Extra != petri.Unlimited {
		domain.Upper = linear.At(int64(place.Initial + place.Extra))
	}
	return domain
}

// SumOver returns a sum of places as a sum of their variables.
func SumOver(marking []linear.Var, sum petri.Sum) linear.Sum {
	over := make(linear.Sum, len(sum))
	for i, a := range sum {
		over[i] = linear.Monomial{Coefficient: int64(a.Weight), Var: marking[a.Place]}
	}
	return over
}

// AtLeast returns the term for an inequality over the variables of a marking.
func AtLeast(g *logic.Graph, marking []linear.Var, i petri.Inequality) logic.Term {
	return g.Compare(SumOver(marking, i.Sum), linear.GreaterOrEqual, int64(i.Bound))
}

// Holds returns a plain predicate as a term over the variables of a marking.
func Holds(g *logic.Graph, marking []linear.Var, p *predicate.Predicate) logic.Term {
	return g.Import(p.Graph, p.Root, func(v logic.Var) logic.Term { return atomHolds(g, marking, p.Atoms[v]) })
}

func atomHolds(g *logic.Graph, marking []linear.Var, a predicate.Atom) logic.Term {
	sum, bound := a.Comparison()
	return AtLeast(g, marking, petri.Inequality{Sum: sum, Bound: bound})
}
